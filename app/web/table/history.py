"""Looking back: a table's past games, a match's sheet, a game's review, and a game in words."""

from itertools import groupby

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal, Unreadable
from app.table import discretion
from app.table.model import Table
from app.table.rounds import Round
from app.web.plumbing import limits
from app.web.plumbing.context import person, service
from app.web.table import sheet
from app.web.table.adapter import adapter_for, names_in, names_of
from app.web.table.scene import Viewpoint

blueprint = Blueprint("history", __name__, url_prefix="/t/<code:code>/games")

_GAMES_PER_PAGE = 25


@blueprint.get("")
def games(code: str) -> str:
    """The finished games, latest first, with each match's together."""
    table = service().store.load(code)
    up_to = min(max(request.args.get("from", table.games_begun, type=int), 0), table.games_begun)
    past = service().store.past_games(table, up_to, _GAMES_PER_PAGE + 1)
    older = past.pop().number if len(past) > _GAMES_PER_PAGE else None
    return render_template(
        "games.html",
        table=table,
        groups=[
            list(group) for _, group in groupby(past, lambda g: g.match and g.match.first_game)
        ],
        visible={
            g.number: discretion.may_see(table, person(), g.entrants, g.discreet) for g in past
        },
        title_of=sheet.title_of,
        names_of=names_of,
        is_host=person() == table.host,
        older=older,
    )


@blueprint.get("/<int:number>")
def review(code: str, number: int) -> str:
    """Step through a finished game, with what each move was worth."""
    table, played, seen_from = _load(code, number)
    if played.game.to_move:
        raise Refusal(f"Game {number} is not finished, so it has no review.")
    limits.spend(limits.SOLVING)
    if played.discreet and seen_from.sees_all and (outcome := played.game.outcome):
        # The host's screen may be the projector, so it names the top few, or the one asked for.
        asked = [place for place in outcome.scores if place == seen_from.place]
        seen_from = seen_from._replace(named=frozenset(asked) or discretion.top_few(outcome.scores))
    adapter = adapter_for(table.kind)
    found = adapter.review(played, request.args.get("step", type=int), seen_from)
    scene = adapter.scene(played.game_at(found.entries), seen_from._replace(place=found.place))
    scene.looking_back = True
    return render_template("review.html", table=table, played=played, review=found, scene=scene)


@blueprint.get("/<int:number>/turns")
def turns(code: str, number: int) -> str:
    """Everything that has happened in a game, in words."""
    table, played, seen_from = _load(code, number)
    scene = adapter_for(table.kind).scene(played, seen_from._replace(place=None))
    return render_template("turns.html", table=table, played=played, scene=scene)


@blueprint.get("/<int:number>/sheet")
def score_sheet(code: str, number: int) -> str:
    """A match as it stood after one of its rounds."""
    table, played, seen_from = _load(code, number)
    if played.match is None or played.game.to_move:
        raise Refusal(f"Game {number} is not a finished round of a match.")
    drawn = sheet.sheet_of(code, played, names_in(played), seen_from.named)
    return render_template("sheet.html", table=table, sheet=drawn)


@blueprint.errorhandler(Refusal)
def back_to_list(refusal: Refusal) -> ResponseReturnValue:
    """Say why a game cannot be shown."""
    flash(str(refusal))
    return redirect(url_for(".games", code=(request.view_args or {})["code"]), 303)


def _load(code: str, number: int) -> tuple[Table, Round, Viewpoint]:
    table = service().store.load(code)
    try:
        played = service().store.game(code, number) if number <= table.games_begun else None
    except Unreadable:
        raise Refusal(f"What is stored for game {number} is damaged and cannot be read.") from None
    if played is None:
        raise Refusal("This table has no such game.")
    visible = discretion.may_see(table, person(), played.entrants, played.discreet)
    own = table.places_of(person(), played.entrants)
    place = request.args.get("player", own[0] if own and played.together else None, type=int)
    sees_all = len(visible) == len(played.entrants)
    if not sees_all and not (played.together and place in visible):
        raise Refusal("At this table, players see only their own games.")
    return table, played, Viewpoint(place, {}, visible, own, sees_all, in_review=True)
