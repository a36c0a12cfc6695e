"""Running a query on the driver's own cursor, for the few that nearly every request makes.

To fetch one row by its key, SQLAlchemy spends several times as long as the database does. Our
columns are all plain text and numbers, so it has nothing to convert.
"""

from collections import namedtuple
from collections.abc import Mapping
from contextlib import closing
from typing import Any

from sqlalchemy import Engine, Select


class DirectQuery:
    """A query that is compiled once. Its parameters must all be named with `bindparam`."""

    def __init__(self, query: Select[Any], engine: Engine) -> None:
        compiled = query.compile(engine)
        self._engine, self._sql = engine, str(compiled)
        self._order = compiled.positiontup  # SQLite takes a list of values, and psycopg a mapping
        names = query.selected_columns.keys()
        self._row: Any = namedtuple("_row", names, rename=True)  # type: ignore[misc]

    def run(self, values: Mapping[str, object]) -> list[Any]:
        """The rows, as named tuples. A failure raises the driver's own error."""
        given = [values[name] for name in self._order] if self._order else values
        with closing(self._engine.raw_connection()) as connection:
            try:
                cursor = connection.cursor()
                cursor.execute(self._sql, given)
                return [self._row(*row) for row in cursor.fetchall()]
            except Exception:
                connection.invalidate()  # it may have died
                raise
