"""What all games have in common, so that one piece of code can play, store or replay any of them.

A game is a value that never changes: a move returns a new one. It keeps a log of everything that
happened, dice included, from which it can be rebuilt. A seat is a player's number, from 0.
"""

from abc import ABC
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from parlour.errors import Illegal
from parlour.luck import LUCK
from parlour.messages import _


class Event(NamedTuple):
    """One entry in a game's log, such as `Event("roll", (3, 4))` or `Event("take", (12,))`."""

    kind: str
    numbers: tuple[int, ...]


class Outcome(NamedTuple):
    """How a game ended."""

    winners: tuple[int, ...]
    scores: Mapping[int, int]
    """The score of each seat that has one."""
    reason: str
    cut_short: tuple[int, ...] = ()
    """The seats that had not finished when the game was stopped."""


class Game(Protocol):
    """A game at one moment. A `seat` argument may be left out while only one seat can move."""

    @property
    def log(self) -> tuple[Event, ...]:
        """Everything that led here."""

    @property
    def movers(self) -> Sequence[int | None]:
        """For each entry of `log`, the seat that made it. The opening entries have None."""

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


class Rules(Protocol):
    """A dataclass of a game's options, such as `ShutTheBox(boxes=12)`, which starts its games."""

    def start(self, seats: int, rng: Random, order: Sequence[int] | None = None) -> Game:
        """Begin a game. `order` lists the seats that play, first to last, or else is drawn."""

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
        raise Illegal(_("This game is over."))
    if seat is not None and seat not in game.to_move:
        raise Illegal(_("It is not that seat's turn."))
