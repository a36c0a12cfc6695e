"""Pontoon puzzles: positions in which just one value wins.

They teach the "ladder": the totals 3, 9, 15 and 21, each of which is a "rung". Whatever the other
player adds to one rung, from 1 to 5, you can make the next, unless the value you need has run out.
"""

from typing import NamedTuple

from parlour.draws import Draws
from parlour.pontoon.rules import LIMIT, SQUARES, VALUES
from parlour.pontoon.solver import winning_values

STRIDE = VALUES[0] + VALUES[-1]
"""What two moves can always be made to add up to, while no value has run out."""

LADDER = range(LIMIT % STRIDE, LIMIT + 1, STRIDE)
"""The totals to aim for."""

# The totals at which each level's puzzles are set. In levels 1 to 3 the answer is the next rung,
# ever further from the end. In levels 4 and 5 a value is scarce, and the ladder misleads.
_TOTALS = {1: range(16, 20), 2: range(10, 15), 3: range(4, 9), 4: (9, 15), 5: range(10, 15)}


class Position(NamedTuple):
    """All that matters to the player to move: the free values, in order, and the total."""

    free: tuple[int, ...]
    total: int

    @property
    def values(self) -> list[int]:
        """The different values that can be taken."""
        return sorted(set(self.free))

    @property
    def safe(self) -> list[int]:
        """The values that keep the total within the limit."""
        return [value for value in self.values if self.total + value <= LIMIT]

    @property
    def winning(self) -> tuple[int, ...]:
        """The values that win against any defence."""
        return winning_values(self.free, self.total)

    @property
    def step(self) -> int:
        """The value that reaches the ladder's next rung, free or not. On a rung it is 0."""
        return (LIMIT - self.total) % STRIDE

    @property
    def can_arise(self) -> bool:
        """Whether the squares that are gone could add up to the total."""
        taken = len(SQUARES) - len(self.free)
        return taken * VALUES[0] <= self.total <= taken * VALUES[-1]

    def after(self, value: int) -> "Position":
        """The other player's position, once a value is taken."""
        at = self.free.index(value)
        return Position(self.free[:at] + self.free[at + 1 :], self.total + value)

    def makes_sure_of(self, total: int) -> bool:
        """Whether, whatever is taken here, the other player can make that total and win."""
        replies = (self.after(value) for value in self.safe)
        return all(total - reply.total in reply.winning for reply in replies)


def make(level: int, draws: Draws) -> Position:
    """Deal positions until one suits a level from 1 to 5."""
    while True:
        total = draws.choice(_TOTALS[level])
        position = _deal(total, with_a_shortage=level > 3, draws=draws)
        if _suits(level, position):
            return position


def _deal(total: int, with_a_shortage: bool, draws: Draws) -> Position:
    """A position at that total. With a shortage, one value has at most one square left."""
    taken: list[int] = []
    while room := total - sum(taken):
        taken.append(draws.choice(VALUES[:room]))
    free, plentiful = [], list(VALUES)
    if with_a_shortage:
        plentiful.remove(scarce := draws.choice(VALUES))
        free = [scarce] * draws.choice((0, 1, 1))
    free += [draws.choice(plentiful) for _ in range(len(SQUARES) - len(taken) - len(free))]
    return Position(tuple(sorted(free)), total)


def _suits(level: int, position: Position) -> bool:
    if len(position.winning) != 1 or len(position.safe) < 2:
        return False
    (best,) = position.winning
    left = position.after(best)
    if level <= 3:
        return best == position.step and left.makes_sure_of(left.total + STRIDE)
    # The win must have a reason that can be seen: the value that the other player needs is gone.
    if not left.step or left.step in left.free:
        return False
    return level == 4 or position.step in position.free
