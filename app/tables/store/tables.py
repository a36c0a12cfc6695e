"""Loading, listing, saving and deleting tables."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, delete, func, select

from app.common.errors import NoSuchTable, Overtaken, TableDeleted, Unreadable
from app.db.database import Database, insert_if_new
from app.db.schema import deleted, games, members, tables
from app.tables.model.kind import Kind
from app.tables.model.rounds import Round
from app.tables.model.table import Table
from app.tables.store import records
from app.tables.store.changes import Change, as_outsider
from app.tables.store.recent import Recent
from app.tables.store.records import FinishedGame, PastGame, Result
from app.tables.store.stamps import topics_of_change

_log = logging.getLogger(__name__)

# Statements are built once, here, because building one takes longer than running it.
_THIS_TABLE = tables.c.code == bindparam("table")
_ITS_GAMES = games.c.code == bindparam("table")
_THIS_GAME = and_(_ITS_GAMES, games.c.number == bindparam("game"))
_LATEST_GAME = and_(games.c.code == tables.c.code, games.c.number == tables.c.game_number)
_THIS_PERSON = members.c.browser == bindparam("person")
_GAME = (games.c.number, games.c.setup, games.c.log, games.c.finished_at)
_MINE = select(tables).join(members).where(_THIS_PERSON).limit(bindparam("most"))
_WAITING_FIRST = case((tables.c.waiting_for.contains(bindparam("person")), 0), else_=1)

_LOAD = select(tables, *_GAME).outerjoin(games, _LATEST_GAME).where(_THIS_TABLE)
_LOAD_GAME = select(*_GAME).where(_THIS_GAME)
_LOAD_FINISHED = select(*_GAME, games.c.result).where(_THIS_GAME)
_SETUPS = select(games.c.setup).where(_ITS_GAMES).order_by(games.c.number)
_CODES = select(members.c.code).where(_THIS_PERSON | (members.c.browser == bindparam("outsider")))
_WAS_DELETED = select(deleted).where(deleted.c.code == bindparam("table"))
_LATEST = _MINE.where(tables.c.kind == bindparam("kind")).order_by(tables.c.changed_at.desc())
_LISTED = _MINE.order_by(_WAITING_FIRST, tables.c.changed_at.desc()).offset(bindparam("skip"))
_FINISHED = and_(_ITS_GAMES, games.c.number <= bindparam("up_to"), games.c.winners.is_not(None))
_BACKWARD = games.c.number.desc()
_PAST_GAMES = select(games).where(_FINISHED).order_by(_BACKWARD).limit(bindparam("most"))
_FINISHED_NUMBERS = (
    select(games.c.number)
    .where(_FINISHED)
    .order_by(_BACKWARD)
    .limit(bindparam("most"))
    .offset(bindparam("skip"))
)
_FINISHED_AT_MINE = (
    select(games.c.code, games.c.number)
    .select_from(games.join(tables).join(members))
    .where(_THIS_PERSON, games.c.winners.is_not(None))
    .order_by(func.coalesce(games.c.finished_at, 0).desc(), tables.c.changed_at.desc())
    .order_by(games.c.code, _BACKWARD)
    .limit(bindparam("most"))
    .offset(bindparam("skip"))
)
_COUNT_FINISHED = select(func.count()).select_from(games).where(_FINISHED)
_RESULTS = (
    select(games.c.number, games.c.result)
    .where(_FINISHED, games.c.number >= bindparam("first"), games.c.match == bindparam("first"))
    .order_by(_BACKWARD)
    .limit(bindparam("most"))
)
_DELETE_TABLE = delete(tables).where(_THIS_TABLE, tables.c.version == bindparam("was"))


class Listed(NamedTuple):
    """A line in a person's list of tables. The table comes without its game."""

    table: Table
    status: str
    my_turn: bool


