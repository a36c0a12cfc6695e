"""A database in a SQLite file."""

import logging
import os
import shutil
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, exc

from app.common.errors import CannotStart, Unavailable
from app.common.green import RealThread
from app.common.queueing import NoTurn, Queue
from app.db.backend import ENGINE_OPTIONS, QUEUE_PATIENCE, REQUEST_WAIT, UPKEEP_WAIT
from app.db.sqlite_lock import BEGIN_WRITING, WriteLock, begin_when_free

_log = logging.getLogger(__name__)

# The first with `INSERT ... ON CONFLICT`. Our SQL must use nothing newer, such as RETURNING.
_LOWEST_VERSION = (3, 24)

# Bytes. Rebuilding a larger file would keep players waiting for over half a second.
_MOST_TO_REBUILD = 50 * 2**20
_ERASING_WAIT = 1  # seconds

_OUR_FAULTS = {
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_MISUSE,
    sqlite3.SQLITE_RANGE,
}


class SQLite:
    """The `Backend` for a server on one machine."""

    def __init__(self, path: Path, wait_for_disk: bool) -> None:
        _require_lowest_version()
        self._path = path.absolute()
        self._wait_for_disk = wait_for_disk
        self._file_in_use: os.stat_result | None = None
        self._log_needs_emptying = False
        self._lock = WriteLock(self._path)
        self._disk_thread = RealThread()
        self.request_engine = self._engine(
            self._path,
            REQUEST_WAIT,
            pool_size=8,
            max_overflow=-1,
            pool_use_lifo=True,  # the connection that was used last has the pages in its cache
        )
        self.upkeep_engine = self._engine(self._path, UPKEEP_WAIT, poolclass=NullPool)
        self.health_engine = self._engine(self._path, REQUEST_WAIT, poolclass=NullPool)
        for engine in (self.request_engine, self.health_engine):
            # If the file has been deleted, connecting would make an empty one in its place.
            event.listen(engine, "do_connect", lambda *_: self.require_present())
        self.write_queue = Queue(places=1, patience=QUEUE_PATIENCE)

    def __str__(self) -> str:
        return str(self._path)

    @contextmanager
    def transaction(self, connection: Connection, alone: bool) -> Iterator[None]:
        """SQLite has one writer at a time, so every one is alone."""

        def commit() -> None:
            try:
                connection.commit()
            except exc.DBAPIError:
                connection.invalidate()  # or the pool would keep it, with its transaction open
                raise
            if self._log_needs_emptying:
                self._empty_log(patience=0)
            self._lock.release()  # now, and not when this request is next given a turn

        with self.turn_to_write(REQUEST_WAIT):
            begin_when_free(connection.connection.driver_connection, REQUEST_WAIT)
            yield
            self._disk_thread.run(commit)

    def turn_to_write(self, patience: float) -> AbstractContextManager[object]:
        """Keep every other process from writing: see `WriteLock`."""
        self.require_present()
        return self._lock.held(patience)

    def erase_deleted(self, whatever_the_size: bool = False) -> None:
        """Rebuild the file, and empty the write-ahead log.

        `secure_delete` has already zeroed each row. But a row that once moved to another page may
        have left a copy behind, which only rebuilding removes.
        """

        def rebuild() -> None:
            if whatever_the_size or self._path.stat().st_size <= _MOST_TO_REBUILD:
                with closing(self._connect_plainly(REQUEST_WAIT)) as connection:
                    connection.execute("VACUUM")
            self._empty_log(_ERASING_WAIT)

        self._log_needs_emptying = True
        try:
            with self.write_queue.turn(), self.turn_to_write(REQUEST_WAIT):
                self._disk_thread.run(rebuild)
        except (NoTurn, Unavailable, sqlite3.Error) as failure:
            # What was asked for is saved, so this must not fail the request.
            _log.warning("Could not rebuild %s after deleting from it: %s", self, failure)

    def turn_to_read(self) -> AbstractContextManager[object]:
        """Readers need no queue: with a write-ahead log they wait for nobody."""
        return nullcontext()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection in a read transaction. The file and its folder may be read-only."""
        self.require_present()
        with _somewhere_readable(self._path.resolve()) as path:
            engine = self._engine(path, UPKEEP_WAIT, poolclass=NullPool)
            with engine.connect() as connection:
                connection.exec_driver_sql("BEGIN")
                yield connection

    @contextmanager
    def creating(self) -> Iterator[None]:
        """Make the file if there is none, and remove it again if the block fails."""
        is_new = self._create_file()
        try:
            yield
        except BaseException:
            # Our rollback has left the file empty, so anything in it is another process's work.
            if is_new and not self._path.stat().st_size:
                self._path.unlink()
            raise

    def make_private(self) -> None:
        """If every user can read the database's files, let only their owner do so."""
        for suffix in ("", "-wal", "-shm", "-lock"):
            file = Path(f"{self._path}{suffix}")
            with suppress(OSError):  # it is absent, another user's, or on a disk without modes
                if file.stat().st_mode & stat.S_IROTH:
                    file.chmod(0o600)

    def prepare(self) -> None:
        """Turn on the write-ahead log, so that readers and the writer never block each other."""
        self._create_file()
        self.make_private()
        deadline = time.monotonic() + UPKEEP_WAIT
        while True:
            try:
                with self.upkeep_engine.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                return
            except exc.OperationalError as failure:
                # This pragma does not wait for its lock, which another starting process may hold.
                is_locked = _error_code(failure.orig) == sqlite3.SQLITE_BUSY
                if not is_locked or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    def begin_exclusive(self, connection: Connection) -> None:
        """Begin as any writer does, since SQLite allows only one at a time."""
        connection.exec_driver_sql(BEGIN_WRITING)
        # Another process may have made tables while we waited. An old SQLite, such as 3.24, goes on
        # telling Alembic that they are missing until a query has made it read the schema again.
        connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").close()

    def require_present(self) -> None:
        """Look at the file, because SQLite would go on saving moves to one that was deleted."""
        try:
            file = self._path.stat()
        except OSError as problem:
            raise Unavailable(problem.strerror) from None
        if not file.st_size:
            raise Unavailable("its file is empty")
        if self._file_in_use is None:
            self._file_in_use = file
        if not os.path.samestat(file, self._file_in_use):
            raise Unavailable("its file has been replaced, so Parlour needs a restart")

    def is_our_fault(self, error: BaseException | None) -> bool:
        """Whether the error means a bug in our SQL."""
        return _error_code(error) in _OUR_FAULTS

    def close(self) -> None:
        """Close the idle connections."""
        self.request_engine.dispose()
        self._lock.close()
        self._file_in_use = None

    def _empty_log(self, patience: float) -> None:
        """A long read, such as a back-up, prevents this. Then each later write tries again."""
        with suppress(sqlite3.Error), closing(self._connect_plainly(patience)) as connection:
            is_busy, *_pages = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self._log_needs_emptying = bool(is_busy)

    def _connect_plainly(self, patience: float) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, patience, isolation_level=None)
        self._set_up_connection(connection, None)
        return connection

    def _create_file(self) -> bool:
        """Return whether there was no file before."""
        try:
            self._path.touch(0o600, exist_ok=False)  # SQLite gives its other files the same mode
        except FileExistsError:
            return False
        except OSError as problem:
            raise Unavailable(problem.strerror) from None
        return True

    def _engine(self, path: Path, lock_wait: float, **pooling: Any) -> Engine:
        url = URL.create("sqlite", database=str(path))
        engine = create_engine(
            url, connect_args={"timeout": lock_wait}, **pooling, **ENGINE_OPTIONS
        )
        event.listen(engine, "connect", self._set_up_connection)
        return engine

    def _set_up_connection(self, connection: sqlite3.Connection, _record: object) -> None:
        # By default, one byte that is not UTF-8 fails the whole query. It should spoil one game.
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        pragmas = (
            # With either, a saved move survives a crash, and a power cut never damages the file.
            # Only FULL also keeps the very last moves through a power cut.
            f"synchronous = {'FULL' if self._wait_for_disk else 'NORMAL'}",
            "fullfsync = ON",  # on macOS, a plain fsync stops at the drive's cache
            "foreign_keys = ON",
            "secure_delete = ON",
        )
        try:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise


def _require_lowest_version() -> None:
    if sqlite3.sqlite_version_info < _LOWEST_VERSION:
        major, minor = _LOWEST_VERSION
        raise CannotStart(
            f"Parlour needs SQLite {major}.{minor} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a Python with a newer one, or PostgreSQL."
        )


@contextmanager
def _somewhere_readable(path: Path) -> Iterator[Path]:
    """Give the database's own path or, if it is read-only, that of a temporary copy.

    Even to read a database with a write-ahead log, SQLite needs a `-shm` file beside it. There is
    one already while any program has the database open, which is also when copying is unsafe.
    """
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    if is_writable or Path(f"{path}-shm").exists():
        yield path
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        try:
            for suffix in ("", "-wal", "-journal"):  # after a crash, the logs are part of the data
                if Path(f"{path}{suffix}").exists():
                    shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        except OSError as problem:
            raise Unavailable(str(problem)) from None
        yield copy


def _error_code(error: BaseException | None) -> int:
    # An error that Python raises before asking SQLite, as for a missing parameter, has no code.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE)
    return code & 0xFF  # the higher bits only add detail
