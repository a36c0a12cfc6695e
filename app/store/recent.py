"""The tables that this process saved or loaded last, so that their logs need not be replayed."""

from collections import OrderedDict
from threading import Lock

from app.table.model import Table

_MOST = 256


class Recent:
    """It is asked with the version just read from the database, so it cannot be out of date."""

    def __init__(self) -> None:
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._lock = Lock()

    def get(self, code: str, version: int, changed_at: float) -> Table | None:
        """The table in just this state. The time tells versions apart after a restore."""
        table = self._tables.get(code)
        same = table and table.version == version and table.changed_at == changed_at
        return table if same else None

    def keep(self, table: Table) -> Table:
        """Remember a table, and forget the oldest if there are too many."""
        with self._lock:
            self._tables[table.code] = table
            self._tables.move_to_end(table.code)
            if len(self._tables) > _MOST:
                self._tables.popitem(last=False)
        return table
