"""Pontoon puzzles: positions in which just one value wins. They teach the ladder in `positions`."""

from functools import reduce

from parlour.draws import Draws
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.rules import SQUARES, VALUES, PontoonGame

# The totals at which each level's puzzles are set. In levels 1 to 3 the answer is the next rung,
# ever further from the end. In levels 4 and 5 a value is scarce, and the ladder misleads.
_TOTALS = {1: range(16, 20), 2: range(10, 15), 3: range(4, 9), 4: (9, 15), 5: range(10, 15)}


def make(level: int, draws: Draws) -> GridPosition:
    """Deal positions until one suits a level from 1 to 5."""
    while True:
        total = draws.choice(_TOTALS[level])
        position = _deal(total, with_a_shortage=level > 3, draws=draws)
        if _suits(level, position):
            return position


def lay_out(position: GridPosition, draws: Draws) -> PontoonGame:
    """A game that has reached a position which can arise, with seat 0 to move."""
    gone = [1] * (len(SQUARES) - len(position.free))
    while sum(gone) < position.total:
        can_grow = [at for at, value in enumerate(gone) if value < position.rules.highest]
        gone[draws.choice(can_grow)] += 1
    squares = draws.shuffled(SQUARES)
    value_of = dict(zip(squares, [*gone, *position.free], strict=True))
    values = tuple(value_of[square] for square in SQUARES)
    start = PontoonGame(values, first=len(gone) % 2, rules=position.rules)
    return reduce(PontoonGame.take, squares[: len(gone)], start)


def _deal(total: int, with_a_shortage: bool, draws: Draws) -> GridPosition:
    """A position at that total. With a shortage, one value has at most one square left."""
    taken: list[int] = []
    while room := total - sum(taken):
        taken.append(draws.choice(VALUES[:room]))
    free, plentiful = [], list(VALUES)
    if with_a_shortage:
        plentiful.remove(scarce := draws.choice(VALUES))
        free = [scarce] * draws.choice((0, 1, 1))
    free += [draws.choice(plentiful) for _ in range(len(SQUARES) - len(taken) - len(free))]
    return GridPosition(tuple(sorted(free)), total)


def _suits(level: int, position: GridPosition) -> bool:
    if len(position.winning) != 1 or len(position.safe) < 2:
        return False
    (best,) = position.winning
    left = position.after(best)
    if level <= 3:
        return best == position.step and left.makes_sure_of(left.total + left.stride)
    # The win must have a reason that can be seen: the value that the other player needs is gone.
    if not left.step or left.step in left.free:
        return False
    return level == 4 or position.step in position.free
