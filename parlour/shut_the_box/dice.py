"""Dice, their odds, and a test of their fairness."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random

from parlour.luck import LUCK

FACES = range(1, 7)


class Die(ABC):
    """A fair die whose faces run from 1 to `sides`."""

    def __init__(self, sides: int) -> None:
        if not 1 <= sides <= 255:
            raise ValueError("A die has 1 to 255 sides.")
        self.sides = sides
        self._face_of_byte = bytes(byte % sides + 1 for byte in range(256))
        # 256 may not divide by the sides. The spare bytes would favour low faces, so are dropped.
        self._unfair_bytes = bytes(range(256 - 256 % sides, 256))

    def roll(self, rng: Random = LUCK) -> int:
        """Roll once."""
        return self.roll_many(1, rng)[0]

    def roll_many(self, times: int, rng: Random = LUCK) -> Sequence[int]:
        """Roll many times. Games roll through this too, so `parlour dice` tests their real dice."""
        faces = b""
        while len(faces) < times:
            drawn = rng.randbytes(times - len(faces))
            faces += drawn.translate(self._face_of_byte, self._unfair_bytes)
        return faces

    @abstractmethod
    def display(self, face: int) -> str:
        """Draw a face as lines of text, with "o" for a pip."""


class SixSidedDie(Die):
    """The ordinary die."""

    _PIPS = (
        "   \n o \n   ",
        "  o\n   \no  ",
        "  o\n o \no  ",
        "o o\n   \no o",
        "o o\n o \no o",
        "o o\no o\no o",
    )

    def __init__(self) -> None:
        super().__init__(len(FACES))

    def display(self, face: int) -> str:
        """Draw a face as three lines of three characters."""
        return self._PIPS[FACES.index(face)]


DIE = SixSidedDie()


@cache
def chances(dice: int) -> dict[int, float]:
    """The chance of each total when rolling that many dice."""
    ways = Counter(map(sum, product(FACES, repeat=dice)))
    return {total: count / ways.total() for total, count in ways.items()}


def fairness(counts: Sequence[int]) -> tuple[float, float]:
    """Pearson's chi-squared for six faces, and how often a fair die is at least that uneven."""
    expected = sum(counts) / len(FACES)
    x = sum((count - expected) ** 2 / expected for count in counts)
    # With five degrees of freedom the tail of the distribution has this closed form.
    tail = math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
    return x, tail
