"""Loading and saving tables."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, delete, func, insert, select, update

from app.errors import NoSuchTable, TableDeleted, Unreadable
from app.store import records
from app.store.database import Database, insert_if_new
from app.store.progress import Progress, count_game
from app.store.recent import Recent
from app.store.records import PastGame, Result, stamp_of
from app.store.schema import deleted, games, members, tables
from app.table.kind import Kind
from app.table.model import Table
from app.table.rounds import Round

_log = logging.getLogger(__name__)

_THIS_TABLE = tables.c.code == bindparam("table")
_UNCHANGED = and_(_THIS_TABLE, tables.c.version == bindparam("was"))
_ITS_GAMES = games.c.code == bindparam("table")
_THIS_GAME = and_(_ITS_GAMES, games.c.number == bindparam("game"))
_LATEST_GAME = and_(games.c.code == tables.c.code, games.c.number == tables.c.game_number)
_THIS_BROWSER = members.c.browser == bindparam("browser")
_GAME = (games.c.number, games.c.setup, games.c.log)
_MINE = select(tables).join(members).where(_THIS_BROWSER).limit(bindparam("most"))
_WAITING_FIRST = case((tables.c.waiting_for.contains(bindparam("browser")), 0), else_=1)

_LOAD = select(tables, *_GAME).outerjoin(games, _LATEST_GAME).where(_THIS_TABLE)
_LOAD_GAME = select(tables.c.kind, *_GAME).join_from(games, tables).where(_THIS_GAME)
_STAMP = select(tables.c.version, tables.c.changed_at, tables.c.milestone).where(_THIS_TABLE)
_WAS_DELETED = select(deleted).where(deleted.c.code == bindparam("table"))
_LATEST = _MINE.where(tables.c.kind == bindparam("kind")).order_by(tables.c.changed_at.desc())
_LISTED = _MINE.order_by(_WAITING_FIRST, tables.c.changed_at.desc()).offset(bindparam("skip"))
_FINISHED = and_(_ITS_GAMES, games.c.number <= bindparam("up_to"), games.c.winners.is_not(None))
_BACKWARD = games.c.number.desc()
_PAST_GAMES = select(games).where(_FINISHED).order_by(_BACKWARD).limit(bindparam("most"))
_FINISHED_NUMBERS = (
    select(games.c.number).where(_FINISHED).order_by(_BACKWARD).limit(bindparam("most"))
)
_RESULTS = (
    select(games.c.number, games.c.result)
    .where(_FINISHED, games.c.number >= bindparam("first"), games.c.match == bindparam("first"))
    .order_by(_BACKWARD)
    .limit(bindparam("most"))
)
_IDLE = (
    select(tables.c.code, tables.c.version, func.count(games.c.number).label("games"))
    .outerjoin(games)
    .where(tables.c.changed_at < bindparam("older_than"), tables.c.code > bindparam("after"))
    .group_by(tables.c.code)
    .order_by(tables.c.code)
    .limit(500)  # in batches, so that no player waits long for the lock
)

_UPDATE_TABLE = update(tables).where(_UNCHANGED)
_DELETE_TABLE = delete(tables).where(_UNCHANGED)
_INSERT_GAME = insert(games)
_UPDATE_GAME = update(games).where(_THIS_GAME)
_DELETE_GAME = delete(games).where(_THIS_GAME)
_INSERT_MEMBER = insert(members)
_DELETE_MEMBER = delete(members).where(_THIS_BROWSER, members.c.code == bindparam("code"))


class Listed(NamedTuple):
    """A line in a browser's list of tables. The table comes without its game."""

    table: Table
    status: str
    my_turn: bool


