"""What a game supplies to the Get better pages: puzzles, advice on winning, and a progress report.

The pages know only these classes. A game subclasses `Coach` in its `coach.py`, and `Puzzle` in its
`puzzle.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from flask import url_for

from app.progress.games import Figures
from app.table.kind import Kind
from parlour.draws import Draws
from parlour.messages import Message, Text


class Breakdown(NamedTuple):
    """A small table of figures. The first cell of each row is its heading."""

    caption: Message
    columns: Sequence[object]
    rows: Sequence[Sequence[object]]


class Puzzle(ABC):
    """A position in which the player is asked for the best move.

    The game's own `puzzle.html` draws it, with the macros `state` and `surface`. An answer is a
    short string, which its button sends and the player's progress stores.

    Puzzles are cached and shared between requests, so they hold nothing about any one person.
    """

    kind: Kind
    fields: Mapping[str, object]
    """The query parameters that `Coach.read` turns back into this puzzle."""

    @cached_property
    @abstractmethod
    def choices(self) -> Mapping[str, Message]:
        """Every answer, with the label for its button."""

    @cached_property
    @abstractmethod
    def right(self) -> Sequence[str]:
        """The best answer, then any that are as good."""

    @cached_property
    @abstractmethod
    def facts(self) -> Text:
        """Whatever the answer depends on that the picture does not show."""

    @abstractmethod
    def reason(self, answer: str) -> Text:
        """What to tell a child who gave this answer: what is best, and why."""

    @cached_property
    @abstractmethod
    def figures(self) -> Breakdown:
        """What each choice is worth, best first."""

    @cached_property
    def query(self) -> str:
        """The puzzle's query string. It has only one form, so it also serves as the puzzle's id."""
        return urlencode({"game": self.kind.slug, **self.fields}, safe=",")

    @property
    def address(self) -> str:
        """The URL of the puzzle's page."""
        return f"{url_for('puzzles.page')}?{self.query}"

    @cached_property
    def buttons(self) -> list[tuple[str, Message]]:
        """The choices, shuffled so as not to give the answer away, but the same way every time."""
        answers = Draws(self.query).shuffled(sorted(self.choices))
        return [(answer, self.choices[answer]) for answer in answers]


class Principle(NamedTuple):
    """A piece of advice on the How to win page."""

    title: Message
    meaning: Text
    worth: Text
    """How much it helps, in figures."""


class Suggestion(NamedTuple):
    """Something for the player to do next, and the button that does it."""

    sentence: Text
    label: Message
    url: str
    form: Sequence[tuple[str, str]] = ()
    """The names and values to POST to the URL. With none, the button is a link."""


class Report(NamedTuple):
    """How a person is doing at one game: in plain words, then in figures."""

    summary: Text
    breakdown: Breakdown
    suggestion: Suggestion | None = None


class Coach(ABC):
    """Makes one game's puzzles, principles and progress reports."""

    @abstractmethod
    def make(self, level: int, draws: Draws) -> Puzzle:
        """A puzzle with one clearly best answer, at one of `app.progress.puzzles.LEVELS`.

        Every random choice must come from `draws`, so that everyone gets the same daily puzzles.
        """

    @abstractmethod
    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """The puzzle that a query string or a form describes. Nonsense raises `Malformed`."""

    @abstractmethod
    def principles(self) -> Sequence[Principle]:
        """How to win, the simplest advice first."""

    @abstractmethod
    def report(self, groups: Mapping[str, Figures]) -> Report:
        """The progress of a person who has finished at least one game.

        A group is the games that can fairly be compared, such as those against one robot. The
        most recently played group comes last.
        """
