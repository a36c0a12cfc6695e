"""A database in a SQLite file."""

import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, event, exc

from app.errors import Unavailable
from app.queueing import Queue
from app.store.backend import ENGINE_OPTIONS, QUEUE_PATIENCE, START_WAIT, WAIT

_OUR_FAULTS = {
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_MISUSE,
    sqlite3.SQLITE_RANGE,
}


class SQLite:
    """The `Backend` for one host."""

    # A transaction that begins by reading cannot wait for its turn to write.
    begin_writing = "BEGIN IMMEDIATE"
    begin_snapshot = "BEGIN"

    def __init__(self, path: Path, wait_for_disk: bool) -> None:
        self._path, self._wait_for_disk = path.absolute(), wait_for_disk
        self._opened: os.stat_result | None = None
        url = URL.create("sqlite", database=str(self._path))
        self.pooled = create_engine(
            url,
            pool_size=8,
            max_overflow=-1,
            pool_use_lifo=True,  # the connection that was used last has the pages in its cache
            connect_args={"timeout": WAIT},
            **ENGINE_OPTIONS,
        )
        self.unhurried = create_engine(
            url, poolclass=NullPool, connect_args={"timeout": START_WAIT}, **ENGINE_OPTIONS
        )
        self.uncached = create_engine(
            url, poolclass=NullPool, connect_args={"timeout": WAIT}, **ENGINE_OPTIONS
        )
        for engine in (self.pooled, self.unhurried, self.uncached):
            event.listen(engine, "connect", self._set_up)
        for engine in (self.pooled, self.uncached):  # or connecting would make an empty file
            event.listen(engine, "do_connect", lambda *_: self.require_present())
        self.writers = Queue(places=1, patience=QUEUE_PATIENCE)

    def __str__(self) -> str:
        return str(self._path)

    def reading(self) -> AbstractContextManager[object]:
        """Readers wait for nobody."""
        return nullcontext()

    @contextmanager
    def creating(self) -> Iterator[None]:
        """Make the file if there is none, and remove it again if the block fails."""
        is_new = self._create()
        try:
            yield
        except BaseException:
            # A rollback empties it again. One that is not empty is someone else's work.
            if is_new and not self._path.stat().st_size:
                self._path.unlink()
            raise

    def make_private(self) -> None:
        """If everyone can read the files, leave them to their owner."""
        for suffix in ("", "-wal", "-shm"):
            file = Path(f"{self._path}{suffix}")
            with suppress(OSError):  # it is absent, another user's, or on a disk without modes
                if file.stat().st_mode & stat.S_IROTH:
                    file.chmod(0o600)

    def prepare(self) -> None:
        """Give the file a write-ahead log, with which readers and the writer pass each other."""
        self._create()
        self.make_private()
        deadline = time.monotonic() + START_WAIT
        while True:
            try:
                with self.unhurried.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                return
            except exc.OperationalError as failure:
                # The switch fails at once if another worker has the file open.
                if _code(failure.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    def begin_alone(self, connection: Connection) -> None:
        """Every writer is alone."""
        connection.exec_driver_sql(self.begin_writing)

    def require_present(self) -> None:
        """Open connections would go on saving moves to a deleted file, with no complaint."""
        try:
            found = self._path.stat()
        except OSError as problem:
            raise Unavailable(problem.strerror) from None
        if not found.st_size:
            raise Unavailable("its file is empty")
        self._opened = self._opened or found
        if not os.path.samestat(found, self._opened):
            raise Unavailable("its file has been replaced, so Parlour needs a restart")

    def is_our_fault(self, error: BaseException | None) -> bool:
        """Whether the error blames the statement."""
        return _code(error) in _OUR_FAULTS

    def close(self) -> None:
        """Close the idle connections."""
        self.pooled.dispose()
        self._opened = None

    def _create(self) -> bool:
        try:
            self._path.touch(0o600, exist_ok=False)  # SQLite gives its other files the same mode
        except FileExistsError:
            return False
        except OSError as problem:
            raise Unavailable(problem.strerror) from None
        return True

    def _set_up(self, connection: sqlite3.Connection, _record: object) -> None:
        # One damaged byte should spoil one game, not every query that passes over it.
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        pragmas = (
            # Either way an answered move survives a crash, and a power cut never damages the
            # file. Only FULL keeps the very last moves through one.
            f"synchronous = {'FULL' if self._wait_for_disk else 'NORMAL'}",
            "fullfsync = ON",  # on macOS, a plain fsync stops at the drive's cache
            "wal_autocheckpoint = 100",  # a short log is synced sooner and more cheaply
            "foreign_keys = ON",
        )
        try:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise


def _code(error: BaseException | None) -> int:
    # An error that Python raises before asking SQLite, as for a missing parameter, has no code.
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE) & 0xFF
