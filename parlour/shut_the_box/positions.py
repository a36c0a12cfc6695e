"""The rules as NumPy tables, for the solver and the simulator.

Words that the solver and the simulator use throughout:

- A position is a set of open boxes, numbered by its bits: box 1 is bit 0. Adding `size` to that
  number gives the "ended" position: the same boxes, once the turn is over.
- A score's rank is its index in the sorted list of possible scores. Arrays are indexed by rank,
  because a score itself can be as high as 123,456,789.
- A layer is all the positions with the same number of open boxes.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.rules import TOTALS, ShutTheBox, combinations

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

# [total - 1]: the chance of rolling that total.
ONE_DIE, TWO_DICE = (np.array([chances(n).get(total, 0.0) for total in TOTALS]) for n in (1, 2))


def position_of(boxes: Iterable[int]) -> int:
    """The number of the position in which these boxes are open."""
    return sum(1 << (box - 1) for box in boxes)


class Positions:
    """Every position under one set of house rules, and where each roll can lead."""

    def __init__(self, rules: ShutTheBox) -> None:
        self.rules = rules
        self.open: list[frozenset[int]] = [frozenset()]
        for box in range(1, rules.boxes + 1):
            self.open += [boxes | {box} for boxes in self.open]
        self.size = len(self.open)
        self.start = self.size - 1
        # scores[rank] is a score, and rank[position] is the rank of that position's score.
        self.scores, self.rank = np.unique(list(map(rules.score, self.open)), return_inverse=True)

        allowed = [rules.dice_allowed(boxes) for boxes in self.open]
        self.may_roll_one: Flags = np.array([1 in dice for dice in allowed])
        self.may_roll_two: Flags = np.array([2 in dice for dice in allowed])

        numbers = np.arange(self.size)
        # A move only ever shuts boxes, so it leads from one layer into an earlier one.
        self.layers = [numbers[np.bitwise_count(numbers) == n] for n in range(1, rules.boxes + 1)]

        # moves[position, total - 1, :choices[position, total - 1]] are the positions that a roll
        # can lead to, highest boxes first. A roll that nothing makes has one: the end of the turn.
        # The rest of each row is padded with the end of the turn too. That does no harm when
        # looking for the best move, since shutting boxes is always better than stopping.
        ways = [combinations(rules.all_boxes, total) for total in TOTALS]
        self.moves = np.empty((self.size, len(TOTALS), max(map(len, ways))), np.uint16)
        self.moves[...] = (numbers + self.size)[:, None, None]
        found = np.zeros((self.size, len(TOTALS)), np.intp)
        for roll, candidates in enumerate(ways):
            for shut in map(position_of, candidates):
                legal = numbers[numbers & shut == shut]
                self.moves[legal, roll, found[legal, roll]] = legal ^ shut
                found[legal, roll] += 1
        self.choices: Integers = np.maximum(found, 1)


@cache  # there are few sets of house rules, so this stays small
def positions_for(rules: ShutTheBox) -> Positions:
    """The tables for a set of house rules."""
    return Positions(rules)