class Store:
    """The tables in one database."""

    def __init__(self, database: Database, kinds: Iterable[Kind] = ()) -> None:
        self.database = database
        self.kinds = {kind.slug: kind for kind in kinds}
        self.progress = Progress(database)
        self._recent = Recent()

    def load(self, code: str) -> Table:
        """A table with its latest game. If only the game is unreadable, it is marked damaged."""
        rows = self.database.read(_LOAD, {"table": code})
        if not rows:
            raise TableDeleted if self.database.read(_WAS_DELETED, {"table": code}) else NoSuchTable
        row = rows[0]
        known = self._recent.get(code, row.version, row.changed_at)
        return known or self._recent.keep(
            _table_of(self._kind(row), row, self._recent.last_round(code))
        )

    def is_current(self, code: str, tag: str) -> bool:
        """Whether a table still has this stamp, or this milestone."""
        rows = self.database.read(_STAMP, {"table": code})
        return any(tag in (stamp_of(row.version, row.changed_at), row.milestone) for row in rows)

    def save(self, before: Table, after: Table) -> bool:
        """Save a change whole, unless the table is no longer as it was `before`."""
        # These are made first, because others may be waiting for the transaction to end.
        table_row = records.table_row(after)
        game_row = records.game_row(after.round, after.changed_at) if after.round else {}
        with self.database.writing() as connection:
            if not _save_table(connection, before.version, after.code, table_row):
                return False
            if after.round:
                _save_game(connection, after.code, before.round, after.round, game_row)
            count_game(connection, before, after)
            had, has = before.members if before.version else set(), after.members
            for browser in had ^ has:
                change = _INSERT_MEMBER if browser in has else _DELETE_MEMBER
                connection.execute(change, {"browser": browser, "code": after.code})
        self._recent.keep(after)
        return True

    def latest(self, browser: str, kind: Kind) -> Listed | None:
        """This browser's table of this kind that changed last, if it can be read."""
        return next(iter(self.recent(browser, kind, most=1)), None)

    def recent(self, browser: str, kind: Kind, most: int) -> list[Listed]:
        """This browser's readable tables of one kind, the last changed first."""
        rows = self.database.read(_LATEST, {"browser": browser, "kind": kind.slug, "most": most})
        return list(self._listed(rows, browser))

    def tables_of(self, browser: str, most: int, skip: int = 0) -> list[Listed]:
        """A browser's readable tables: those that wait for it, then the latest."""
        rows = self.database.read(_LISTED, {"browser": browser, "most": most, "skip": skip})
        return list(self._listed(rows, browser))

    def game(self, code: str, number: int) -> Round | None:
        """One of a table's games, finished or not."""
        rows = self.database.read(_LOAD_GAME, {"table": code, "game": number})
        return records.read_round(self._kind(rows[0]), rows[0]) if rows else None

    def past_games(self, table: Table, up_to: int, most: int) -> list[PastGame]:
        """A table's finished games, from number `up_to` backward."""
        rows = self.database.read(_PAST_GAMES, {"table": table.code, "up_to": up_to, "most": most})
        return [_past_game(table.kind, row) for row in rows]

    def finished_rounds(self, table: Table, most: int) -> Iterator[Round]:
        """The last of a table's finished games, oldest first, each loaded when it is reached."""
        asked = {"table": table.code, "up_to": table.games_begun, "most": most}
        for row in reversed(self.database.read(_FINISHED_NUMBERS, asked)):
            with suppress(Unreadable):  # one damaged game must not hide the rest
                if played := self.game(table.code, row.number):
                    yield played

    def match_results(self, code: str, first: int, up_to: int, most: int) -> dict[int, Result]:
        """The results of a match's last rounds, by game number and in order."""
        asked = {"table": code, "first": first, "up_to": up_to, "most": most}
        rows = reversed(self.database.read(_RESULTS, asked))
        return {row.number: records.read_result(row.result) for row in rows}

    def delete(self, table: Table, now: float) -> bool:
        """Delete a table and its games, unless it has changed."""
        with self.database.writing() as connection:
            if done := _delete(connection, table.code, table.version):
                insert_if_new(connection, deleted, {"code": table.code, "deleted_at": now})
            return done

    def prune(self, older_than: float, dry_run: bool) -> tuple[int, int]:
        """Delete the tables last changed before a time. Count them and their games."""
        table_count, game_count, after = 0, 0, ""
        while rows := self.database.read(_IDLE, {"older_than": older_than, "after": after}):
            after = rows[-1].code
            if not dry_run:
                with self.database.writing() as connection:
                    rows = [row for row in rows if _delete(connection, row.code, row.version)]
            table_count += len(rows)
            game_count += sum(row.games for row in rows)
        if not dry_run:
            with self.database.writing() as connection:
                connection.execute(delete(deleted).where(deleted.c.deleted_at < older_than))
            self.progress.prune(older_than)
        return table_count, game_count

    def _kind(self, row: Any) -> Kind:
        if row.kind not in self.kinds:
            raise Unreadable(f"There is no game called {row.kind!r}.")
        return self.kinds[row.kind]

    def _listed(self, rows: Iterable[Any], browser: str) -> Iterator[Listed]:
        for row in rows:
            try:
                table = records.read_table(self._kind(row), row)
                yield Listed(table, row.status, browser in (row.waiting_for or ""))
            except Unreadable as damage:
                _log.error("Cannot read table %s: %s", row.code, damage)


def _table_of(kind: Kind, row: Any, known: Round | None) -> Table:
    try:
        latest = None if row.game_number is None else records.read_round(kind, row, known)
    except Unreadable as damage:
        _log.error("Cannot read game %s of table %s: %s", row.game_number, row.code, damage)
        return records.read_table(kind, row, damaged=True)
    return records.read_table(kind, row, latest)


def _save_table(connection: Connection, was: int, code: str, row: dict[str, Any]) -> bool:
    if was:
        return connection.execute(_UPDATE_TABLE, {"table": code, "was": was} | row).rowcount == 1
    return insert_if_new(connection, tables, {"code": code} | row)


def _save_game(
    connection: Connection, code: str, before: Round | None, after: Round, row: dict[str, Any]
) -> None:
    if before and before.number > after.number:  # a New Game has been undone
        connection.execute(_DELETE_GAME, {"table": code, "game": before.number})
    if before is None or before.number < after.number:
        connection.execute(_INSERT_GAME, {"code": code, "number": after.number} | row)
    elif before != after:
        connection.execute(_UPDATE_GAME, {"table": code, "game": after.number} | row)


def _delete(connection: Connection, code: str, version: int) -> bool:
    return connection.execute(_DELETE_TABLE, {"table": code, "was": version}).rowcount == 1


def _past_game(kind: Kind, row: Any) -> PastGame:
    try:
        return records.read_past_game(kind, row)
    except Unreadable:
        return PastGame(row.number)
