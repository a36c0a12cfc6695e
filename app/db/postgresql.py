"""A database on a PostgreSQL server, perhaps behind PgBouncer.

An operator can change the server's defaults, so each transaction sets what it relies on. It does so
with SET LOCAL, because PgBouncer may give the next transaction a different session.
"""

import socket
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Thread
from typing import Any, Self

import psycopg
from sqlalchemy import URL, Connection, NullPool, create_engine, event

from app.common.queueing import Queue
from app.db.backend import ENGINE_OPTIONS, QUEUE_PATIENCE, REQUEST_WAIT, UPKEEP_WAIT

_CONNECTIONS = 6  # for each worker

# Any number will do for an advisory lock, so long as every Parlour uses the same.
_UPKEEP_LOCK = int.from_bytes(b"parlour")
_WRITERS_LOCK = int.from_bytes(b"writers")

# At this level, a statement that had to wait for another transaction then sees what that one saved.
# At a stricter level, the loser of a race for a row would get an error, and not "0 rows changed".
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"

# The server must give up before `_Watchdog` hangs up, or it would go on waiting for nobody.
_LOCK_TIMEOUT = f"lock_timeout = '{REQUEST_WAIT - 0.5}s'"

# Times are stored as floats and compared for equality. At 0, the server would send them rounded.
_EXACT_FLOATS = "extra_float_digits = 3"

# A migration or a copy takes as long as the database is large.
_NO_TIME_LIMITS = (
    "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
)

_OUR_FAULTS = (
    psycopg.DataError,
    psycopg.IntegrityError,
    psycopg.NotSupportedError,
    psycopg.ProgrammingError,
)


