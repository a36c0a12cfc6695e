"""Choices that look random, but that a seed fixes on every machine and in every Python.

Puzzles are made with these, so that everyone gets the same ones on the same day.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """Stands in for `random.Random`, whose choices from a seed may change between versions."""

    def __init__(self, seed: str) -> None:
        digests = (sha256(f"{seed} {nth}".encode()).digest() for nth in count())
        self._numbers = (
            int.from_bytes(digest[at : at + 4]) for digest in digests for at in range(0, 32, 4)
        )

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[next(self._numbers) % len(items)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in any order."""
        return sorted(items, key=lambda _: next(self._numbers))
