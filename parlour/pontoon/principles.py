"""The figures beside the app's advice on Pontoon: how often each habit wins, by the usual rules.

The opponent is the Easy computer, which takes any safe square. `positions` explains the ladder.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from parlour.pontoon.positions import GridPosition
from parlour.pontoon.rules import LIMIT, SQUARES, USUAL, VALUES

Habit = Callable[[GridPosition], Sequence[int]]
"""A way to play: it gives the values to take. If none is free and safe, any safe one is taken."""

EVEN_GRID = GridPosition.even_start(USUAL)


def careless(_position: GridPosition) -> Sequence[int]:
    """Prefers no value to another."""
    return ()


def finishing(position: GridPosition) -> Sequence[int]:
    """Makes the limit when it can."""
    return [LIMIT - position.total]


def climbing(position: GridPosition) -> Sequence[int]:
    """Makes the ladder's next rung when it can."""
    return [position.step]


def chance_to_win(habit: Habit) -> float:
    """How often a habit wins, on a grid with five of each value, if either player may begin."""

    @cache
    def chance(position: GridPosition, is_ours: bool) -> float:
        squares = [value for value in position.free if position.total + value <= LIMIT]
        if not squares:
            return 0 if is_ours else 1
        liked = [value for value in squares if is_ours and value in habit(position)]
        then = {
            value: chance(position.after(value), not is_ours) for value in set(liked or squares)
        }
        return fmean(then[value] for value in liked or squares)

    return fmean(chance(EVEN_GRID, is_ours) for is_ours in (True, False))


def openings() -> tuple[float, float]:
    """On a random grid, the chance that opening on the ladder wins, and that any opening does."""
    # Solve every grid at once, in arrays with an axis for each value, indexed by how many squares
    # of it are free. Squares beyond the most that fit under the limit make no difference.
    most = [LIMIT // value for value in VALUES]
    lost = np.zeros([count + 1 for count in most], np.bool_)
    can_win = [lost]  # an array for each amount of room left under the limit
    for room in range(1, LIMIT + 1):
        wins_with = [
            _taking(axis, can_win[room - value]) if value <= room else lost
            for axis, value in enumerate(VALUES)
        ]
        can_win.append(np.logical_or.reduce(wins_with))

    by_step = by_any = 0
    for grid in combinations_with_replacement(VALUES, len(SQUARES)):
        counts = [grid.count(value) for value in VALUES]
        ways = factorial(len(grid)) // prod(map(factorial, counts))  # to arrange those values
        at = tuple(map(min, counts, most))
        by_step += ways * bool(wins_with[VALUES.index(EVEN_GRID.step)][at])
        by_any += ways * bool(can_win[LIMIT][at])
    grids = len(VALUES) ** len(SQUARES)
    return by_step / grids, by_any / grids


def _taking(axis: int, reply_wins: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Where taking this axis's value wins: one is free, and without it the opponent cannot win."""
    wins = np.roll(~reply_wins, 1, axis)
    np.moveaxis(wins, axis, 0)[0] = False
    return wins
