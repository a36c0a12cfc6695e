"""Waiting to write to SQLite, without stopping the other requests of this process."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from app.common.errors import Unavailable

# This takes the write lock first. After a plain BEGIN and a read, the write would fail if anyone
# else had written meanwhile.
BEGIN_WRITING = "BEGIN IMMEDIATE"

_TRY_EVERY = 0.001  # seconds


def begin_when_free(connection: Any, patience: float) -> None:
    """Begin to write on one of sqlite3's connections. Its own way of waiting would block."""
    try:
        connection.execute("PRAGMA busy_timeout = 0")
        _keep_trying(connection, patience)
    finally:
        connection.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")


def _keep_trying(connection: sqlite3.Connection, patience: float) -> None:
    deadline = time.monotonic() + patience
    try:
        while not _begins(connection):
            if time.monotonic() > deadline:
                raise Unavailable("database is locked")
            time.sleep(_TRY_EVERY)
    except sqlite3.Error as failure:
        raise Unavailable(str(failure)) from failure


def _begins(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute(BEGIN_WRITING)
    except sqlite3.OperationalError as failure:
        if failure.sqlite_errorname.startswith("SQLITE_BUSY"):
            return False
        raise
    return True


class WriteLock:
    """Keeps every other process from writing until our commit has finished its checkpoint.

    SQLite lets go of its own lock before that. Up to version 3.51.2, a write that begins just then
    can damage the file (the "WAL-reset bug"). This lock is on a second, empty database, because
    SQLite can lock a file on every system. One thread of a process may ask for it at a time.
    """

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{database.resolve()}-lock")
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def held(self, patience: float) -> Iterator[None]:
        """Hold it during the block, or raise `Unavailable`."""
        self._connection = self._connection or self._open()
        _keep_trying(self._connection, patience)
        try:
            yield
        finally:
            self.release()

    def release(self) -> None:
        """Let go, if it is held."""
        if self._connection:
            self._connection.rollback()

    def close(self) -> None:
        """Close its file, which is opened again when it is needed."""
        if self._connection:
            self._connection.close()
        self._connection = None

    def _open(self) -> sqlite3.Connection:
        try:
            with suppress(FileExistsError):
                self._path.touch(0o600, exist_ok=False)
            connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("PRAGMA busy_timeout = 0")
        except (OSError, sqlite3.Error) as problem:
            raise Unavailable(f"cannot open {self._path}: {problem}") from None
        return connection
