"""Connections, transactions and migrations: all that differs between SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Row,
    Table,
    create_engine,
    event,
    exc,
    make_url,
)
from sqlalchemy.dialects import postgresql, sqlite

from app.errors import CannotStart, Unavailable

_WAIT = 5
"""Seconds to wait for a lock or a connection before telling the player to try again."""

_POOL = 8  # one for each of a worker's threads
_START_WAIT = 25  # for another worker's migration, within gunicorn's timeout
_START_LOCK = int.from_bytes(b"parlour")
_FAILURES = (exc.DBAPIError, exc.TimeoutError)


class _Disconnected(Unavailable):
    pass


class Database:
    """Runs statements. Any failure of the database itself comes out as `Unavailable`."""

    def __init__(self, url: str, wait_for_disk: bool = True) -> None:
        try:
            self._engine = _engine(make_url(url), wait_for_disk)
        except (exc.ArgumentError, ValueError):
            raise CannotStart(
                "PARLOUR_DATABASE_URL must begin postgresql://user:password@host/ or sqlite:///."
            ) from None
        self.is_sqlite = self._engine.name == "sqlite"
        # In SQLite, a transaction that begins by reading cannot wait for its turn to write.
        self._begin = "BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN"

    def __str__(self) -> str:
        # A password can also be given in the query.
        return self._engine.url.set(query={}).render_as_string(hide_password=True)

    def read(self, query: Executable, values: Mapping[str, object]) -> Sequence[Row[Any]]:
        """Run one query, outside any transaction."""
        # After the database restarts, the first use of the pool is what renews it.
        with suppress(_Disconnected), self._connect() as connection:
            return connection.execute(query, values).all()
        with self._connect() as connection:
            return connection.execute(query, values).all()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction: all of it is saved, or none."""
        with self._connect() as connection:
            connection.exec_driver_sql(self._begin)
            yield connection
            connection.exec_driver_sql("COMMIT")

    def migrate(self, revision: str = "head") -> None:
        """Create or upgrade the schema. Of workers that start together, one does; the rest wait."""
        deadline = time.monotonic() + _START_WAIT
        while True:
            try:
                return self._migrate(revision)
            except _FAILURES as failure:
                # The switch to WAL fails at once if another worker has the file open.
                reason = _first_line(failure)
                if reason != "database is locked" or time.monotonic() > deadline:
                    raise CannotStart(f"Cannot open the database {self}: {reason}") from None
                time.sleep(0.05)
            except CommandError:
                raise CannotStart(
                    f"The database {self} is from a newer Parlour. Upgrade this one."
                ) from None

    def close(self) -> None:
        """Close the idle connections. New ones open when they are needed."""
        self._engine.dispose()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:  # which rolls back what was not committed
                yield connection
        except _FAILURES as failure:
            lost = isinstance(failure, exc.DBAPIError) and failure.connection_invalidated
            raise (_Disconnected if lost else Unavailable)(_first_line(failure)) from failure

    def _migrate(self, revision: str) -> None:
        with self._engine.connect() as connection:
            connection.exec_driver_sql(self._begin)
            if not self.is_sqlite:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_START_WAIT}s'")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_START_LOCK})")
            config = Config(attributes={"connection": connection})
            scripts = str(Path(__file__).with_name("migrations"))
            config.set_main_option("script_location", scripts.replace("%", "%%"))
            command.upgrade(config, revision)
            connection.commit()


def insert_if_new(connection: Connection, table: Table, values: Mapping[str, object]) -> bool:
    """Insert a row, unless its key is taken."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    statement = insert(table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    return connection.execute(statement, values).rowcount == 1


def _engine(url: URL, wait_for_disk: bool) -> Engine:
    # Writers begin for themselves. Parameters hold browsers' ids, which must stay out of logs.
    common: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True}
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        common |= {"connect_args": {"timeout": _WAIT}}
        engine = create_engine(url, pool_size=_POOL, max_overflow=-1, **common)
        event.listen(engine, "connect", partial(_prepare_sqlite, wait_for_disk))
        return engine
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise ValueError("unsupported database")
    patience = {"connect_timeout": str(_WAIT), "tcp_user_timeout": str(_WAIT * 2000)}
    url = url.set(drivername="postgresql+psycopg", query={**patience, **url.query})
    try:
        engine = create_engine(url, pool_size=_POOL, max_overflow=0, pool_timeout=_WAIT, **common)
    except ImportError:
        raise CannotStart('PostgreSQL needs its driver: pip install ".[postgres]"') from None
    event.listen(engine, "connect", _prepare_postgresql)
    return engine


def _prepare_sqlite(wait_for_disk: bool, connection: sqlite3.Connection, _record: object) -> None:
    # One damaged byte should spoil one game, not every query that passes over it.
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    # Either way an answered move survives a crash, and a power cut never damages the file. Only
    # FULL keeps the very last moves through one. A short WAL is synced sooner and more cheaply.
    sync = f"synchronous = {'FULL' if wait_for_disk else 'NORMAL'}"
    try:
        for pragma in ("journal_mode = WAL", sync, "wal_autocheckpoint = 100", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise


def _prepare_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{_WAIT}s'")
    # A host that dies in mid-write must not hold its table's row for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '30s'")


def _first_line(failure: Exception) -> str:
    # PostgreSQL's details can quote whole rows, with browsers' ids in them.
    return str(getattr(failure, "orig", failure)).strip().partition("\n")[0]
