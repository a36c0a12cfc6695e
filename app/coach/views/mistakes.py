"""My mistakes: the player's costly moves and missed puzzles, as they come back.

A missed puzzle is noted when it is answered. A game's moves are judged only when these pages are
opened, and since no GET changes anything, they are stored with the next answer given here.

A game's review links here too, to try a costly move again at once. Its URL then names the review,
and nothing is stored: the question is fresh every time, and changes no progress.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.coach.model import mistakes
from app.coach.model.mistakes import KeptMistake, Misplay, Mistakes
from app.coach.model.record import PersonalRecord, Verdicts
from app.coach.views import posing
from app.coach.views.access import coaches, progress
from app.coach.views.coach import Coach, Puzzle
from app.common import codes
from app.common.errors import Refusal
from app.common.green import taking_turns
from app.common.text import whole_number
from app.tables.model.kind import Kind
from app.tables.views.review import PlayerVerdict
from app.web import calendar
from app.web.context import person, time_now
from parlour.messages import Message, Text, _, ngettext

blueprint = Blueprint("mistakes", __name__)
blueprint.register_error_handler(Refusal, posing.no_such_puzzle)


@blueprint.get("/mistakes")
def page() -> ResponseReturnValue:
    """The position in the URL, with any answer that it has, or else the next mistake due."""
    if "game" in request.args:
        return posing.render(_question(request.args))
    kept = _kept()
    due = mistakes.due_on(kept, calendar.today().toordinal())
    if not due:
        return redirect(url_for("better.page"), 303)
    asked = {**dict(parse_qsl(due[0])), "played": kept[due[0]].played}
    return posing.render(_question(asked))


@blueprint.post("/mistakes")
def answer() -> ResponseReturnValue:
    """Put a mistake off for longer if the answer is right, and until tomorrow if it is not."""
    question = _question(request.form)
    fields: Mapping[str, Any] = question.fields

    def keep(given: str) -> str:
        if not _review_in(request.form):
            _reschedule(question.puzzle, given)
        return url_for(".page", **fields, given=given)

    return posing.take_press(question, keep)


def _reschedule(puzzle: Puzzle, given: str) -> None:
    # The solver's work is done first, so that no lock is held while it runs.
    verdicts = verdicts_on(progress().record(person()))
    is_right, today = given in puzzle.right, calendar.today().toordinal()

    def change(before: PersonalRecord) -> PersonalRecord:
        answers, figures = before.with_verdicts(verdicts)
        after = mistakes.with_answer(answers.mistakes, puzzle.query, given, is_right, today)
        return PersonalRecord(replace(answers, mistakes=after), figures)

    progress().revise(person(), change, time_now())


def verdicts_on(record: PersonalRecord) -> Verdicts:
    """The costly moves of each game that is not yet among a person's mistakes."""
    return {
        (slug, group): {
            detail: _misplays(coach, group, detail, ended)
            for detail, ended in taking_turns(figures.unjudged.items())
        }
        for slug, coach in coaches().items()
        for group, figures in record.of_game(slug).items()
    }


@lru_cache(maxsize=8192)  # judging even 20 games again adds a sixth to Get better
def slips(coach: Coach, group: str, detail: str) -> Sequence[tuple[str, str]]:
    """The query of each position in which a game had a costly move, and what was played there."""
    return [(slip.puzzle.query, slip.played) for slip in coach.slips(group, json.loads(detail))]


def _misplays(coach: Coach, group: str, detail: str, ended: int) -> list[Misplay]:
    found = slips(coach, group, detail)
    # A game with no date was played long ago, so its mistakes are due.
    day = calendar.date_at(ended / 1000).toordinal() if found and ended else 0
    return [Misplay(day, query, played) for query, played in found]


def _kept() -> Mistakes:
    record = progress().record(person())
    return record.with_verdicts(verdicts_on(record)).answers.mistakes


def _question(asked: Mapping[str, str]) -> posing.Question:
    puzzle, review = posing.coach_of(asked).read(asked), _review_in(asked)
    played = posing.answer_in(asked, "played", puzzle)
    given = posing.answer_in(asked, "given", puzzle)
    fields = {"game": puzzle.kind.slug, **puzzle.fields, "played": played or "", **review}
    note = None
    if review:
        title, back = _("Try it again"), url_for("history.review", **review, _anchor="board")
        onward = posing.ButtonLink(_("Back to the review"), back)
        if played:
            note = _("In the game, the move was “{move}”.", move=puzzle.choices[played])
    else:
        title, kept, today = _("My mistakes"), _kept(), calendar.today().toordinal()
        if mistakes.due_on(kept, today):
            onward = posing.ButtonLink(_("Next mistake"), url_for(".page"))
        else:
            onward = posing.ButtonLink(_("Done for today"), url_for("better.page"))
        if given and puzzle.query in kept:
            note = _when_it_comes_back(kept[puzzle.query], today)
        elif given in puzzle.right:
            note = _("You have learnt this one, so it will not come back.")
    return posing.Question(puzzle, title, fields, given, onward, played, note)


def _review_in(asked: Mapping[str, str]) -> dict[str, Any]:
    """The table, game and step of the review that asks, or nothing if no review does."""
    found = {name: whole_number(asked.get(name, "")) for name in ("number", "player", "step")}
    numbers = {name: number for name, number in found.items() if number is not None}
    code = codes.read(asked.get("code", ""))
    return {"code": code, **numbers} if code and "number" in numbers else {}


def _when_it_comes_back(mistake: KeptMistake, today: int) -> Message | None:
    days = mistake.due - today
    if days < 1:
        return None
    return ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)


@blueprint.app_template_global()
def tries_again(kind: Kind, verdict: PlayerVerdict) -> list[tuple[Text, str]]:
    """For a review: the label and address of a link to try each costly move again."""
    coach = coaches().get(kind.slug)
    if coach is None:
        return []
    tries = []
    for blunder in verdict.blunders:
        puzzle, played = coach.slip(blunder.position, blunder.choice)
        if puzzle.is_costly(played):
            address = puzzle.retry_address(played, blunder.step, blunder.player)
            tries.append((blunder.label, address))
    return tries
