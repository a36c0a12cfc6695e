"""Looking back: a table's past games, a game's review, and its turns roll by roll."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal, Unreadable
from app.games.pontoon.rules import PontoonGame
from app.games.shut_the_box.rules import BoxGame
from app.table.model import Match, Table
from app.web import limits
from app.web.context import service
from app.web.reviews import pontoon, shut_the_box
from app.web.scenes import scene_of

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
    table, match = _load(code, number)
    if match.game.turn is not None:
        raise Refusal(f"Game {number} is not finished, so it has no review.")
    limits.spend(limits.SOLVING)
    names, step = scene_of(table, match).names, request.args.get("step", 0, type=int)
    if isinstance(match.game, BoxGame):
        found = shut_the_box.describe(match.game, names, step)
    else:
        assert isinstance(match.game, PontoonGame)
        found = pontoon.describe(match.game, names, step)
    scene = scene_of(table, match.rewound(found.entries))
    scene.looking_back = True
    return render_template("review.html", table=table, match=match, review=found, scene=scene)


@blueprint.get("/<int:number>/turns")
def turns(code: str, number: int) -> str:
    """Everything that has happened in a game, in words."""
    table, match = _load(code, number)
    return render_template("turns.html", table=table, match=match, scene=scene_of(table, match))


@blueprint.errorhandler(Refusal)
def back_to_list(refusal: Refusal) -> ResponseReturnValue:
    """Say why a game cannot be shown."""
    flash(str(refusal))
    return redirect(url_for(".games", code=(request.view_args or {})["code"]), 303)


def _load(code: str, number: int) -> tuple[Table, Match]:
    table = service().store.load(code)
    try:
        match = service().store.game(code, number) if number <= table.games_begun else None
    except Unreadable:
        raise Refusal(f"What is stored for game {number} is damaged and cannot be read.") from None
    if match is None:
        raise Refusal("This table has no such game.")
    return table, match
