"""What the pure model needs to know about a game.

A game does not subclass `Kind` itself, but `app.tables.views.adapter.Adapter`, which adds what the
pages need.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from app.common.text import read_number
from parlour.game import Game, Player, Rules
from parlour.messages import Message, _

NO_SUCH_BUTTON = _("That is not one of this page's buttons.")

Pending = frozenset[int]
"""What a player has picked toward a move that takes several presses, such as flipped boxes."""


class Button(NamedTuple):
    """The name and value of the button that was pressed."""

    name: str
    value: str

    @property
    def number(self) -> int:
        """The value, for a numbered button such as a square."""
        return read_number(self.value, NO_SUCH_BUTTON, 0, 2**31 - 1)


class Reply(NamedTuple):
    """What a press on the board means: any whole moves, and what is left pending after them."""

    moves: tuple[object, ...] = ()
    pending: Pending = frozenset()


class Summary(NamedTuple):
    """What to store about each player's part in a finished game, so that reports need no replay."""

    shape: Any
    """The type that it is read back as, such as a msgspec `Struct`."""
    of: Callable[[Any, int], Any]
    """Makes it from a `Record` and a player. It gives None for a player who had no turn."""


class Kind(ABC):
    """One of the games."""

    slug: str
    """Its name in addresses and in the database."""
    title: Message
    rules: Callable[..., Rules]
    """A dataclass of the options that a table can choose. Its defaults are the usual game."""
    seats: range
    """How many can play."""
    computers: Mapping[str, Player[Any]]
    """The computer players, by strategy. They are a ladder, with the easiest first."""
    robot_names: Mapping[str, Message]
    """What pages call each strategy."""
    robot_styles: Mapping[str, Message] = {}
    """A line for each strategy, with its name and how it plays."""
    helps: Mapping[str, Message] = {}
    """The kinds of help that a player can choose, and what pages call them."""
    stand_in: str
    """The strategy that plays for someone who has gone."""
    piece: str
    """The `name` of the board's buttons, such as "square". All others are named "action"."""
    takes_back = False
    """Whether a move can be undone, which is fair only if no move involves chance."""
    summary: Summary | None = None

    @abstractmethod
    def reply(self, game: Any, pending: Pending, button: Button) -> Reply:
        """Read a press, given the player's board and what they have pending."""

    def for_round(self, rules: Any, helps: tuple[str, ...], for_total: bool) -> Rules:
        """The rules of one round, given its players' help, and whether its scores are added up."""
        adapted: Rules = rules
        return adapted

    def robot(self, strategy: str) -> Message:
        """What a computer player is called."""
        return self.robot_names[strategy]

    @property
    def fixed_seats(self) -> bool:
        """Whether the game is for exactly one number of players."""
        return len(self.seats) == 1

    @property
    def seat_limit(self) -> Message:
        """What to tell someone who asks for too many seats."""
        return _("{game} has seats for {most} players.", game=self.title, most=self.seats[-1])

    # The rest is only for a game in which each player gets a score

    has_scores = False
    """If so, it can also be played as a match for a total, and by everyone at once."""
    best_score: Message
    """Announces the winning score. It has a blank for the {score}."""
    total_rule: Message
    """Says which total wins a match."""

    def rank(self, score: int) -> int:
        """A key that sorts scores and totals with the best first. Usually the lowest is best."""
        return score

    def own_board(self, rules: Any, player: int) -> Game:
        """A new board for one player alone, when everyone plays at once."""
        raise NotImplementedError

    def stopped(self, board: Any) -> Game:
        """A board for one, finished and scored as it stands because the host ended the round."""
        raise NotImplementedError

    def last_move(self, board: Any, pending: Pending) -> object | None:
        """The move, if any, that a player had fully picked out when the host ended the round."""
        return None

    def house_of(self, rules: Any) -> dict[str, object]:
        """The options that must be the same for two scores to be compared."""
        return dict(vars(rules))

    def triumphs(self, count: int) -> Message | None:
        """How to say that someone has scored 0 this many times, if that is a feat."""
        return None

    def out_at(self, rules: Any) -> tuple[int, int] | None:
        """The usual total at which a player is out, and the highest allowed. None if nobody is."""
        return None
