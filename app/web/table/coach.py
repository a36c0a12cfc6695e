"""What the Get better pages ask of a game. Each game's own `coach.py` answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from flask import url_for

from app.progress.games import Figures
from app.table.kind import Kind
from parlour.draws import Draws
from parlour.messages import Message


class Breakdown(NamedTuple):
    """A small table of figures."""

    caption: Message | str
    columns: Sequence[Message | str]
    rows: Sequence[Sequence[object]]


class Puzzle(ABC):
    """A position and a question. A game's `puzzle.html` draws it, with `state` and `surface`."""

    kind: Kind
    fields: Mapping[str, object]
    """The query that `Coach.read` turns back into this puzzle."""

    @cached_property
    @abstractmethod
    def choices(self) -> Mapping[str, str]:
        """The label of each answer."""

    @cached_property
    @abstractmethod
    def right(self) -> Sequence[str]:
        """The best answer, then any that are as good."""

    @property
    @abstractmethod
    def facts(self) -> list[str]:
        """Sentences that, with the picture, say all that the answer depends on."""

    @abstractmethod
    def reason(self, answer: str) -> list[str]:
        """Sentences for a child who gave this answer: what is best, and why."""

    @abstractmethod
    def figures(self) -> Breakdown:
        """What each choice is worth, best first."""

    @cached_property
    def query(self) -> str:
        """The same for every address that leads to this puzzle."""
        return urlencode({"game": self.kind.slug, **self.fields}, safe=",")

    @property
    def address(self) -> str:
        """Where it can be tried."""
        return f"{url_for('puzzles.page')}?{self.query}"

    @cached_property
    def buttons(self) -> list[tuple[str, str]]:
        """The choices, in an order that is always the same and gives nothing away."""
        return Draws(self.query).shuffled(sorted(self.choices.items()))


class Principle(NamedTuple):
    """A piece of advice, what it means, and what it is worth."""

    title: str
    meaning: str
    worth: str


class Suggestion(NamedTuple):
    """Something to do next, and the button that does it."""

    sentence: str
    label: str
    url: str
    form: Sequence[tuple[str, str]] = ()
    """The fields to post there. With none, the button is a link."""


class Report(NamedTuple):
    """How a browser is doing at one game: in plain words, then in figures."""

    sentences: Sequence[str]
    breakdown: Breakdown
    suggestion: Suggestion | None = None


class Coach(ABC):
    """A game's puzzles, principles and progress."""

    @abstractmethod
    def make(self, level: int, draws: Draws) -> Puzzle:
        """A puzzle with one clearly best answer, at one of `app.progress.puzzles.LEVELS`."""

    @abstractmethod
    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """The puzzle at an address. One that makes no sense raises `Malformed`."""

    @abstractmethod
    def principles(self) -> Sequence[Principle]:
        """How to win, the simplest first."""

    @abstractmethod
    def report(self, groups: Mapping[str, Figures]) -> Report:
        """The progress of a browser that has played. The group that it played last is last."""
