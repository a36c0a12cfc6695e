"""A position in Pontoon, without the grid: where the squares lie never matters.

The "ladder" is the totals to aim for, usually 3, 9, 15 and 21, each of which is a "rung". Whatever
the other player adds to one rung, you can make the next, unless the value you need has run out.
"""

from dataclasses import replace
from typing import NamedTuple

from parlour.pontoon.rules import SQUARES, USUAL, Pontoon, PontoonGame
from parlour.pontoon.solver import winning_values


class GridPosition(NamedTuple):
    """All that matters to the player to move: the free values, in order, and the total."""

    free: tuple[int, ...]
    total: int
    rules: Pontoon = USUAL

    @classmethod
    def of(cls, game: PontoonGame) -> "GridPosition":
        """Where a game stands. How its grid was dealt no longer matters, so is left out."""
        free = sorted(game.values[square] for square in game.free)
        return cls(tuple(free), game.total, replace(game.rules, deal=USUAL.deal))

    @classmethod
    def even_start(cls, rules: Pontoon) -> "GridPosition":
        """The position before the first move on an even deal."""
        return cls(tuple(sorted(rules.even_grid)), 0, rules)

    @property
    def values(self) -> list[int]:
        """The different values that can be taken."""
        return sorted(set(self.free))

    @property
    def safe(self) -> list[int]:
        """The values that keep the total within the limit."""
        return [value for value in self.values if self.total + value <= self.rules.limit]

    @property
    def winning(self) -> tuple[int, ...]:
        """The values that win against any defence."""
        return winning_values(self.free, self.total, self.rules.limit)

    @property
    def stride(self) -> int:
        """What two moves can always be made to add up to, while no value has run out."""
        return self.rules.highest + 1

    @property
    def step(self) -> int:
        """The value that reaches the ladder's next rung, free or not. On a rung it is 0."""
        return (self.rules.limit - self.total) % self.stride

    @property
    def rungs(self) -> tuple[int, ...]:
        """The rungs above the total, up to the limit."""
        lowest = self.total + (self.step or self.stride)
        return tuple(range(lowest, self.rules.limit + 1, self.stride))

    @property
    def can_arise(self) -> bool:
        """Whether the squares that are gone could add up to the total, on a grid that is dealt."""
        taken = len(SQUARES) - len(self.free)
        can_be_lost = self.total + sum(self.free) > self.rules.limit
        return can_be_lost and taken <= self.total <= taken * self.rules.highest

    def after(self, value: int) -> "GridPosition":
        """The other player's position, once a value is taken."""
        at = self.free.index(value)
        return GridPosition(self.free[:at] + self.free[at + 1 :], self.total + value, self.rules)

    def makes_sure_of(self, total: int) -> bool:
        """Whether, whatever is taken here, the other player can make that total and win."""
        replies = (self.after(value) for value in self.safe)
        return all(total - reply.total in reply.winning for reply in replies)
