"""What `Database` needs of SQLite or of PostgreSQL."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

from sqlalchemy import Connection, Engine

from app.queueing import Queue

WAIT = 4
"""Seconds to wait for a lock, a connection or an answer before telling the player to try again."""

QUEUE_PATIENCE = 1.5
"""Seconds that the queue for the database may stand still before those in it give up."""

START_WAIT = 25
"""Seconds to wait for another worker's migration, within gunicorn's timeout."""

ENGINE_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",  # transactions begin for themselves, and reads need none
    "hide_parameters": True,  # they hold browsers' ids, which must stay out of logs
}


class Backend(Protocol):
    """One database. As text it is its address, without a password."""

    pooled: Engine
    """For requests."""
    unhurried: Engine
    """For upkeep: each connection is new, and its statements may take as long as they need."""
    uncached: Engine
    """For the health check: it sees what is stored, and not what a connection remembers."""
    writers: Queue
    begin_writing: str
    begin_snapshot: str

    def reading(self) -> AbstractContextManager[object]:
        """Held during a request's query."""

    def creating(self) -> AbstractContextManager[object]:
        """Make the database's file if it needs one, and remove it again if the block fails."""

    def make_private(self) -> None:
        """Keep the database from this machine's other users."""

    def prepare(self) -> None:
        """Make the database ready for a server's workers."""

    def begin_alone(self, connection: Connection) -> None:
        """Begin a transaction once no other that began this way is open, on any host."""

    def require_present(self) -> None:
        """Raise `Unavailable` if connections would reach something other than the database."""

    def is_our_fault(self, error: BaseException | None) -> bool:
        """Whether the driver's error blames the statement, and not the state of the database."""

    def close(self) -> None:
        """Close the idle connections."""
