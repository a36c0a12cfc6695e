"""A scene is one game's position, ready for that game's templates, and put into words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from app.tables.model.kind import Pending
from app.tables.views.naming import PlayerName, about
from parlour.game import Game
from parlour.messages import Message, Text, _, paragraph

CROWD = 10
"""More players than this are a class, and not a family."""

Leftovers = tuple[int | None, ...]
"""A row of numbered pieces, with None for each that has gone."""


class Showing(NamedTuple):
    """What a game is asked to make a scene of."""

    game: Game
    rules: Any
    names: Sequence[PlayerName]
    pending: Pending = frozenset()
    """What the player to move has picked."""
    order_was_drawn: bool = True
    """False in a match's later rounds, where the first player is simply the next in line."""
    looking_back: bool = False
    """Whether this is a step of a review, where nobody is about to play."""
    is_own_board: bool = False
    """Whether this is one player's board, in a round that everyone plays at once."""
    previous_board: Game | None = None
    """The board that someone else on this screen has just finished, in such a round."""
    called: frozenset[int] = frozenset()
    """At a table with other devices, this one's players, when one of them is to move."""


class Hint(NamedTuple):
    """The best move in words, and the squares or boxes to mark."""

    sentence: Text
    marked: tuple[int, ...] = ()


class EndedTurn(NamedTuple):
    """A turn that has just ended. It stays on show until the next player begins."""

    player: int
    headline: Message


class Scene(ABC):
    """The defaults describe a board with no game on it."""

    house_rules: Text | None = None
    """Any that are in use, in a few words."""
    order: Sequence[int] = ()
    """The players, as the scoreboard should list them."""
    is_triumph = False
    """Whether the game ended in the best way that it can, which earns more confetti."""
    praise: Message | None = None
    """What to say to a winner, in a game that is won by skill."""
    nudge: Text | None = None
    """What to tell a player who has just answered wrongly."""
    ended_turn: EndedTurn | None = None
    sound = "clack"
    """What the last entry of the log sounds like: see static/comforts.js."""
    pause = 500
    """Milliseconds that a computer's move is left on show before the next."""

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each player who has had their turn."""
        return {}

    @property
    def leftovers(self) -> Mapping[int, Leftovers]:
        """What each player who has had their turn was left with, to show at their seat."""
        return {}

    @abstractmethod
    def prompt(self, my_turn: bool) -> Text | None:
        """What is to be done now."""

    def story(self, entries: int, aloud: bool = False) -> Text:
        """The last entries of the log, a sentence each. `aloud` is for those who cannot see."""
        return paragraph()

    def result(self) -> Message | None:
        """The headline of a finished game, if there is more to say than who won."""
        return None

    def hint(self) -> Hint | None:
        """The best move, and why."""
        return None

    def clue(self) -> Hint | None:
        """Help that comes unasked, to a player who keeps answering wrongly."""
        return None


def goes_first(showing: Showing, player: int) -> Message:
    """The first sentence of a game's story."""
    name = showing.names[player]
    if showing.order_was_drawn:
        return about(name, _("{name} was drawn to go first."), _("You were drawn to go first."))
    return about(name, _("{name} goes first this round."), _("You go first this round."))
