"""A database on a PostgreSQL server, perhaps behind PgBouncer."""

import socket
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Thread
from typing import Any, Self

import psycopg
from sqlalchemy import URL, Connection, NullPool, create_engine, event

from app.queueing import Queue
from app.store.backend import ENGINE_OPTIONS, QUEUE_PATIENCE, START_WAIT, WAIT

_CONNECTIONS = 6  # of a worker's eight threads, which leaves two to say that it is stuck
_START_LOCK = int.from_bytes(b"parlour")
# Shorter than WAIT, or a statement whose connection was cut would wait on in the server.
_LOCK_TIMEOUT = f"lock_timeout = '{WAIT - 0.5}s'"
_OUR_FAULTS = (
    psycopg.DataError,
    psycopg.IntegrityError,
    psycopg.NotSupportedError,
    psycopg.ProgrammingError,
)


class PostgreSQL:
    """The `Backend` for several hosts."""

    # LOCAL, because PgBouncer may give each transaction another session. The second limit is for a
    # host that dies in mid-write, which must not hold its table's row for ever.
    begin_writing = (
        f"BEGIN; SET LOCAL {_LOCK_TIMEOUT}; SET LOCAL idle_in_transaction_session_timeout = '30s'"
    )
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

    def __init__(self, url: URL) -> None:
        self._url = url
        patience = {"connect_timeout": str(WAIT), "tcp_user_timeout": "10000"}
        url = url.set(drivername="postgresql+psycopg", query={**patience, **url.query})
        driver = {
            "client_encoding": "utf8",  # or a SQL_ASCII database would answer in bytes
            "prepare_threshold": None,  # a prepared statement belongs to one session
        }
        self.unhurried = create_engine(
            url, poolclass=NullPool, connect_args=driver, **ENGINE_OPTIONS
        )
        self.pooled = self.uncached = create_engine(
            url,
            pool_size=_CONNECTIONS,
            connect_args=driver | {"cursor_factory": _ImpatientCursor},
            **ENGINE_OPTIONS,
        )
        event.listen(self.pooled, "connect", _limit_readers_waits)
        self.writers = Queue(places=_CONNECTIONS, patience=QUEUE_PATIENCE)

    def __str__(self) -> str:
        # A password can also be given in the query.
        return self._url.set(query={}).render_as_string(hide_password=True)

    def reading(self) -> AbstractContextManager[object]:
        """Readers need the server as much as writers do, so they share one queue."""
        return self.writers.turn()

    def creating(self) -> AbstractContextManager[object]:
        """The operator creates the database."""
        return nullcontext()

    def make_private(self) -> None:
        """The server guards its own files."""

    def prepare(self) -> None:
        """The server is always ready for many."""

    def begin_alone(self, connection: Connection) -> None:
        """Begin, and take a lock that lasts until the transaction ends."""
        connection.exec_driver_sql(f"BEGIN; SET LOCAL lock_timeout = '{START_WAIT}s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_START_LOCK})")

    def require_present(self) -> None:
        """The server says so itself when a database has gone."""

    def is_our_fault(self, error: BaseException | None) -> bool:
        """Whether the error blames the statement."""
        denied = isinstance(error, psycopg.errors.InsufficientPrivilege)
        return isinstance(error, _OUR_FAULTS) and not denied

    def close(self) -> None:
        """Close the idle connections."""
        self.pooled.dispose()


class _Watchdog:
    """Hangs up on statements that get no answer.

    A frozen server applies no timeout of its own, and its kernel still acknowledges packets, so
    TCP's do not apply either. The driver has none, but it does notice a closed socket.
    """

    def __init__(self) -> None:
        self._due: dict[psycopg.Connection[Any], float] = {}
        self._patrol = Thread()

    @contextmanager
    def watching(self, connection: psycopg.Connection[Any]) -> Iterator[None]:
        if not self._patrol.is_alive():  # at first, and after a fork
            self._patrol = patrol = Thread(target=self._hang_up_when_due, daemon=True)
            patrol.start()
        self._due[connection] = time.monotonic() + WAIT
        try:
            yield
        finally:
            del self._due[connection]

    def _hang_up_when_due(self) -> None:
        while True:
            time.sleep(0.2)
            now = time.monotonic()
            for late in [each for each, due in self._due.copy().items() if due < now]:
                with (
                    suppress(OSError, psycopg.Error),  # it has closed just now
                    socket.fromfd(late.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
                ):
                    line.shutdown(socket.SHUT_RDWR)


_watchdog = _Watchdog()


class _ImpatientCursor(psycopg.Cursor[Any]):
    def execute(self, *args: Any, **kwargs: Any) -> Self:
        with _watchdog.watching(self.connection):
            return super().execute(*args, **kwargs)

    def executemany(self, *args: Any, **kwargs: Any) -> None:
        with _watchdog.watching(self.connection):
            super().executemany(*args, **kwargs)


def _limit_readers_waits(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.execute(f"SET {_LOCK_TIMEOUT}".encode())
