"""All that differs between SQLite and PostgreSQL, as `Database` sees it."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

from sqlalchemy import Connection, Engine

from app.common.queueing import Queue

REQUEST_WAIT = 4
"""Seconds to wait for a lock, a connection or an answer before telling the player to try again."""

QUEUE_PATIENCE = 1.5
"""Seconds that the queue for the database may stand still before those in it give up."""

UPKEEP_WAIT = 25
"""Seconds to wait for another process's migration. Gunicorn gives a worker 30 to start."""

ENGINE_OPTIONS: dict[str, Any] = {
    # A read then needs no BEGIN or ROLLBACK, and for a write we send a BEGIN of our own choosing.
    "isolation_level": "AUTOCOMMIT",
    # Errors would otherwise quote people's ids, which must stay out of logs.
    "hide_parameters": True,
}


class Backend(Protocol):
    """One database. `str()` gives its address for messages, without the password."""

    request_engine: Engine
    """Keeps a pool of connections, and gives up after `REQUEST_WAIT`."""
    upkeep_engine: Engine
    """For migrations and copies. Each connection is new, and a statement may take any time."""
    health_engine: Engine
    """For the health check, which must see what is stored and not what a connection has cached."""
    write_queue: Queue
    """Where this process's requests wait to write, so that a stuck database cannot hold them."""

    def transaction(self, connection: Connection, alone: bool) -> AbstractContextManager[object]:
        """Begin, and commit unless the block fails. See `Database.writing` for `alone`."""

    def turn_to_write(self, patience: float) -> AbstractContextManager[object]:
        """For a migration to hold, from before it begins until after its commit."""

    def erase_deleted(self, whatever_the_size: bool = False) -> None:
        """Leave nothing in the database's files of the rows that have been deleted or changed."""

    def turn_to_read(self) -> AbstractContextManager[object]:
        """A request holds this while it runs a query. It may raise `NoTurn`."""

    def snapshot(self) -> AbstractContextManager[Connection]:
        """A connection that goes on seeing the database as it was at its first query."""

    def creating(self) -> AbstractContextManager[object]:
        """Make the database's file if it needs one, and remove it again if the block fails."""

    def make_private(self) -> None:
        """Stop this machine's other users from reading the database."""

    def prepare(self) -> None:
        """Before the migrations, make the database fit for several processes to use at once."""

    def begin_exclusive(self, connection: Connection) -> None:
        """Begin a transaction once no other that began this way is open, on any host."""

    def require_present(self) -> None:
        """Raise `Unavailable` if the database has been deleted or replaced since it was opened."""

    def is_our_fault(self, error: BaseException | None) -> bool:
        """Whether the driver's error means a bug in our SQL, and not trouble with the database."""

    def close(self) -> None:
        """Close the idle connections."""
