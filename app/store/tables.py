"""Loading and saving tables."""

import logging
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from app.errors import NoSuchTable, Unreadable
from app.store import records
from app.store.database import Database
from app.store.schema import games, members, tables
from app.table.kinds import Kind
from app.table.model import Match, Table

_log = logging.getLogger(__name__)

# Built once, because building a statement costs more than running it.
_THIS_TABLE = tables.c.code == bindparam("table")
_UNCHANGED = and_(_THIS_TABLE, tables.c.version == bindparam("seen"))
_THIS_GAME = and_(games.c.code == bindparam("table"), games.c.number == bindparam("game"))
_GAME = (games.c.number, games.c.setup, games.c.log)
_LATEST_GAME = and_(games.c.code == tables.c.code, games.c.number == tables.c.game_number)
_MINE = select(tables).join(members).where(members.c.browser == bindparam("browser"))

_LOAD = select(tables, *_GAME).outerjoin(games, _LATEST_GAME).where(_THIS_TABLE)
_LOAD_GAME = select(tables.c.kind, *_GAME).join_from(games, tables).where(_THIS_GAME)
_STAMP = select(tables.c.version, tables.c.changed_at).where(_THIS_TABLE)
_LATEST = _MINE.where(tables.c.kind == bindparam("kind")).order_by(tables.c.changed_at.desc())
_UPDATE_TABLE = update(tables).where(_UNCHANGED)
_UPDATE_GAME = update(games).where(_THIS_GAME)


class Listed(NamedTuple):
    """A line in a browser's list of tables. The table comes without its game."""

    table: Table
    status: str
    my_turn: bool


class PastGame(NamedTuple):
    """A line in a table's list of finished games. One that cannot be read has no winners."""

    number: int
    winners: list[str]


def stamp_of(version: int, changed_at: float) -> str:
    """A tag for one state of a table, which only someone who has seen that state can know."""
    return f"{version}-{changed_at:.6f}"


class Store:
    """The tables in one database."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def load(self, code: str) -> Table:
        """A table with its latest game. If only the game is unreadable, it is marked damaged."""
        rows = self.database.read(_LOAD, {"table": code})
        if not rows:
            raise NoSuchTable
        return _table_of(rows[0])

    def stamp(self, code: str) -> str | None:
        """The table's `stamp_of`, without loading it."""
        rows = self.database.read(_STAMP, {"table": code})
        return stamp_of(rows[0].version, rows[0].changed_at) if rows else None

    def save(self, before: Table, after: Table) -> bool:
        """Save a change whole, unless the table is no longer as it was `before`."""
        with self.database.writing() as connection:
            if not _save_table(connection, before, after):
                return False
            if after.match:
                _save_game(connection, after.code, before.match, after.match)
            had, has = before.members if before.version else set(), after.members
            if joined := has - had:
                rows = [{"browser": browser, "code": after.code} for browser in joined]
                connection.execute(insert(members), rows)
            if left := had - has:
                gone = and_(members.c.code == after.code, members.c.browser.in_(left))
                connection.execute(delete(members).where(gone))
        return True

    def latest(self, browser: str, kind: Kind) -> Listed | None:
        """This browser's table of this kind that changed last, if it can be read."""
        rows = self.database.read(_LATEST.limit(1), {"browser": browser, "kind": kind.slug})
        return next(_listed(rows, browser), None)

    def tables_of(self, browser: str, most: int, skip: int = 0) -> list[Listed]:
        """A browser's readable tables: those that wait for it, then the latest."""
        waiting_first = case((tables.c.waiting_for == browser, 0), else_=1)
        query = _MINE.order_by(waiting_first, tables.c.changed_at.desc()).limit(most).offset(skip)
        return list(_listed(self.database.read(query, {"browser": browser}), browser))

    def game(self, code: str, number: int) -> Match | None:
        """One of a table's games, finished or not."""
        rows = self.database.read(_LOAD_GAME, {"table": code, "game": number})
        return records.read_match(rows[0]) if rows else None

    def past_games(self, code: str, up_to: int, most: int) -> list[PastGame]:
        """A table's finished games, from number `up_to` backward."""
        query = (
            select(games.c.number, games.c.winners)
            .where(games.c.code == code, games.c.number <= up_to, games.c.winners.is_not(None))
            .order_by(games.c.number.desc())
            .limit(most)
        )
        return [PastGame(row.number, _winners(row)) for row in self.database.read(query, {})]

    def delete(self, table: Table) -> bool:
        """Delete a table and its games, unless it has changed."""
        with self.database.writing() as connection:
            values = {"table": table.code, "seen": table.version}
            return connection.execute(delete(tables).where(_UNCHANGED), values).rowcount == 1

    def prune(self, older_than: float, dry_run: bool) -> tuple[int, int]:
        """Delete the tables last changed before a time. Count them and their games."""
        idle = tables.c.changed_at < older_than
        batch = (
            select(tables.c.code, func.count(games.c.number).label("games"))
            .outerjoin(games)
            .where(idle, tables.c.code > bindparam("after"))
            .group_by(tables.c.code)
            .order_by(tables.c.code)
            .limit(500)  # in batches, so that no player waits long for the lock
        )
        table_count, game_count, after = 0, 0, ""
        while rows := self.database.read(batch, {"after": after}):
            games_at = {row.code: row.games for row in rows}
            pruned = list(games_at)
            if not dry_run:
                with self.database.writing() as connection:
                    # Still idle: somebody may have come back to one since it was read.
                    removal = delete(tables).where(idle, tables.c.code.in_(pruned))
                    pruned = list(connection.scalars(removal.returning(tables.c.code)))
            table_count += len(pruned)
            game_count += sum(games_at[code] for code in pruned)
            after = rows[-1].code
        return table_count, game_count


# After a move, every device at the table loads the same row. The key is all that was read, so an
# entry cannot be out of date.
@lru_cache(maxsize=128)
def _table_of(row: Any) -> Table:
    try:
        match = None if row.game_number is None else records.read_match(row)
    except Unreadable as damage:
        _log.error("Cannot read game %s of table %s: %s", row.game_number, row.code, damage)
        return records.read_table(row, damaged=True)
    return records.read_table(row, match)


def _save_table(connection: Connection, before: Table, after: Table) -> bool:
    row = records.table_row(after)
    if before.version:
        values = {"table": after.code, "seen": before.version, **row}
        return connection.execute(_UPDATE_TABLE, values).rowcount == 1
    try:
        connection.execute(insert(tables), {"code": after.code, **row})
    except IntegrityError:
        return False
    return True


def _save_game(connection: Connection, code: str, before: Match | None, after: Match) -> None:
    if before is None or before.number != after.number:
        key = {"code": code, "number": after.number}
        connection.execute(insert(games), key | records.game_row(after))
    elif before != after:
        key = {"table": code, "game": after.number}
        connection.execute(_UPDATE_GAME, key | records.game_row(after))


def _listed(rows: Iterable[Any], browser: str) -> Iterator[Listed]:
    for row in rows:
        try:
            yield Listed(records.read_table(row), row.status, row.waiting_for == browser)
        except Unreadable as damage:
            _log.error("Cannot read table %s: %s", row.code, damage)


def _winners(row: Any) -> list[str]:
    try:
        return records.read_winners(row)
    except Unreadable:
        return []
