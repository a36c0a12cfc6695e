"""Running a statement on the driver's own cursor, for the few that nearly every request makes.

To read or update one row by its key, SQLAlchemy spends several times as long as the database does.
Our columns are all plain text and numbers, so it has nothing to convert. Parameters must be named.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect, Engine, Select, Update, exc


def read(engine: Engine, query: Select[Any], values: Mapping[str, object]) -> list[Any]:
    """The rows, as named tuples. A failure raises the driver's own error."""
    with closing(engine.raw_connection()) as connection:
        try:
            cursor = connection.cursor()
            cursor.execute(*_for_driver(query, engine.dialect, values))
            return [_row_type(query)(*row) for row in cursor.fetchall()]
        except Exception:
            connection.invalidate()  # it may have died
            raise


def update(connection: Connection, statement: Update, values: Mapping[str, object]) -> int:
    """Update within this connection's transaction, and count the rows. Fail as `execute` would."""
    sql, given = _for_driver(statement, connection.dialect, values)
    try:
        cursor = connection.connection.cursor()
        cursor.execute(sql, given)
        return cursor.rowcount
    except connection.dialect.loaded_dbapi.Error as failure:
        connection.invalidate()
        raise exc.DBAPIError(sql, None, failure) from failure


def _for_driver(
    statement: Select[Any] | Update, dialect: Dialect, values: Mapping[str, object]
) -> tuple[str, Sequence[object] | Mapping[str, object]]:
    sql, order = _compiled(statement, dialect, *values)
    # SQLite takes a list of values, and psycopg a mapping.
    return sql, [values[name] for name in order] if order else values


@lru_cache(maxsize=64)
def _compiled(
    statement: Select[Any] | Update, dialect: Dialect, *names: str
) -> tuple[str, list[str] | None]:
    compiled = statement.compile(dialect=dialect, column_keys=names)
    return str(compiled), compiled.positiontup


@cache
def _row_type(query: Select[Any]) -> Callable[..., Any]:
    return namedtuple("Row", query.selected_columns.keys(), rename=True)
