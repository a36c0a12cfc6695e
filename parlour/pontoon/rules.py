"""The rules of Pontoon.

Two players take turns to take a square from a grid of values. Each value is added to one shared
total, and whoever takes that over the limit loses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from random import Random

from parlour.errors import Illegal, Malformed
from parlour.game import Event, Outcome, require_turn
from parlour.luck import LUCK
from parlour.messages import _

SIDE = 5
SQUARES = range(SIDE * SIDE)
VALUES = range(1, 6)
"""What a square can hold under the usual rules."""
LIMIT = 21
"""The highest safe total under the usual rules."""

LIMITS = range(5, 51)
HIGHEST_VALUES = range(2, 10)
DEALS = ("random", "even")
_LIMIT_PER_HIGHEST = 12  # with a higher limit, too many grids would not add up to more than it


@dataclass(frozen=True)
class Pontoon:
    """The house rules: the highest safe total, the highest value, and how the grid is dealt.

    `deal` is "random" (each square gets its own value) or "even" (the values 1, 2, 3 and so on
    repeat over the squares, which are then shuffled).
    """

    limit: int = LIMIT
    highest: int = VALUES[-1]
    deal: str = "random"

    def __post_init__(self) -> None:
        if not isinstance(self.limit, int) or self.limit not in LIMITS:
            raise Malformed(f"The limit must be a whole number from {LIMITS[0]} to {LIMITS[-1]}.")
        if not isinstance(self.highest, int) or self.highest not in HIGHEST_VALUES:
            raise Malformed("The highest value must be a whole number from 2 to 9.")
        if self.deal not in DEALS:
            raise Malformed("The deal must be random or even.")
        if self.limit > (most := _LIMIT_PER_HIGHEST * self.highest):
            raise Malformed(
                _(
                    "With numbers from 1 to {highest}, the limit can be at most {most}.",
                    highest=self.highest,
                    most=most,
                )
            )

    @property
    def values(self) -> range:
        """What a square can hold."""
        return range(1, self.highest + 1)

    @property
    def even_grid(self) -> tuple[int, ...]:
        """The values of an even deal, before they are shuffled."""
        return tuple(square % self.highest + 1 for square in SQUARES)

    def start(
        self, seats: int = 2, rng: Random = LUCK, order: Sequence[int] | None = None
    ) -> "PontoonGame":
        """Deal the grid, and draw the first player."""
        values = self._deal(rng)
        return self._begin(seats, values, order[0] if order else rng.randrange(2))

    def replay(self, seats: int, log: Sequence[Event]) -> "PontoonGame":
        """Rebuild a game from its log, checking every entry."""
        match log[:2]:
            case [("grid", values), ("first", (first,))]:
                return reduce(PontoonGame.after, log[2:], self._begin(seats, values, first))
        raise Malformed("A log begins with the grid and the first player.")

    def _deal(self, rng: Random) -> tuple[int, ...]:
        if self.deal == "even":
            return tuple(rng.sample(self.even_grid, len(SQUARES)))
        while True:
            values = tuple(rng.choice(self.values) for _square in SQUARES)
            if sum(values) > self.limit:  # or else nobody could lose
                return values

    def _begin(self, seats: int, values: tuple[int, ...], first: int) -> "PontoonGame":
        if seats != 2 or first not in (0, 1):
            raise Malformed("Pontoon is for two players.")
        if len(values) != len(SQUARES) or not set(values).issubset(self.values):
            raise Malformed(f"A grid has 25 values from 1 to {self.highest}.")
        if sum(values) <= self.limit:
            raise Malformed(f"A grid's values add up to more than {self.limit}.")
        return PontoonGame(values, first, rules=self)


USUAL = Pontoon()


@dataclass(frozen=True)
class Take:
    """The move: take a square. They are numbered from 0, by row."""

    square: int


@dataclass(frozen=True)
class PontoonGame:
    """A grid, who began, and the squares taken so far, in order."""

    values: tuple[int, ...]
    first: int
    taken: tuple[int, ...] = ()
    total: int = 0
    rules: Pontoon = USUAL

    def __str__(self) -> str:
        cells = ["." if square in self.taken else str(self.values[square]) for square in SQUARES]
        rows = [" ".join(cells[start : start + SIDE]) for start in SQUARES[::SIDE]]
        state = f"Seat {self.winners[0]} wins." if self.winners else f"Seat {self.turn} to move."
        return "\n".join([*rows, f"Total {self.total}. {state}"])

    @property
    def log(self) -> tuple[Event, ...]:
        """The grid, the first player and each square taken."""
        opening = Event("grid", self.values), Event("first", (self.first,))
        return *opening, *[Event("take", (square,)) for square in self.taken]

    @property
    def movers(self) -> Sequence[int | None]:
        """For each entry of `log`, the seat that made it. The two opening entries have None."""
        return [None, None, *map(self.mover, range(len(self.taken)))]

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the total is over the limit."""
        return None if self.total > self.rules.limit else self.mover(len(self.taken))

    @property
    def winners(self) -> tuple[int, ...]:
        """The player who did not go over."""
        return (self.mover(len(self.taken)),) if self.total > self.rules.limit else ()

    @property
    def to_move(self) -> frozenset[int]:
        """The seat whose turn it is, if any."""
        return frozenset(() if self.turn is None else [self.turn])

    @property
    def outcome(self) -> Outcome | None:
        """Who won, once the total is over the limit. Pontoon has no scores."""
        return Outcome(self.winners, {}, "went over") if self.winners else None

    @property
    def owners(self) -> dict[int, int]:
        """The seat that took each taken square."""
        return {square: self.mover(move) for move, square in enumerate(self.taken)}

    @property
    def free(self) -> list[int]:
        """The squares that nobody has taken."""
        return [square for square in SQUARES if square not in self.taken]

    @property
    def safe(self) -> list[int]:
        """The free squares that keep the total within the limit."""
        room = self.rules.limit - self.total
        return [square for square in self.free if self.values[square] <= room]

    def mover(self, move: int) -> int:
        """The seat that makes a move, with moves counted from 0."""
        return (self.first + move) % 2

    def legal_moves(self, seat: int | None = None) -> list[Take]:
        """Any free square may be taken."""
        may_move = self.turn is not None and seat in (None, self.turn)
        return [Take(square) for square in self.free] if may_move else []

    def apply(self, move: Take, rng: Random = LUCK, seat: int | None = None) -> "PontoonGame":
        """Make a move. Nothing in it is left to chance."""
        require_turn(self, seat)
        if not isinstance(move, Take):
            raise Illegal(_("That is not a move in this game."))
        return self.take(move.square)

    def after(self, event: Event) -> "PontoonGame":
        """Follow one entry of a log."""
        match event:
            case "take", (square,):
                return self.take(square)
        raise Malformed("A move in Pontoon takes one square.")

    def take(self, square: int) -> "PontoonGame":
        """Take a free square. Going over is legal, and loses."""
        if square not in SQUARES:
            raise Malformed(_("There is no such square."))
        require_turn(self, None)
        if square in self.taken:
            raise Illegal(_("That square is already taken."))
        total = self.total + self.values[square]
        return PontoonGame(self.values, self.first, (*self.taken, square), total, self.rules)