class PostgreSQL:
    """The `Backend` that servers on several machines can share."""

    def __init__(self, url: URL) -> None:
        self._url = url
        timeouts = {"connect_timeout": str(REQUEST_WAIT), "tcp_user_timeout": "10000"}
        url = url.set(drivername="postgresql+psycopg", query={**timeouts, **url.query})
        driver_options = {
            "client_encoding": "utf8",  # or a SQL_ASCII database would answer in bytes
            "prepare_threshold": None,  # see `_prepare_if_direct`
        }
        self.upkeep_engine = create_engine(
            url, poolclass=NullPool, connect_args=driver_options, **ENGINE_OPTIONS
        )
        self.request_engine = self.health_engine = create_engine(
            url,
            pool_size=_CONNECTIONS,
            connect_args=driver_options | {"cursor_factory": _WatchedCursor},
            **ENGINE_OPTIONS,
        )
        event.listen(self.request_engine, "connect", _set_up_for_reads)
        event.listen(self.request_engine, "connect", _prepare_if_direct)
        self.write_queue = Queue(places=_CONNECTIONS, patience=QUEUE_PATIENCE)

    def __str__(self) -> str:
        # The query can hold a password too, so keep only the parts that say where the server is.
        where = {name: value for name, value in self._url.query.items() if name in ("host", "port")}
        return self._url.set(query=where).render_as_string(hide_password=True)

    @contextmanager
    def transaction(self, connection: Connection, alone: bool) -> Iterator[None]:
        """Begin, and take a lock that all writers share, unless one must be alone."""
        lock = "pg_advisory_xact_lock" if alone else "pg_advisory_xact_lock_shared"
        # The second limit frees the locks if a machine dies in the middle of a write.
        connection.exec_driver_sql(
            f"{_BEGIN}; SET LOCAL {_LOCK_TIMEOUT}; "
            f"SET LOCAL idle_in_transaction_session_timeout = '30s'; SELECT {lock}({_WRITERS_LOCK})"
        )
        yield
        connection.exec_driver_sql("COMMIT")

    def turn_to_write(self, patience: float) -> AbstractContextManager[object]:
        """Nothing to do: the server keeps writers apart."""
        return nullcontext()

    def erase_deleted(self, whatever_the_size: bool = False) -> None:
        """Nothing to do: only the server can read its files, and it reuses the space itself."""

    def turn_to_read(self) -> AbstractContextManager[object]:
        """A server that hangs holds up readers as much as writers, so they share one queue."""
        return self.write_queue.turn()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection in a read-only transaction that sees one moment."""
        with self.upkeep_engine.connect() as connection:
            connection.exec_driver_sql(
                "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; "
                f"{_NO_TIME_LIMITS}; SET LOCAL {_EXACT_FLOATS}"
            )
            yield connection

    def creating(self) -> AbstractContextManager[object]:
        """Nothing to do: the operator creates the database."""
        return nullcontext()

    def make_private(self) -> None:
        """Nothing to do: the server guards its own files."""

    def prepare(self) -> None:
        """Nothing to do: the server is made for many clients."""

    def begin_exclusive(self, connection: Connection) -> None:
        """Begin, and take a lock that lasts until the transaction ends."""
        connection.exec_driver_sql(
            f"{_BEGIN}; {_NO_TIME_LIMITS}; SET LOCAL lock_timeout = '{UPKEEP_WAIT}s'"
        )
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_UPKEEP_LOCK})")

    def require_present(self) -> None:
        """Nothing to do: if the database has gone, the next statement fails."""

    def is_our_fault(self, error: BaseException | None) -> bool:
        """Whether the error means a bug in our SQL."""
        denied = isinstance(error, psycopg.errors.InsufficientPrivilege)
        return isinstance(error, _OUR_FAULTS) and not denied

    def close(self) -> None:
        """Close the idle connections."""
        self.request_engine.dispose()


class _Watchdog:
    """A background thread that hangs up on any statement that gets no answer in `REQUEST_WAIT`.

    No ordinary timeout helps when the server has frozen. It cannot apply its own, TCP sees nothing
    wrong because its kernel still acknowledges packets, and psycopg has none. But psycopg does
    raise an error when its socket is shut down.
    """

    def __init__(self) -> None:
        self._deadlines: dict[psycopg.Connection[Any], float] = {}
        self._thread = Thread()

    @contextmanager
    def watching(self, connection: psycopg.Connection[Any]) -> Iterator[None]:
        if not self._thread.is_alive():  # at first, and again after a fork
            self._thread = thread = Thread(target=self._hang_up_on_the_late, daemon=True)
            thread.start()
        self._deadlines[connection] = time.monotonic() + REQUEST_WAIT
        try:
            yield
        finally:
            del self._deadlines[connection]

    def _hang_up_on_the_late(self) -> None:
        while True:
            time.sleep(0.2)
            for connection, deadline in self._deadlines.copy().items():
                if deadline < time.monotonic():
                    _hang_up(connection)


_watchdog = _Watchdog()


class _WatchedCursor(psycopg.Cursor[Any]):
    """Runs every statement under the watchdog."""

    def execute(self, *args: Any, **kwargs: Any) -> Self:
        with _watchdog.watching(self.connection):
            return super().execute(*args, **kwargs)

    def executemany(self, *args: Any, **kwargs: Any) -> None:
        with _watchdog.watching(self.connection):
            super().executemany(*args, **kwargs)


def _hang_up(connection: psycopg.Connection[Any]) -> None:
    with (
        suppress(OSError, psycopg.Error),  # it may have closed just now
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as its_socket,
    ):
        its_socket.shutdown(socket.SHUT_RDWR)


def _set_up_for_reads(connection: psycopg.Connection[Any], _record: object) -> None:
    # A read has no transaction for a SET LOCAL, so these are set for the whole session.
    connection.execute(f"SET {_LOCK_TIMEOUT}; SET {_EXACT_FLOATS}".encode())


def _prepare_if_direct(connection: psycopg.Connection[Any], _record: object) -> None:
    """Prepare statements, because planning ours takes the server longer than running them.

    Behind PgBouncer, a prepared statement would stay behind in one session. A pooler gives itself
    away by greeting us with a process id of its own making.
    """
    if connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,):
        connection.prepare_threshold = 5
