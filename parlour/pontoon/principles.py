"""What each good habit in Pontoon is worth, against the computer that takes any safe square."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from parlour.pontoon.puzzles import Position
from parlour.pontoon.rules import LIMIT, SQUARES, VALUES

Habit = Callable[[Position], Sequence[int]]
"""Gives the values that it likes. If it likes none, any safe square will do."""

EVEN_GRID = Position(tuple(sorted(list(VALUES) * (len(SQUARES) // len(VALUES)))), 0)


def careless(_position: Position) -> Sequence[int]:
    """Likes nothing."""
    return ()


def finishing(position: Position) -> Sequence[int]:
    """Makes the limit when it can."""
    return [LIMIT - position.total]


def climbing(position: Position) -> Sequence[int]:
    """Makes the ladder's next rung when it can."""
    return [position.step]


def chance_to_win(habit: Habit) -> float:
    """Exactly, on a grid with as many of each value, and with the first player drawn."""

    @cache
    def chance(position: Position, is_ours: bool) -> float:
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
    """Over every grid, the chance that the ladder's first step wins, and that any move does."""
    # More squares of a value than can be taken make no difference, so this covers all grids.
    most = [LIMIT // value for value in VALUES]
    lost = np.zeros([count + 1 for count in most], np.bool_)
    can_win = [lost]  # by the room left, then by how many squares of each value are free
    for room in range(1, LIMIT + 1):
        wins_with = [
            _taking(axis, can_win[room - value]) if value <= room else lost
            for axis, value in enumerate(VALUES)
        ]
        can_win.append(np.logical_or.reduce(wins_with))

    by_step = by_any = 0
    for grid in combinations_with_replacement(VALUES, len(SQUARES)):
        counts = [grid.count(value) for value in VALUES]
        ways, at = (
            factorial(len(grid)) // prod(map(factorial, counts)),
            tuple(map(min, counts, most)),
        )
        by_step += ways * bool(wins_with[VALUES.index(EVEN_GRID.step)][at])
        by_any += ways * bool(can_win[LIMIT][at])
    grids = len(VALUES) ** len(SQUARES)
    return by_step / grids, by_any / grids


def _taking(axis: int, reply_wins: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Where taking one value wins: there is one, and with one fewer the reply has no win."""
    wins = np.roll(~reply_wins, 1, axis)
    np.moveaxis(wins, axis, 0)[0] = False
    return wins
