"""What the Get better pages share: making a puzzle, showing it, and reading the answer sent."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from app.errors import Refusal
from app.table.kind import NO_SUCH_BUTTON
from app.web.plumbing import limits
from app.web.plumbing.context import service
from app.web.plumbing.failures import EXPIRED
from app.web.table.adapter import adapter_for
from app.web.table.coach import Coach, Puzzle
from app.web.table.invitation import link_to
from parlour.draws import Draws
from parlour.messages import Message, _


class Link(NamedTuple):
    """A link that is drawn as a button."""

    label: Message
    url: str


def coaches() -> dict[str, Coach]:
    """The coach of each game that has one, by the game's slug."""
    found = {}
    for slug, kind in service().store.kinds.items():
        if coach := adapter_for(kind).coach:
            found[slug] = coach
    return found


@lru_cache(maxsize=512)
def puzzle_from_seed(coach: Coach, level: int, seed: str) -> Puzzle:
    """Make a puzzle. The same seed gives the same one on every server."""
    return coach.make(level, Draws(seed))


def render_puzzle(
    puzzle: Puzzle,
    answer: str | None,
    *,
    title: Message,
    address: str,
    fields: Mapping[str, object],
    onward: Link | None,
    is_daily: bool = False,
) -> str:
    """A puzzle's page: the question or, once the person has given an `answer`, the explanation.

    `address` is the URL to send to a friend, `fields` are the form's hidden fields, and `onward`
    is where to go after answering.
    """
    limits.spend(limits.SOLVING)
    return render_template(
        "puzzle.html",
        puzzle=puzzle,
        answer=answer if answer in puzzle.choices else None,
        title=title,
        link=link_to(address),
        fields=fields,
        onward=onward,
        is_daily=is_daily,
    )


def answer_sent(puzzle: Puzzle) -> str | None:
    """The answer in the posted form. If it is not one of the choices, flash that and give None."""
    limits.spend(limits.SOLVING)
    answer = request.form.get("answer")
    if answer in puzzle.choices:
        return answer
    flash(str(NO_SUCH_BUTTON))
    return None


def say_if_too_late(answer: str, first_answer: str) -> None:
    """Tell someone who tried to change their answer that they cannot. A double tap is let pass."""
    if answer != first_answer:
        flash(str(_("You had already answered this one, and the first answer counts.")))


def handle_errors(blueprint: Blueprint) -> None:
    """Give a blueprint its own handling of a URL that makes no sense, and of an expired form."""
    blueprint.register_error_handler(Refusal, _no_such_puzzle)
    blueprint.register_error_handler(CSRFError, _expired)

    @blueprint.context_processor
    def notice() -> dict[str, Message | None]:
        return {"notice": EXPIRED if "expired" in request.args else None}


def _no_such_puzzle(refusal: Refusal) -> ResponseReturnValue:
    return render_template("no_puzzle.html", sentence=refusal.message), 404


def _expired(_error: CSRFError) -> ResponseReturnValue:
    """Go back to the same puzzle, and say why in the URL: a flash is lost if cookies are off."""
    query = {}
    # The form's hidden fields name the puzzle. They are cut short to fit in a Location header.
    for name, value in list(request.form.items())[:12]:
        if name not in ("csrf_token", "answer"):
            query[name[:20]] = value[:40]
    query["expired"] = "1"
    return redirect(f"{request.script_root}{request.path}?{urlencode(query)}", 303)
