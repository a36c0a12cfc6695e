"""Looking back: a table's past games, a match's sheet, a game's review, and a game in words."""

from itertools import groupby
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.common.errors import Refusal, Unreadable
from app.tables.model.matches import Match
from app.tables.model.rounds import Round
from app.tables.model.table import Table
from app.tables.race import privacy
from app.tables.race.privacy import Sight
from app.tables.store.records import PastGame
from app.tables.views import match_words
from app.tables.views.access import service
from app.tables.views.adapter import adapter_for
from app.tables.views.naming import PlayerName, names_of
from app.tables.views.review import ToReview
from app.tables.views.scene import Showing
from app.tables.views.score_sheet import sheet_of
from app.web import limits
from app.web.context import person
from app.web.wording import flash
from parlour.game import Game
from parlour.messages import _

blueprint = Blueprint("history", __name__, url_prefix="/t/<code:code>/games")

_GAMES_PER_PAGE = 25


class _GameLine(NamedTuple):
    """A finished game, with only what the reader may see of it."""

    number: int
    finished_at: float | None
    match: Match | None
    names: list[PlayerName]
    """There are none if the game cannot be read."""
    winners: tuple[int, ...] = ()
    champions: tuple[int, ...] = ()
    scores: tuple[tuple[int, int], ...] = ()
    """Players and their scores, the best first."""
    needs_warning: bool = False


class _Opened(NamedTuple):
    """One of a table's games, as this reader may see it."""

    table: Table
    round: Round
    names: list[PlayerName]
    sight: Sight

    def showing(self, game: Game) -> Showing:
        played = self.round
        return Showing(
            game,
            played.rules,
            self.names,
            order_was_drawn=played.match is None or played.match.round == 1,
            looking_back=True,
            is_own_board=played.boards is not None,
        )

    @property
    def players(self) -> list[int]:
        """Those who played and may be shown. A game in turns is seen whole or not at all."""
        shown = [player for player in sorted(self.sight.players) if self.round.takes_part(player)]
        if not shown or not (self.sight.sees_all or self.round.boards):
            raise Refusal(_("At this table, players see only their own games."))
        return shown


@blueprint.get("")
def games(code: str) -> str:
    """The finished games, latest first, with each match's together."""
    table = service().store.load(code)
    up_to = min(max(request.args.get("from", table.games_begun, type=int), 0), table.games_begun)
    past = service().store.past_games(table, up_to, _GAMES_PER_PAGE + 1)
    older = past.pop().number if len(past) > _GAMES_PER_PAGE else None
    listed = [_listed(table, game) for game in past]
    by_match = groupby(listed, lambda game: game.match and game.match.first_game)
    return render_template(
        "tables/games.html",
        table=table,
        groups=[list(group) for _first_game, group in by_match],
        needs_warning=any(game.needs_warning for game in listed),
        title_of=match_words.title_of,
        is_host=person() == table.host,
        older=older,
    )


@blueprint.get("/<int:number>")
def review(code: str, number: int) -> str:
    """Step through a finished game, with what each move was worth."""
    opened = _open(code, number)
    played, sight = opened.round, opened.sight
    if played.to_move:
        raise Refusal(_("Game {number} is not finished, so it has no review.", number=number))
    limits.spend(limits.SOLVING)
    players, asked = opened.players, request.args.get("player", type=int)
    if played.boards:
        if asked is None:
            asked = min(sight.own.intersection(players), default=None)
        elif asked not in sight.players:
            raise Refusal(_("At this table, players see only their own games."))
        if sight.needs_warning:
            on_screen = {asked} if asked in players else sight.on_screen(privacy.ranks(played))
            players = [player for player in players if player in on_screen]
    records = {player: played.record_of(player) for player in players}
    step = request.args.get("step", type=int)
    adapter = adapter_for(played.kind)
    found = adapter.review(ToReview(records, opened.names, played.winners, asked, step))
    return render_template(
        "tables/review.html",
        table=opened.table,
        number=number,
        names=opened.names,
        seats=[opened.table.seat(seat_id) for seat_id in played.lineup.seat_ids],
        review=found,
        winners=() if found.position.to_move else played.winners,
        scene=adapter.scene(opened.showing(found.position)),
    )


@blueprint.get("/<int:number>/turns")
def turns(code: str, number: int) -> str:
    """Everything that has happened in a game, in words."""
    opened = _open(code, number)
    played, players = opened.round, opened.players
    boards = [played.board_of(player) for player in players] if played.boards else [played.game]
    return render_template(
        "tables/turns.html",
        table=opened.table,
        number=number,
        scenes=[adapter_for(played.kind).scene(opened.showing(board)) for board in boards],
        needs_warning=opened.sight.needs_warning,
    )


@blueprint.get("/<int:number>/sheet")
def score_sheet(code: str, number: int) -> str:
    """A match as it stood after one of its rounds."""
    table, played, names, sight = _open(code, number)
    if played.match is None or played.to_move:
        raise Refusal(_("Game {number} is not a finished round of a match.", number=number))
    if not sight.players:
        raise Refusal(_("At this table, players see only their own games."))
    return render_template(
        "tables/sheet.html",
        table=table,
        sheet=sheet_of(code, played, names, sight.players),
        needs_warning=sight.needs_warning,
    )


@blueprint.errorhandler(Refusal)
def back_to_list(refusal: Refusal) -> ResponseReturnValue:
    """Say why a game cannot be shown."""
    flash(refusal.message)
    return redirect(url_for(".games", code=(request.view_args or {})["code"]), 303)


def _open(code: str, number: int) -> _Opened:
    table = service().store.load(code)
    try:
        played = service().store.game(table, number) if number <= table.games_begun else None
    except Unreadable:
        damaged = _(
            "What is stored for game {number} is damaged and cannot be read.", number=number
        )
        raise Refusal(damaged) from None
    if played is None:
        raise Refusal(_("This table has no such game."))
    names = names_of(table, played.seat_ids, person())
    return _Opened(table, played, names, privacy.sight_of(table, person(), played.lineup))


def _listed(table: Table, game: PastGame) -> _GameLine:
    if game.result is None:
        return _GameLine(game.number, None, None, [])
    sight = privacy.sight_of(table, person(), game.lineup)
    scores = sight.only_allowed(game.result.scores).items()
    return _GameLine(
        number=game.number,
        finished_at=game.finished_at,
        match=game.lineup.match,
        names=names_of(table, game.lineup.seat_ids, person()),
        winners=game.result.winners,
        champions=game.result.champions,
        scores=tuple(sorted(scores, key=lambda each: (table.kind.rank(each[1]), each[0]))),
        needs_warning=sight.needs_warning,
    )