class Store:
    """The tables in one database."""

    def __init__(self, database: Database, kinds: Iterable[Kind] = ()) -> None:
        self.database = database
        self.kinds = {kind.slug: kind for kind in kinds}
        self.also_write: list[Callable[[Connection, Table, Table], None]] = []
        """Other features' parts of each save. They are given the table before and after."""
        self.also_delete: list[Callable[[Connection, Table, float], None]] = []
        """And of each deletion. They are given the table that has gone, and the time."""
        self._recent = Recent()

    def load(self, code: str) -> Table:
        """A table with its latest game. If only the game is unreadable, it is marked damaged."""
        rows = self.database.read(_LOAD, {"table": code})
        if not rows:
            raise TableDeleted if self.database.read(_WAS_DELETED, {"table": code}) else NoSuchTable
        row = rows[0]
        known = self._recent.get(code, row.version, row.changed_at)
        return known or self._recent.keep(self._read(row))

    def last_seen(self, code: str) -> Table | None:
        """A table as this process last loaded or saved it, which may be out of date."""
        return self._recent.last(code)

    def save(self, before: Table, after: Table) -> None:
        """Save a change whole. If the table is no longer as it was `before`, raise `Overtaken`."""
        change = Change.of(before, after)
        with self.database.writing(topics_of_change(before, after)) as connection:
            change.write(connection)
            for write in self.also_write:
                write(connection, before, after)
        self._recent.keep(after)

    def latest(self, person: str, kind: Kind) -> Listed | None:
        """This person's table of this kind that changed last, if it can be read."""
        return next(iter(self.recent(person, kind, most=1)), None)

    def recent(self, person: str, kind: Kind, most: int) -> list[Listed]:
        """This person's readable tables of one kind, the last changed first."""
        rows = self.database.read(_LATEST, {"person": person, "kind": kind.slug, "most": most})
        return list(self._listed(rows, person))

    def tables_of(self, person: str, most: int, skip: int = 0) -> list[Listed]:
        """A person's readable tables: those that wait for them, then the latest."""
        rows = self.database.read(_LISTED, {"person": person, "most": most, "skip": skip})
        return list(self._listed(rows, person))

    def codes_of(self, person: str) -> list[str]:
        """The code of every table that knows of a person."""
        rows = self.database.read(_CODES, {"person": person, "outsider": as_outsider(person)})
        return sorted({row.code for row in rows})

    def game(self, table: Table, number: int) -> Round | None:
        """One of a table's games, finished or not."""
        rows = self.database.read(_LOAD_GAME, {"table": table.code, "game": number})
        return records.read_round(table.kind, rows[0], table=table) if rows else None

    def count_finished(self, table: Table) -> int:
        """How many games have been finished at a table."""
        asked = {"table": table.code, "up_to": table.games_begun}
        return int(self.database.read(_COUNT_FINISHED, asked)[0][0])

    def past_games(self, table: Table, up_to: int, most: int) -> list[PastGame]:
        """A table's finished games, from number `up_to` backward."""
        rows = self.database.read(_PAST_GAMES, {"table": table.code, "up_to": up_to, "most": most})
        return [_past_game(table, row) for row in rows]

    def games_at_tables_of(self, person: str, most: int, skip: int) -> list[tuple[str, int]]:
        """The code and number of each finished game at a person's tables, the latest first."""
        rows = self.database.read(_FINISHED_AT_MINE, {"person": person, "most": most, "skip": skip})
        return [(row.code, row.number) for row in rows]

    def finished_games(self, table: Table, most: int, skip: int = 0) -> Iterator[FinishedGame]:
        """A table's last finished games, but for the last `skip`. Each is loaded as it is reached.

        They come oldest first.
        """
        asked = {"table": table.code, "up_to": table.games_begun, "most": most, "skip": skip}
        for (number,) in reversed(self.database.read(_FINISHED_NUMBERS, asked)):
            for row in self.database.read(_LOAD_FINISHED, {"table": table.code, "game": number}):
                with suppress(Unreadable):  # one damaged game must not hide the rest
                    yield records.read_finished_game(table, row)

    def match_results(self, code: str, first: int, up_to: int, most: int) -> dict[int, Result]:
        """The results of a match's last rounds, by game number and in order."""
        asked = {"table": code, "first": first, "up_to": up_to, "most": most}
        rows = reversed(self.database.read(_RESULTS, asked))
        return {row.number: records.read_result(row.result) for row in rows}

    def delete(self, table: Table, now: float) -> None:
        """Delete a table and its games. If it has changed, raise `Overtaken`."""
        with self.database.writing(topics_of_change(table, None)) as connection:
            unchanged = {"table": table.code, "was": table.version}
            if not connection.execute(_DELETE_TABLE, unchanged).rowcount:
                raise Overtaken
            insert_if_new(connection, deleted, {"code": table.code, "deleted_at": now})
            for forget in self.also_delete:
                forget(connection, table, now)
        self.database.erase_deleted()

    def _kind(self, row: Any) -> Kind:
        if row.kind not in self.kinds:
            raise Unreadable(f"There is no game called {row.kind!r}.")
        return self.kinds[row.kind]

    def _read(self, row: Any) -> Table:
        kind, latest, damaged = self._kind(row), None, False
        try:
            if row.game_number is not None:
                known = self._recent.last(row.code)
                latest = records.read_round(kind, row, known.round if known else None)
        except Unreadable as damage:
            _log.error("Cannot read game %s of table %s: %s", row.game_number, row.code, damage)
            damaged = True
        old_setups = []
        if not records.is_current(row.state):
            old_setups = [game.setup for game in self.database.read(_SETUPS, {"table": row.code})]
        return records.read_table(kind, row, latest, damaged, old_setups)

    def _listed(self, rows: Iterable[Any], person: str) -> Iterator[Listed]:
        for row in rows:
            try:
                table = records.read_table(self._kind(row), row)
            except Unreadable as damage:
                _log.error("Cannot read table %s: %s", row.code, damage)
                continue
            yield Listed(table, row.status, person in (row.waiting_for or "").split())


def _past_game(table: Table, row: Any) -> PastGame:
    try:
        return records.read_past_game(table, row)
    except Unreadable:
        return PastGame(row.number)
