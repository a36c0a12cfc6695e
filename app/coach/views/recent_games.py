"""A person's latest finished games, for Get better.

They are read from the tables, and not from progress, so a deleted table leaves no trace.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from flask import url_for

from app.coach.model.games import Figures, credit_of, why_not_own_work
from app.coach.model.record import PersonalRecord
from app.coach.views.access import coaches
from app.common.errors import NoSuchTable, Unreadable
from app.tables.model.table import Table
from app.tables.views.access import service
from app.web.context import person
from parlour.messages import Message, _

_BATCH = 100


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


class GameList(NamedTuple):
    """Some games, the latest first."""

    games: list[tuple[RecentGame, Message | None]]
    """Each with why it is not counted, if it is not."""
    older: str | None
    """The URL of the games before these, if there are any."""


def recent_games(record: PersonalRecord, most: int, skip: int = 0) -> GameList:
    """The games that this person played in, leaving out the latest `skip` at their tables."""
    found = list(islice(_own_games(skip), most + 1))
    older = url_for("better.games", skip=found[most][0]) if len(found) > most else None
    return GameList(
        [(game, _why_not_counted(game, record)) for _place, game in found[:most]], older
    )


def _own_games(skip: int) -> Iterator[tuple[int, RecentGame]]:
    """Each with its place among all the games at their tables, some of which they only watched."""
    store = service().store
    load = cache(store.load)
    while batch := store.games_at_tables_of(person(), _BATCH, skip):
        for place, (code, number) in enumerate(batch, skip):
            with suppress(NoSuchTable, Unreadable):  # one table must not hide the rest
                if game := _game_at(load(code), number):
                    yield place, game
        skip += _BATCH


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


def _game_at(table: Table, number: int) -> RecentGame | None:
    if not any(seat.person == person() for seat in table.seats + table.former_seats):
        return None
    game = next(iter(service().store.past_games(table, number, most=1)), None)
    if game is None or game.result is None:
        return None
    own = table.players_of(person(), game.lineup.seat_ids)
    if not own:
        return None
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
    ended = game.finished_at or 0
    return RecentGame(ended, table.kind.title, result, review, table, game.number, own[0])
