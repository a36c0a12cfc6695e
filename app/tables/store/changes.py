"""Writing one change to a table: its row, its game and its members."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from app.common.errors import Overtaken
from app.db.database import insert_if_new
from app.db.schema import games, members, tables
from app.tables.model.table import Table
from app.tables.store import records

_UPDATE_TABLE = update(tables).where(
    tables.c.code == bindparam("table"),
    tables.c.version == bindparam("was"),
    tables.c.changed_at == bindparam("was_at"),  # which tells versions apart after a restore
)
_ITS_GAMES = games.c.code == bindparam("table")
_INSERT_GAME = insert(games)
_UPDATE_GAME = update(games).where(_ITS_GAMES, games.c.number == bindparam("game"))
_DELETE_LATER_GAMES = delete(games).where(_ITS_GAMES, games.c.number > bindparam("game"))
_DELETE_MEMBER = delete(members).where(
    members.c.browser == bindparam("person"), members.c.code == bindparam("table")
)


class Change(NamedTuple):
    """A change with its JSON made beforehand, so that others wait less for the transaction."""

    before: Table
    after: Table
    table_row: dict[str, Any]
    game_row: dict[str, Any] | None
    """None if the game has not changed, as when a box is only flipped."""

    @classmethod
    def of(cls, before: Table, after: Table) -> "Change":
        """Get ready to save `after` in place of `before`."""
        played = after.round
        game_row = records.game_row(played) if played and played != before.round else None
        return cls(before, after, records.table_row(after), game_row)

    def write(self, connection: Connection) -> None:
        """Write it, or raise `Overtaken` if another request has changed the table."""
        code, was = self.after.code, self.before.version
        if was:
            values = {"table": code, "was": was, "was_at": self.before.changed_at} | self.table_row
            is_saved = connection.execute(_UPDATE_TABLE, values).rowcount == 1
        else:
            is_saved = insert_if_new(connection, tables, {"code": code} | self.table_row)
        if not is_saved:
            raise Overtaken
        self._write_game(connection)
        self._write_members(connection)

    def _write_game(self, connection: Connection) -> None:
        if self.game_row is None:
            return
        code, number = self.after.code, self.after.games_begun
        if number > self.before.games_begun:
            connection.execute(_INSERT_GAME, {"code": code, "number": number} | self.game_row)
            return
        if number < self.before.games_begun:  # New Game has been undone
            connection.execute(_DELETE_LATER_GAMES, {"table": code, "game": number})
        connection.execute(_UPDATE_GAME, {"table": code, "game": number} | self.game_row)

    def _write_members(self, connection: Connection) -> None:
        code = self.after.code
        had, has = _people_at(self.before) if self.before.version else set(), _people_at(self.after)
        for person in had - has:
            connection.execute(_DELETE_MEMBER, {"person": person, "table": code})
        for person in has - had:
            insert_if_new(connection, members, {"browser": person, "code": code})


def as_outsider(person: str) -> str:
    """How `members` lists someone who has left a table, or is asking for a seat there.

    The table is then on none of their lists, but linking a device can still find it.
    """
    return f"outsider {person}"


def _people_at(table: Table) -> set[str]:
    asking = {request.person for request in table.visitors.requests}
    left = {seat.person for seat in table.former_seats if seat.person}
    return table.members | set(map(as_outsider, asking | left))
