"""What the board asks of a scene."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.text import listing


class Hint(NamedTuple):
    """The best move in a sentence, and the squares or boxes to mark."""

    sentence: str
    marked: tuple[int, ...] = ()


class Scene(ABC):
    """A position in words. The defaults describe a board with no game on it."""

    names: Sequence[str] = ()
    winners: Sequence[int] = ()
    order: Sequence[int] = ()
    """The seats, as the scoreboard lists them."""
    looking_back = False
    """Whether this is a step of a review, where nobody is about to play."""
    house_rules = ""
    """Any that are in use, in a few words."""
    scored = False
    """Whether players get scores, in an order of play."""
    is_triumph = False
    """Whether the game ended in the best way that it can."""
    pause = 800
    """Milliseconds that a computer's move is left on show before the next."""

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each seat that has one."""
        return {}

    @abstractmethod
    def prompt(self, my_turn: bool) -> str:
        """What is to be done now."""

    def story(self, entries: int) -> str:
        """The last entries of the log, a sentence each."""
        return ""

    def result(self) -> str:
        """Who won."""
        if len(self.winners) > 3:
            return f"{len(self.winners)} players share the win!"
        names = listing(self.names[seat] for seat in self.winners)
        return f"{names} {'wins' if len(self.winners) == 1 else 'win'}!"

    def hint(self) -> Hint | None:
        """The best move, and why."""
        return None
