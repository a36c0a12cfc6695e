"""Running SQLAlchemy Core statements on a driver's cursor, compiling each only once.

`Connection.execute` would do the same, but its bookkeeping adds about a tenth to a whole move.
Statements are remembered by identity, so build them once, with `bindparam` for what varies.
"""

from collections import namedtuple
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import ClauseElement, Dialect, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPICursor

Values = Mapping[str, object]


class Cursor:
    """Values and results are plain text and numbers, which no driver needs to have converted."""

    def __init__(self, cursor: DBAPICursor, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect

    def run(self, statement: ClauseElement, values: Values) -> int:
        """Run a statement, and count the rows that it changed."""
        sql, constants = _compile(statement, self._dialect, tuple(values))
        self._cursor.execute(sql, {**constants, **values})
        return self._cursor.rowcount

    def insert_if_new(self, table: Table, values: Values) -> bool:
        """Insert a row, unless its key is taken."""
        return self.run(_insert_if_new(table, self._dialect.name), values) == 1

    def rows(self, query: ClauseElement, values: Values) -> list[Any]:
        """Run a query. Each row is a named tuple."""
        self.run(query, values)
        row = _row_type(tuple([column[0] for column in self._cursor.description]))
        return [row(*fields) for fields in self._cursor.fetchall()]


@lru_cache(maxsize=256)
def _compile(
    statement: ClauseElement, dialect: Dialect, names: tuple[str, ...]
) -> tuple[str, Values]:
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    return str(compiled), compiled.params or {}


@cache
def _insert_if_new(table: Table, database: str) -> ClauseElement:
    insert = sqlite.insert if database == "sqlite" else postgresql.insert
    return insert(table).on_conflict_do_nothing()


@cache
def _row_type(columns: tuple[str, ...]) -> Any:
    return namedtuple("Row", columns, rename=True)
