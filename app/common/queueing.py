"""A queue for requests that want the same scarce thing, such as the database's write lock.

They wait only while the queue keeps moving. If it is stuck, they are better told so at once.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition


class NoTurn(Exception):
    """The queue was full, or had stopped moving."""


class Queue:
    """Lets `places` threads in at a time, and makes the rest wait.

    The queue moves whenever a thread gets in. Once it has stood still for `patience` seconds, those
    who are waiting give up, and so does any newcomer, at once. `most_waiting` limits how many wait.
    """

    def __init__(self, places: int, patience: float, most_waiting: int | None = None) -> None:
        self._free_places = places
        self._patience = patience
        self._most_waiting = most_waiting
        self._waiting = 0
        self._moved_at = 0.0
        self._place_freed = Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold one of the places during the block, or raise `NoTurn` without entering it."""
        with self._place_freed:
            if not self._free_places:
                self._wait_for_a_place()
            self._free_places -= 1
            self._moved_at = time.monotonic()
        try:
            yield
        finally:
            with self._place_freed:
                self._free_places += 1
                self._place_freed.notify()

    def _wait_for_a_place(self) -> None:
        if self._waiting == self._most_waiting:
            raise NoTurn("too many are waiting")
        self._waiting += 1
        try:
            while not self._free_places:
                time_left = self._moved_at + self._patience - time.monotonic()
                if time_left <= 0:
                    raise NoTurn("the queue has stopped moving")
                self._place_freed.wait(time_left)
        finally:
            self._waiting -= 1
