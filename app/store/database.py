"""Queries and transactions, and what their failures mean."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, Row, Table, exc, make_url, select
from sqlalchemy.dialects import postgresql, sqlite

from app.errors import CannotStart, Unavailable
from app.queueing import NoTurn
from app.store import revisions
from app.store.backend import Backend
from app.store.schema import metadata
from app.store.sqlite import SQLite


class _Disconnected(Unavailable):
    """The connection had already died, as the pool's do when the database restarts."""


class Database:
    """Runs statements. A failure of the database itself comes out as `Unavailable`."""

    def __init__(
        self, address: str | Path, wait_for_disk: bool = True, called: str = "PARLOUR_DATABASE_URL"
    ) -> None:
        try:
            self.backend = _backend(address, wait_for_disk)
        except (exc.ArgumentError, ValueError):
            raise CannotStart(
                f"{called} must begin postgresql://user:password@host/ or sqlite:///."
            ) from None
        self._engine = self.backend.pooled
        self.is_sqlite = isinstance(self.backend, SQLite)

    def __str__(self) -> str:
        return str(self.backend)

    def read(self, query: Executable, values: Mapping[str, object]) -> Sequence[Row[Any]]:
        """Run one query, outside any transaction."""
        with _unavailable_if_no_turn(), self.backend.reading():
            with suppress(_Disconnected), self._connect() as connection:
                return connection.execute(query, values).all()
            with self._connect() as connection:
                return connection.execute(query, values).all()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction: all of it is saved, or none."""
        with _unavailable_if_no_turn(), self.backend.writers.turn(), ExitStack() as stack:
            try:
                connection = stack.enter_context(self._transaction())
            except _Disconnected:
                connection = stack.enter_context(self._transaction())
            yield connection

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """A transaction for upkeep, with no time limit. Only one is open at a time."""
        with _any_failure(), self.backend.unhurried.connect() as connection:
            self.backend.begin_alone(connection)
            yield connection
            connection.commit()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """The database as it is at the first query, for as long as needed. Players play on."""
        self.backend.require_present()
        with _any_failure(), self.backend.unhurried.connect() as connection:
            connection.exec_driver_sql(self.backend.begin_snapshot)
            yield connection

    def check(self) -> None:
        """Raise `Unavailable` unless every table of the schema can be read."""
        with _unavailable_if_no_turn(), self.backend.reading():
            self._read_every_table()

    def migrate(self, revision: str = "head") -> bool:
        """Create or upgrade the schema, and say whether it was created.

        Of workers that start together, one does it and the rest wait.
        """
        with _any_failure():
            self.backend.prepare()
        with self.alone() as connection:
            was_empty = revisions.current(connection) is None
            revisions.upgrade(connection, revision)
        return was_empty

    def close(self) -> None:
        """Close the idle connections. New ones open when they are needed."""
        self.backend.close()

    def _read_every_table(self) -> None:
        with _any_failure(), self.backend.uncached.connect() as connection:
            for table in metadata.sorted_tables:
                connection.execute(select(table).limit(1)).all()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        self.backend.require_present()
        with self._connect() as connection:
            connection.exec_driver_sql(self.backend.begin_writing)
            yield connection
            connection.exec_driver_sql("COMMIT")

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        began = time.monotonic()
        try:
            with self._engine.connect() as connection:  # which rolls back what was not committed
                yield connection
        except exc.DBAPIError as failure:
            if self.backend.is_our_fault(failure.orig):
                self._read_every_table()  # a sound query fails too if its table has been dropped
                bug = RuntimeError(f"{_first_line(failure)}, in: {failure.statement}")
                raise bug.with_traceback(failure.__traceback__) from None
            # One that died after a long wait is not worth a second wait.
            was_dead = failure.connection_invalidated and time.monotonic() - began < 1
            raise (_Disconnected if was_dead else Unavailable)(_first_line(failure)) from failure


def insert_if_new(connection: Connection, table: Table, values: Mapping[str, object]) -> bool:
    """Insert a row, unless its key is taken."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    statement = insert(table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    return connection.execute(statement, values).rowcount == 1


def _backend(address: str | Path, wait_for_disk: bool) -> Backend:
    if isinstance(address, Path):
        return SQLite(address, wait_for_disk)
    url = make_url(address)
    if url.get_backend_name() in ("postgres", "postgresql"):
        try:
            from app.store.postgresql import PostgreSQL
        except ImportError:
            raise CannotStart('PostgreSQL needs its driver: pip install ".[postgres]"') from None
        return PostgreSQL(url)
    is_a_file = url.database not in (None, "", ":memory:") and not (url.host or "uri" in url.query)
    if url.drivername in ("sqlite", "sqlite+pysqlite") and is_a_file:
        return SQLite(Path(str(url.database)), wait_for_disk)
    raise ValueError("unsupported database")


@contextmanager
def _unavailable_if_no_turn() -> Iterator[None]:
    try:
        yield
    except NoTurn:
        raise Unavailable("earlier requests are still waiting for it") from None


@contextmanager
def _any_failure() -> Iterator[None]:
    # In upkeep even a missing table is news about the database, and an operator must act on it.
    try:
        yield
    except exc.DBAPIError as failure:
        raise Unavailable(_first_line(failure)) from failure


def _first_line(failure: exc.DBAPIError) -> str:
    # PostgreSQL's details can quote whole rows, with browsers' ids in them.
    return str(failure.orig).strip().partition("\n")[0]
