"""A person's latest finished games, for Get better.

They are read from the tables, and not from progress, so a deleted table leaves no trace.
"""

from typing import NamedTuple

from flask import url_for

from app.coach.model.games import Figures, credit_of, why_not_own_work
from app.coach.model.record import PersonalRecord
from app.coach.views.access import coaches
from app.common.errors import Unreadable
from app.tables.model.table import Table
from app.tables.views.access import service
from app.web.context import person
from parlour.messages import Message, _

_MOST = 5


class RecentGame(NamedTuple):
    """One line of the list."""

    finished_at: float
    title: Message
    result: Message
    review: str
    """The URL of its review."""
    table: Table
    number: int
    player: int


def recent_games(record: PersonalRecord) -> list[tuple[RecentGame, Message | None]]:
    """The last few games that this person played in, latest first, and why any is not counted."""
    store = service().store
    listed = [each for kind in store.kinds.values() for each in store.recent(person(), kind, 10)]
    tables = sorted((each.table for each in listed), key=lambda table: -table.changed_at)
    games: list[RecentGame] = []
    for table in tables:
        if len(games) == _MOST and table.changed_at < games[-1].finished_at:
            break  # nothing at this table, or at an older one, can be among the latest
        games = sorted([*games, *_games_at(table)], key=lambda game: -game.finished_at)[:_MOST]
    return [(game, _why_not_counted(game, record)) for game in games]


def _why_not_counted(game: RecentGame, record: PersonalRecord) -> Message | None:
    table, kind = game.table, game.table.kind
    coach = coaches().get(kind.slug)
    try:
        played = service().store.game(table, game.number)
    except Unreadable:  # which its review says
        return None
    if played is None or coach is None:
        return None
    if reason := why_not_own_work(table, played, game.player):
        return reason
    credit = credit_of(table, played, game.player, coach.credit)
    if credit is None:
        return coach.not_counted
    figures = record.of_game(kind.slug).get(credit.group, Figures())
    if figures.has(credit) or figures.games > len(figures.details):  # not all keep their detail
        return None
    return _("Not counted: it was cleared, or is from another device or an older Parlour.")


def _games_at(table: Table) -> list[RecentGame]:
    games = []
    for game in service().store.past_games(table, table.games_begun, _MOST):
        own = table.players_of(person(), game.lineup.seat_ids) if game.result else []
        if not own or game.result is None:
            continue
        score, won = game.result.scores.get(own[0]), own[0] in game.result.winners
        if len(own) > 1:
            result = _("Played on one screen.")
        elif score is None:
            result = _("You won.") if won else _("You lost.")
        elif won and len(game.lineup.seat_ids) > 1:
            result = _("You scored {score} and won.", score=score)
        else:
            result = _("You scored {score}.", score=score)
        player = own[0] if score is not None else None
        review = url_for("history.review", code=table.code, number=game.number, player=player)
        games.append(
            RecentGame(
                game.finished_at or 0, table.kind.title, result, review, table, game.number, own[0]
            )
        )
    return games
