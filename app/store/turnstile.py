"""Keeping a stuck database from holding every thread of a worker."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

from app.errors import Unavailable

_STUCK_AFTER = 1.5  # seconds


class Turnstile:
    """Lets so many through at a time. The rest queue, but only while the queue moves."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._moved_at = 0.0
        self._freed = Condition()

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place, or raise `Unavailable` if those who hold them are stuck."""
        with self._freed:
            while not self._free:
                patience = self._moved_at + _STUCK_AFTER - time.monotonic()
                if patience <= 0:
                    raise Unavailable("earlier requests are still waiting for it")
                self._freed.wait(patience)
            self._free -= 1
            self._moved_at = time.monotonic()
        try:
            yield
        finally:
            with self._freed:
                self._free += 1
                self._freed.notify()
