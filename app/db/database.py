"""Running queries and transactions on SQLite or PostgreSQL, and telling outages from bugs."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, Row, Table, exc, make_url, select
from sqlalchemy.dialects import postgresql, sqlite

from app.common.errors import CannotStart, Unavailable
from app.common.queueing import NoTurn
from app.db import revisions
from app.db.backend import UPKEEP_WAIT, Backend
from app.db.news import News, author
from app.db.schema import metadata
from app.db.sqlite import SQLite

_QUEUE_IS_STUCK = "earlier requests are still waiting for it"

precondition: ContextVar[Callable[[Connection], None] | None] = ContextVar("check", default=None)
"""If set, each `Database.writing` calls this first. It raises if the request must not write."""


class _DeadConnection(Unavailable):
    """The pool gave us a connection that had already died, as all do when PostgreSQL restarts.

    SQLAlchemy then empties the pool, so one more try is enough.
    """


class Database:
    """Runs statements. If the database is locked, full or away, they raise `Unavailable`.

    `address` is a URL, or the path of a SQLite file. If it makes no sense, the message calls it
    `address_name`.
    """

    def __init__(
        self,
        address: str | Path,
        wait_for_disk: bool = True,
        address_name: str = "PARLOUR_DATABASE_URL",
    ) -> None:
        try:
            self.backend = _backend_for(address, wait_for_disk)
        except (exc.ArgumentError, ValueError):
            raise CannotStart(
                f"{address_name} must begin postgresql://user:password@host/ or sqlite:///. "
                "For several hosts, write postgresql://user:password@/name?host=a:5432&host=b:5432"
            ) from None
        self._engine = self.backend.request_engine
        self.is_sqlite = isinstance(self.backend, SQLite)
        self.news = News(self.read)

    def __str__(self) -> str:
        return str(self.backend)

    def read(self, query: Executable, values: Mapping[str, object]) -> Sequence[Row[Any]]:
        """Run one query, outside any transaction."""
        try:
            with self.backend.turn_to_read():
                with suppress(_DeadConnection), self._connect() as connection:
                    return connection.execute(query, values).all()
                with self._connect() as new_connection:
                    return new_connection.execute(query, values).all()
        except NoTurn:
            raise Unavailable(_QUEUE_IS_STUCK) from None

    @contextmanager
    def writing(self, about: Collection[str] = (), alone: bool = False) -> Iterator[Connection]:
        """A transaction: all of it is saved, or none. Whoever listens to its topics is then told.

        One that is `alone` waits for every other to end, and holds up new ones until it has. That
        is for rare changes which depend on many rows, or on there being no more of them.
        """
        backend = self.backend
        try:
            with ExitStack() as stack:
                stack.enter_context(backend.write_queue.turn())
                # Only BEGIN is tried twice. The caller's block cannot be run again from here.
                try:
                    connection = stack.enter_context(self._transaction(alone))
                except _DeadConnection:
                    connection = stack.enter_context(self._transaction(alone))
                if check := precondition.get():
                    check(connection)
                yield connection
                if about:
                    self.news.write(connection, about)
        except NoTurn:
            raise Unavailable(_QUEUE_IS_STUCK) from None
        self.news.tell(about, author.get())

    def erase_deleted(self) -> None:
        """Call after deleting people's names, so that they cannot be read from the files."""
        self.backend.erase_deleted()

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        """A transaction for migrating or copying. It has no time limit, and others like it wait."""
        with _errors_as_unavailable(), self.backend.upkeep_engine.connect() as connection:
            self.backend.begin_exclusive(connection)
            yield connection
            connection.commit()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For a back-up: the database as it is at the first query, while players go on writing."""
        with _errors_as_unavailable(), self.backend.snapshot() as connection:
            yield connection

    def check(self) -> None:
        """Raise `Unavailable` unless every table of the schema can be read."""
        try:
            with self.backend.turn_to_read():
                self._read_every_table()
        except NoTurn:
            raise Unavailable(_QUEUE_IS_STUCK) from None

    def migrate(self, revision: str = "head") -> bool:
        """Create or upgrade the schema. Return whether the database was empty.

        If several processes start together, one does it and the rest wait.
        """
        with _errors_as_unavailable():
            self.backend.prepare()
        with self.backend.turn_to_write(UPKEEP_WAIT), self.exclusive() as connection:
            before = revisions.current(connection)
            revisions.upgrade(connection, revision)
            after = revisions.current(connection)
        if before not in (None, after):  # formats 1 to 3 left what was deleted in the file
            self.backend.erase_deleted(whatever_the_size=True)
        return before is None

    def close(self) -> None:
        """Close the idle connections. New ones open when they are needed."""
        self.news.close()
        self.backend.close()

    def _read_every_table(self) -> None:
        with _errors_as_unavailable(), self.backend.health_engine.connect() as connection:
            for table in metadata.sorted_tables:
                connection.execute(select(table).limit(1)).all()

    @contextmanager
    def _transaction(self, alone: bool) -> Iterator[Connection]:
        with self._connect() as connection, self.backend.transaction(connection, alone):
            yield connection

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        """Lend a connection to a request. An outage becomes a 503 page, and a bug a 500."""
        began = time.monotonic()
        try:
            with self._engine.connect() as connection:  # which rolls back what was not committed
                yield connection
        except exc.DBAPIError as failure:
            if self.backend.is_our_fault(failure.orig):
                # Correct SQL fails in the same way if someone has dropped a table. In that case
                # this raises `Unavailable`.
                self._read_every_table()
                bug = RuntimeError(f"{_first_line(failure.orig)}, in: {failure.statement}")
                raise bug.with_traceback(failure.__traceback__) from None
            if failure.connection_invalidated and _failed_at_once(began):
                raise _DeadConnection(_first_line(failure.orig)) from failure
            raise Unavailable(_first_line(failure.orig)) from failure


def insert_if_new(connection: Connection, table: Table, values: Mapping[str, object]) -> bool:
    """Insert a row, unless its key is taken. Return whether it was inserted."""
    return connection.execute(_insert_if_new(connection.dialect.name, table), values).rowcount == 1


@cache  # building the statement takes longer than running it
def _insert_if_new(dialect: str, table: Table) -> Executable:
    insert = sqlite.insert if dialect == "sqlite" else postgresql.insert
    return insert(table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)


def _backend_for(address: str | Path, wait_for_disk: bool) -> Backend:
    if isinstance(address, Path):
        return SQLite(address, wait_for_disk)
    url = make_url(address)
    if url.get_backend_name() in ("postgres", "postgresql"):
        try:
            from app.db.postgresql import PostgreSQL
        except ImportError:
            raise CannotStart('PostgreSQL needs its driver: pip install ".[postgres]"') from None
        return PostgreSQL(url)
    is_a_file = url.database not in (None, "", ":memory:") and not (url.host or "uri" in url.query)
    if url.drivername in ("sqlite", "sqlite+pysqlite") and is_a_file:
        return SQLite(Path(str(url.database)), wait_for_disk)
    raise ValueError("unsupported database")


@contextmanager
def _errors_as_unavailable() -> Iterator[None]:
    """For start-up, copies and the health check, where the operator must act on any error."""
    try:
        yield
    except exc.DBAPIError as failure:
        raise Unavailable(_first_line(failure.orig)) from failure


def _failed_at_once(began: float) -> bool:
    # If it failed only after a long wait, another try would double that wait.
    return time.monotonic() - began < 1


def _first_line(drivers_error: BaseException | None) -> str:
    # The further lines of a PostgreSQL error can quote whole rows, with people's ids in them.
    return str(drivers_error).strip().partition("\n")[0]
