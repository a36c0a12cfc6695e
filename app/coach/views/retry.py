"""Trying a costly move again, from a game's review.

Nothing is stored: the URL holds the position, the move that was played and, once it is given, the
new answer. So the question is fresh every time, and changes nobody's level.
"""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.coach.views import posing
from app.common import codes
from app.common.errors import Refusal
from app.common.text import whole_number
from parlour.messages import _

blueprint = Blueprint("retry", __name__)
blueprint.register_error_handler(Refusal, posing.no_such_puzzle)


@blueprint.get("/puzzles/again")
def page() -> str:
    """The position in which the move was played."""
    return posing.render(_question(request.args))


@blueprint.post("/puzzles/again")
def answer() -> ResponseReturnValue:
    """Show how the new answer compares."""
    question = _question(request.form)
    fields: Mapping[str, Any] = question.fields
    return posing.take_press(question, lambda given: url_for(".page", **fields, given=given))


def _question(asked: Mapping[str, str]) -> posing.Question:
    puzzle = posing.coach_of(asked).read(asked)
    played = posing.answer_in(asked, "played", puzzle)
    review = _review_in(asked)
    if review:
        back = url_for("history.review", **review, _anchor="board")
        onward = posing.ButtonLink(_("Back to the review"), back)
    else:
        onward = posing.ButtonLink(_("Get better"), url_for("better.page"))
    fields = {"game": puzzle.kind.slug, **puzzle.fields, "played": played or "", **review}
    given = posing.answer_in(asked, "given", puzzle)
    note = _("In the game, the move was “{move}”.", move=puzzle.choices[played]) if played else None
    return posing.Question(puzzle, _("Try it again"), fields, given, onward, played, note)


def _review_in(asked: Mapping[str, str]) -> dict[str, Any]:
    """The table, game and step that the move comes from, or nothing if the URL has lost them."""
    found = {name: whole_number(asked.get(name, "")) for name in ("number", "player", "step")}
    numbers = {name: number for name, number in found.items() if number is not None}
    code = codes.read(asked.get("code", ""))
    return {"code": code, **numbers} if code and "number" in numbers else {}
