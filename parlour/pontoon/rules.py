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
LIMIT = 21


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
        return None if self.total > LIMIT else self.mover(len(self.taken))

    @property
    def winners(self) -> tuple[int, ...]:
        """The player who did not go over."""
        return (self.mover(len(self.taken)),) if self.total > LIMIT else ()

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
        return [square for square in self.free if self.total + self.values[square] <= LIMIT]

    def mover(self, move: int) -> int:
        """The seat that makes a move, with moves counted from 0."""
        return (self.first + move) % 2

    def board(self, seat: int) -> "PontoonGame":
        """Both seats play on the one grid."""
        return self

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
        return PontoonGame(self.values, self.first, (*self.taken, square), total)


@dataclass(frozen=True)
class Pontoon:
    """Pontoon has no house rules, so all this does is begin games and rebuild them."""

    def start(
        self, seats: int = 2, rng: Random = LUCK, order: Sequence[int] | None = None
    ) -> PontoonGame:
        """Give each square its own random value, and draw the first player."""
        values = tuple(rng.choice(VALUES) for _square in SQUARES)
        return _begin(seats, values, order[0] if order else rng.randrange(2))

    def replay(self, seats: int, log: Sequence[Event]) -> PontoonGame:
        """Rebuild a game from its log, checking every entry."""
        match log[:2]:
            case [("grid", values), ("first", (first,))]:
                return reduce(PontoonGame.after, log[2:], _begin(seats, values, first))
        raise Malformed("A log begins with the grid and the first player.")


def _begin(seats: int, values: tuple[int, ...], first: int) -> PontoonGame:
    if seats != 2 or first not in (0, 1):
        raise Malformed("Pontoon is for two players.")
    if len(values) != len(SQUARES) or not set(values).issubset(VALUES):
        raise Malformed("A grid has 25 values from 1 to 5.")
    return PontoonGame(values, first)
