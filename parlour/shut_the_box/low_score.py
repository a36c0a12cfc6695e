"""The lowest expected score from each position.

Perfect aims at this when it plays alone, and uses it to choose between equal chances to win.
"""

from typing import NamedTuple

import numpy as np

from parlour.shut_the_box.positions import (
    ONE_DIE,
    TWO_DICE,
    Flags,
    Floats,
    Integers,
    Positions,
)

PRECISION = 1e12
"""Values are equal if they round to the same whole number when multiplied by this."""


class LowScore(NamedTuple):
    """Best play for a low score. Each array is indexed by position, ended ones included."""

    expected: Floats
    """The mean final score."""
    one_die: Flags
    """Where one die does better than two."""

    @property
    def worst_first(self) -> Integers:
        """The positions, worst expected score first. Of equals, higher boxes shut is better."""
        return np.lexsort((-np.arange(len(self.expected)), -np.rint(self.expected * PRECISION)))


def solve_low_score(table: Positions) -> LowScore:
    """Work from few open boxes to many, so that all that a move leads to is already known."""
    expected = np.tile(table.scores[table.rank], 2).astype(float)
    one_die = np.zeros(len(expected), np.bool_)
    for layer in table.layers:
        after_roll = expected.take(table.moves[layer]).min(axis=-1)
        one = np.where(table.may_roll_one[layer], (after_roll * ONE_DIE).sum(axis=-1), np.inf)
        two = np.where(table.may_roll_two[layer], (after_roll * TWO_DICE).sum(axis=-1), np.inf)
        one_die[layer] = np.rint(one * PRECISION) < np.rint(two * PRECISION)
        expected[layer] = np.minimum(one, two)
    return LowScore(expected, one_die)
