"""All that a table knows about a game. Each game's own `kind.py` fills one in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.errors import Malformed
from app.text import read_number
from parlour.game import Player, Rules
from parlour.messages import Message

NO_SUCH_BUTTON = "That is not one of this page's buttons."

Pending = frozenset[int]
"""What a seat has picked toward a move that takes several presses, such as flipped boxes."""


class Button(NamedTuple):
    """The form field that a press sent."""

    name: str
    value: str

    @property
    def number(self) -> int:
        """The value, for a button that is one of many."""
        try:
            return read_number(self.value, Message(NO_SUCH_BUTTON), 0, 2**31 - 1)
        except Malformed:
            raise Malformed(NO_SUCH_BUTTON) from None


class Reply(NamedTuple):
    """What a press comes to: any whole moves, and what is left pending after them."""

    moves: tuple[object, ...] = ()
    pending: Pending = frozenset()


class Scored(NamedTuple):
    """What a game with scores adds: matches by total, and everyone playing at once."""

    arrange: Callable[[Any, bool, bool], Rules]
    """A table's rules for one round, given whether it is played together, and for a total."""
    out_at: Callable[[Any], tuple[int, int]]
    """The usual total at which to go out under some rules, and the highest allowed."""


class Credit(NamedTuple):
    """What a finished game adds to one person's progress."""

    group: str
    """Names the games that it can fairly be compared with."""
    won: bool
    score: int | None = None
    detail: Any = None
    """Anything that JSON can hold. It is kept for the latest games only."""


@dataclass(frozen=True, eq=False)
class Kind:
    """One of the games."""

    slug: str
    title: str
    rules: Callable[..., Rules]
    """Called with the options as they are stored, or with none for the usual ones."""
    seats: range
    computers: Mapping[str, Player[Any]]
    """The first is the one that Play the computer seats."""
    stand_in: str
    """The computer that plays for someone who has gone."""
    piece: str
    """The name of the board's buttons. Others are named `action`."""
    reply: Callable[[Any, Pending, Button], Reply]
    """Reads a press, given the seat's board and what it has pending."""
    scored: Scored | None = None
    takes_back: bool = False
    """Whether a move can be undone, which is fair only if no move involves chance."""
    levels: Mapping[str, str] = field(default_factory=dict)
    """The level of each computer whose own name does not tell a child how good it is."""
    credit: Callable[[Any, int, Sequence[str | None]], Credit | None] | None = None
    """Given a person's finished board, their place, and the computer in each place, if any."""

    def robot(self, computer: str) -> str:
        """What a computer is called."""
        return f"{self.levels.get(computer, computer.capitalize())} Robot"

    @property
    def fixed_seats(self) -> bool:
        """Whether the game is for exactly one number of players."""
        return len(self.seats) == 1

    @property
    def seat_limit(self) -> str:
        """What to tell someone who asks for too many seats."""
        return f"{self.title} has seats for {self.seats[-1]} players."
