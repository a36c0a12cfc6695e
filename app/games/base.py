"""The little that a table needs to know about any game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar


class Event(NamedTuple):
    """One entry in a game's log: a chance outcome or a player's choice."""

    kind: str
    numbers: tuple[int, ...]


class Game(Protocol):
    """An immutable position. Seats are counted from 0."""

    @property
    def log(self) -> tuple[Event, ...]:
        """Everything that led here."""

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the game is over."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, once the game is over."""


class Rules(Protocol):
    """A way to play: it begins games and rebuilds them."""

    def start(self, seats: int, rng: Random) -> Game:
        """Begin a game."""

    def replay(self, seats: int, log: Sequence[Event]) -> Game:
        """Rebuild a game from its log, checking every entry."""


G = TypeVar("G", bound=Game)


class Player(ABC, Generic[G]):
    """A computer player."""

    name: ClassVar[str]

    @abstractmethod
    def play(self, game: G, rng: Random) -> G:
        """Make the next move of the seat whose turn it is."""
