"""What each good habit in Pontoon is worth, against the computer that takes any safe square."""

from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean

from app.games.draws import Draws
from app.games.pontoon.puzzles import Position
from app.games.pontoon.rules import LIMIT, SQUARES, VALUES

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


def openings(grids: int) -> tuple[float, float]:
    """The share of some random grids that the ladder's first step wins, and that any move does."""
    draws = Draws("openings")
    dealt = [Position(tuple(draws.choice(VALUES) for _ in SQUARES), 0) for _ in range(grids)]
    winning = [position.winning for position in dealt]
    return fmean(EVEN_GRID.step in values for values in winning), fmean(map(bool, winning))
