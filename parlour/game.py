"""The shape that every game has: who may move, which moves, what one does, and how it ended."""

from abc import ABC
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from parlour.errors import Illegal
from parlour.luck import LUCK


class Event(NamedTuple):
    """One entry in a game's log: a chance outcome or a player's choice."""

    kind: str
    numbers: tuple[int, ...]


class Outcome(NamedTuple):
    """How a game ended."""

    winners: tuple[int, ...]
    scores: Mapping[int, int]
    """For each seat that has one."""
    reason: str
    cut_short: tuple[int, ...] = ()
    """The seats whose play was ended for them."""


@dataclass(frozen=True)
class Arrive:
    """In a game played together, the move that gives a latecomer a board."""


@dataclass(frozen=True)
class Halt:
    """In a game played together, the move that ends a seat's play as it stands."""

    pending: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Withdraw:
    """In a game played together, the move that takes away a board which should not be there."""


class Game(Protocol):
    """An immutable position. Seats count from 0, and may be left out while only one can move."""

    @property
    def log(self) -> tuple[Event, ...]:
        """Everything that led here."""

    @property
    def to_move(self) -> frozenset[int]:
        """The seats that may move. There are none once the game is over."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, once it has."""

    def legal_moves(self, seat: int | None = None) -> Sequence[Any]:
        """What a seat may do now."""

    def apply(self, move: Any, rng: Random, seat: int | None = None) -> Self:
        """The position after a seat's move. One that is not legal raises a `Refusal`."""

    def after(self, event: Event) -> Self:
        """The position one entry further along a log."""

    def board(self, seat: int) -> "Game":
        """The position that a seat plays on: this one, unless each seat has its own."""


class Rules(Protocol):
    """A way to play, as a dataclass of options: it begins games and rebuilds them."""

    def start(self, seats: int, rng: Random, order: Sequence[int] | None = None) -> Game:
        """Begin a game. A match gives the `order`, which leaves out any who are out."""

    def replay(self, seats: int, log: Sequence[Event]) -> Game:
        """Rebuild a game from its log, checking every entry."""


G = TypeVar("G", bound=Game)


class Player(ABC, Generic[G]):
    """A computer player. A subclass overrides `choose`, or else `play`."""

    name: str

    def choose(self, game: G, rng: Random) -> Any:
        """One of the legal moves of the seat whose turn it is."""
        raise NotImplementedError(f"{type(self).__name__} has no choose(self, game, rng).")

    def play(self, game: G, rng: Random = LUCK) -> G:
        """Make the move that it chooses."""
        return game.apply(self.choose(game, rng), rng)


def require_turn(game: Game, seat: int | None) -> None:
    """Refuse a move by a seat that may not make one."""
    if not game.to_move:
        raise Illegal("This game is over.")
    if seat is not None and seat not in game.to_move:
        raise Illegal("It is not that seat's turn.")
