"""Telling the requests that wait for a change, in any process, that something has been saved.

A save names its **topics**, such as one table. They wake this process's listeners at once. They are
also a row of `news`, written in the save's own transaction, and every process with listeners keeps
asking for new rows. That works alike on SQLite, on PostgreSQL and behind a pooler, and misses
nothing during an outage. News is only a hint to look again: the stored data is the truth.
"""

import hashlib
import logging
import secrets
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock, Thread
from typing import Any, cast

from sqlalchemy import Connection, Executable, bindparam, delete, insert, select

from app.common.errors import Unavailable
from app.db.schema import news

_log = logging.getLogger(__name__)

author: ContextVar[str | None] = ContextVar("author", default=None)
"""The browser tab that sent this request, if it said. It needs no news of its own saves."""

# In seconds.
_ASK_EVERY = 0.02
_ASK_DURING_AN_OUTAGE = 1
_LINGER = 5  # after the last listener has gone, since it will most likely be back
_LONGEST_COMMIT = 2

_ROWS_KEPT = 2000
_ROWS_AT_FIRST = 50

_INSERT = insert(news)
_DELETE_OLD = delete(news).where(news.c.id < bindparam("before"))
_LATEST = select(news).order_by(news.c.id.desc()).limit(_ROWS_AT_FIRST)
_AFTER = select(news).where(news.c.id > bindparam("after")).order_by(news.c.id)


def topic(*about: object) -> str:
    """A short name for something that can change. It gives away no code and no id."""
    return hashlib.blake2s(repr(about).encode(), digest_size=6).hexdigest()


class Listener:
    """One request that is waiting."""

    def __init__(self, tab: str | None) -> None:
        self.tab = tab
        self.has_saved = False
        """Whether its own tab has saved something meanwhile, which did not wake it."""
        self._woken = Event()

    def wait(self, seconds: float) -> bool:
        """Whether there is news within that time, or has been since the last wait."""
        is_woken = self._woken.wait(max(seconds, 0))
        self._woken.clear()
        return is_woken

    def hear(self, by: str | None = None) -> None:
        """Take news from one author."""
        if by and by == self.tab:
            self.has_saved = True
        else:
            self._woken.set()


class News:
    """One process's listeners. `read` runs a query."""

    def __init__(self, read: Callable[[Executable, Mapping[str, object]], Sequence[Any]]) -> None:
        self._read = read
        self._lock = Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._thread: Thread | None = None
        self._watch: str | None = None
        """While this process is asking for rows, a mark by which it knows its own."""

    @contextmanager
    def listening(self, topics: Collection[str], tab: str | None) -> Iterator[Listener]:
        """Begin to listen before reading what may change, or a save in between would be missed."""
        listener = Listener(tab)
        with self._lock:
            for each in topics:
                self._listeners.setdefault(each, set()).add(listener)
            if topics and self._watch is None:
                self._watch = secrets.token_hex(4)
                self._thread = Thread(target=self._hear_others, args=[self._watch], daemon=True)
                self._thread.start()
        try:
            yield listener
        finally:
            with self._lock:
                for each in set(topics):
                    self._listeners[each].remove(listener)
                    if not self._listeners[each]:
                        del self._listeners[each]

    def write(self, connection: Connection, topics: Collection[str]) -> None:
        """Add a row, as the last step of a transaction. `tell` must follow its commit."""
        row = {"topics": " ".join(topics), "author": author.get(), "process": self._watch}
        number = cast(Any, connection.execute(_INSERT, row).inserted_primary_key).id
        if number % _ROWS_KEPT == 0:
            connection.execute(_DELETE_OLD, {"before": number - _ROWS_KEPT})

    def tell(self, topics: Collection[str], by: str | None) -> None:
        """Wake this process's listeners to any of these topics."""
        with self._lock:
            for each in topics:
                for listener in self._listeners.get(each, ()):
                    listener.hear(by)

    def wake_all(self) -> None:
        """Have every listener look again."""
        self.tell(list(self._listeners), by=None)

    def close(self) -> None:
        """Stop asking for rows, until there is a new listener."""
        self._watch = None
        if self._thread:
            self._thread.join()

    def _hear_others(self, watch: str) -> None:
        place, needed_at = _Bookmark(), time.monotonic()
        while self._watch == watch:
            pause = _ASK_EVERY
            try:
                for row in place.new_rows(self._read):
                    if row.process != watch:
                        self.tell(row.topics.split(), row.author)
            except Unavailable:  # whoever presses anything is told, and that is logged
                pause = _ASK_DURING_AN_OUTAGE
            except Exception:
                _log.exception("Cannot read the news from other processes")
                pause = _ASK_DURING_AN_OUTAGE
            time.sleep(pause)
            with self._lock:
                if self._listeners:
                    needed_at = time.monotonic()
                elif time.monotonic() - needed_at > _LINGER and self._watch == watch:
                    self._watch = None


class _Bookmark:
    """How far through the rows a process has read.

    PostgreSQL numbers a row before its commit, so a lower number can appear after a higher one.
    A number that is skipped is therefore looked for again, until its transaction must have failed.
    """

    def __init__(self) -> None:
        self._highest: int | None = None
        self._skipped: dict[int, float] = {}

    def new_rows(self, read: Callable[..., Sequence[Any]]) -> list[Any]:
        if self._highest is None:
            rows = read(_LATEST, {})[::-1]
            self._highest = rows[0].id - 1 if rows else 0
        else:
            rows = read(_AFTER, {"after": min(self._skipped, default=self._highest + 1) - 1})
        now, new = time.monotonic(), []
        for row in rows:
            if row.id > self._highest:
                missing = range(self._highest + 1, row.id)[-_ROWS_AT_FIRST:]
                self._skipped |= dict.fromkeys(missing, now + _LONGEST_COMMIT)
                self._highest = row.id
                new.append(row)
            elif self._skipped.pop(row.id, None):
                new.append(row)
        self._skipped = {number: until for number, until in self._skipped.items() if until > now}
        return new
