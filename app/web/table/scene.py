"""What the board asks of a scene."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.table.kind import Pending
from parlour.messages import Text, listing

YOU = "You"
CROWD = 10
"""More players than this are a class, and not a family."""


def say(name: str, about_them: str, to_you: str, **facts: object) -> str:
    """Choose the sentence that suits a name, and fill in `{name}` and the facts."""
    return (to_you if name == YOU else about_them).format(name=name, **facts)


class Hint(NamedTuple):
    """The best move in a sentence, and the squares or boxes to mark."""

    sentence: Text | str
    marked: tuple[int, ...] = ()


class Interlude(NamedTuple):
    """A turn that has ended, and stays on show until the next begins: whose, and how it went."""

    place: int
    headline: str


class Viewpoint(NamedTuple):
    """Where a game is seen from."""

    place: int | None
    """Whose board to draw, where each has their own. With none, all are drawn."""
    pending: Mapping[int, Pending]
    named: frozenset[int]
    """The places that may be shown by name with their scores."""
    own: Sequence[int] = ()
    sees_all: bool = True
    """Whether the others' boards may be shown without their names."""
    in_review: bool = False


class Scene(ABC):
    """A position in words. The defaults describe a board with no game on it."""

    names: Sequence[str] = ()
    winners: Sequence[int] = ()
    order: Sequence[int] = ()
    """The places, as the scoreboard lists them."""
    looking_back = False
    """Whether this is a step of a review, where nobody is about to play."""
    house_rules = ""
    """Any that are in use, in a few words."""
    scored = False
    """Whether players get scores, in an order of play."""
    is_triumph = False
    """Whether the game ended in the best way that it can."""
    heading = ""
    """The headline while the game goes on, if it is nobody's turn here."""
    is_wall = False
    """Whether it shows everyone's board at once, as on a projector."""
    nudge = ""
    """What to tell a player who has just answered wrongly."""
    interlude: Interlude | None = None
    sound = "clack"
    """What the last entry of the log sounds like: see static/comforts.js."""
    pause = 500
    """Milliseconds that a computer's move is left on show before the next."""

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each place that has one."""
        return {}

    @abstractmethod
    def prompt(self, my_turn: bool) -> str:
        """What is to be done now."""

    def story(self, entries: int, aloud: bool = False) -> str:
        """The last entries of the log, a sentence each. `aloud` is for those who cannot see."""
        return ""

    def result(self) -> str:
        """Who won."""
        winners = [self.names[place] for place in self.winners]
        if len(winners) > 3:
            return f"{len(winners)} players share the win!"
        if len(winners) > 1:
            return f"{listing(winners)} win!"
        return say(winners[0], "{name} wins!", "You win!")

    def hint(self) -> Hint | None:
        """The best move, and why."""
        return None
