"""Looking back: a table's past games, a game's review, and its turns roll by roll."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal, Unreadable
from app.table.model import Table
from app.table.rounds import Round
from app.web.plumbing import limits
from app.web.plumbing.context import service
from app.web.table.adapter import adapter_for

blueprint = Blueprint("history", __name__, url_prefix="/t/<code:code>/games")

_GAMES_PER_PAGE = 25


@blueprint.get("")
def games(code: str) -> str:
    """The finished games, latest first."""
    table = service().store.load(code)
    up_to = min(max(request.args.get("from", table.games_begun, type=int), 0), table.games_begun)
    past = service().store.past_games(code, up_to, _GAMES_PER_PAGE + 1)
    older = past.pop().number if len(past) > _GAMES_PER_PAGE else None
    return render_template("games.html", table=table, past=past, older=older)


@blueprint.get("/<int:number>")
def review(code: str, number: int) -> str:
    """Step through a finished game, with what each move was worth."""
    table, played = _load(code, number)
    if played.game.to_move:
        raise Refusal(f"Game {number} is not finished, so it has no review.")
    limits.spend(limits.SOLVING)
    adapter = adapter_for(table.kind)
    found = adapter.review(played, request.args.get("step", 0, type=int))
    scene = adapter.scene(played.game_at(found.entries))
    scene.looking_back = True
    return render_template("review.html", table=table, played=played, review=found, scene=scene)


@blueprint.get("/<int:number>/turns")
def turns(code: str, number: int) -> str:
    """Everything that has happened in a game, in words."""
    table, played = _load(code, number)
    scene = adapter_for(table.kind).scene(played)
    return render_template("turns.html", table=table, played=played, scene=scene)


@blueprint.errorhandler(Refusal)
def back_to_list(refusal: Refusal) -> ResponseReturnValue:
    """Say why a game cannot be shown."""
    flash(str(refusal))
    return redirect(url_for(".games", code=(request.view_args or {})["code"]), 303)


def _load(code: str, number: int) -> tuple[Table, Round]:
    table = service().store.load(code)
    try:
        played = service().store.game(code, number) if number <= table.games_begun else None
    except Unreadable:
        raise Refusal(f"What is stored for game {number} is damaged and cannot be read.") from None
    if played is None:
        raise Refusal("This table has no such game.")
    return table, played
