"""What the Get better pages share: finding a puzzle, showing it, and reading its answer."""

from functools import lru_cache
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


def coaches() -> dict[str, Coach]:
    """By slug, for each game that has one."""
    kinds = service().store.kinds
    return {slug: coach for slug in kinds if (coach := adapter_for(kinds[slug]).coach)}


@lru_cache(maxsize=512)
def made(coach: Coach, level: int, seed: str) -> Puzzle:
    """The puzzle that a seed gives, on every Parlour."""
    return coach.make(level, Draws(seed))


def pose(puzzle: Puzzle, answer: str | None, here: str, **page: object) -> str:
    """The question or, once it has an answer, the reason. `here` is the address to pass on."""
    limits.spend(limits.SOLVING)
    answer = answer if answer in puzzle.choices else None
    return render_template("puzzle.html", puzzle=puzzle, answer=answer, link=link_to(here), **page)


def answer_sent(puzzle: Puzzle) -> str | None:
    """The choice that was pressed. If it is none of them, the next page says so."""
    limits.spend(limits.SOLVING)
    if (answer := request.form.get("answer")) in puzzle.choices:
        return answer
    flash(NO_SUCH_BUTTON)
    return None


def say_if_too_late(answer: str, counted: str) -> None:
    """Tell someone who has tried to change their answer. A double tap needs no telling."""
    if answer != counted:
        flash("You had already answered this one, and the first answer counts.")


def guard(blueprint: Blueprint) -> None:
    """Have a blueprint explain a bad address, and come back to the puzzle if its page expires."""

    @blueprint.errorhandler(Refusal)
    def no_such_puzzle(refusal: Refusal) -> ResponseReturnValue:
        return render_template("no_puzzle.html", sentence=str(refusal)), 404

    blueprint.register_error_handler(CSRFError, _expired)
    blueprint.context_processor(lambda: {"notice": EXPIRED if "expired" in request.args else ""})


def _expired(_error: CSRFError) -> ResponseReturnValue:
    # The reason travels in the address, in case cookies are off. A header holds only so much.
    sent = {name[:20]: value[:40] for name, value in list(request.form.items())[:12]}
    kept = {name: value for name, value in sent.items() if name not in ("csrf_token", "answer")}
    return redirect(f"{request.script_root}{request.path}?{urlencode(kept | {'expired': 1})}", 303)
