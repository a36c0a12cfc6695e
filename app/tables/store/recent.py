"""The tables that this process saved or loaded last, so that their logs need not be replayed.

Without this, a press at Shut the Box takes a seventh longer.
"""

from collections import OrderedDict
from threading import Lock

from app.tables.model.table import Table

_MOST_SEATS = 2000  # a table's memory grows with its seats, by a few KB each


class Recent:
    """It cannot mislead, because the database checks the version at each load and each save."""

    def __init__(self) -> None:
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._seats = 0
        self._lock = Lock()

    def get(self, code: str, version: int, changed_at: float) -> Table | None:
        """The table in just this state. The time tells versions apart after a restore."""
        table = self._tables.get(code)
        same = table and table.version == version and table.changed_at == changed_at
        return table if same else None

    def last(self, code: str) -> Table | None:
        """The table as it was last seen, which may be out of date."""
        return self._tables.get(code)

    def keep(self, table: Table) -> Table:
        """Remember a table, and forget the oldest if there are too many."""
        with self._lock:
            self._seats += _seats(table) - _seats(self._tables.pop(table.code, None))
            self._tables[table.code] = table
            while self._seats > _MOST_SEATS:
                self._seats -= _seats(self._tables.popitem(last=False)[1])
        return table


def _seats(table: Table | None) -> int:
    if table is None:
        return 0
    return max(1, len(table.seats) + len(table.former_seats))
