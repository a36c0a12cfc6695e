"""What a game supplies to the Get better pages: puzzles, advice on winning, and a progress report.

A game subclasses `Coach` in its `coach/coach.py`. The other classes here are what that returns.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, request, url_for

from app.coach.model.games import Credit, Figures
from app.tables.model.kind import Kind, Pending
from parlour.draws import Draws
from parlour.messages import Message, Text, _


class Breakdown(NamedTuple):
    """A small table of figures. The first cell of each row is its heading."""

    caption: Message
    columns: Sequence[object]
    rows: Sequence[Sequence[object]]


class Puzzle(ABC):
    """A position in which the player is asked for the best move.

    An answer is a short string, which its button sends and the player's progress stores. The same
    puzzle serves the daily five, the endless puzzles, a review's retry and My mistakes.

    It is played on the game's real board, by `press` and `answer_for`. The game's own
    `puzzle.html` draws it, with the styles that its `pieces.html` names, and has three macros:

    - `state(puzzle)`: the position, as data attributes of `#puzzle`.
    - `surface(puzzle, picked, answer)`: the board, which is put inside the answer's form. While
      `answer` is none, its buttons named `kind.piece` can be pressed. After that none can, and it
      shows the answer as played, with a hint's star on the best move. `picked` is the pieces that
      gave the answer. It is empty if they are not known, and then any that give it will do.
    - `afterwards(puzzle, answer)`: anything more to offer once it is answered, outside that form.

    Puzzles are cached and shared between requests, so they hold nothing about any one person.
    """

    kind: Kind
    fields: Mapping[str, object]
    """The query parameters that `Coach.read` turns back into this puzzle."""
    is_on_board = False
    """Whether pressing the board answers it. If so, the `answer` buttons hide where scripts run."""
    needs_check = False
    """Whether an answer takes several presses and then Check. If not, the first press answers."""

    def press(self, picked: Pending, piece: int) -> Pending:
        """The pieces that are picked after pressing one. A `Refusal` says why it cannot be."""
        return frozenset([piece])

    def answer_for(self, picked: Pending) -> str | None:
        """The answer that these pieces give, if any. They come from a form, so may be nonsense."""
        return None

    def prompt(self, picked: Pending) -> Text:
        """What to do next on the board."""
        return _("Choose a move.")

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
    def reason(self, answer: str, played: str | None = None) -> Text:
        """What to tell a child who gave this answer: what is best, with a reason to check.

        `played` is the wrong answer that was given before, in a game or a puzzle. The best move is
        compared with that, and with `answer` too if it is another wrong one.
        """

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

    def is_costly(self, played: str) -> bool:
        """Whether a move is bad enough to be worth trying again. A right answer never is."""
        return played not in self.right

    def retry_address(self, played: str, step: int, player: int | None = None) -> str:
        """The URL at which to try a costly move again, for the review that is now being drawn.

        It is a fresh question every time, and changes no progress. It leads back to that `step` of
        the review, on that `player`'s board if each has their own.
        """
        review = request.view_args or {}
        asked = {"game": self.kind.slug, **self.fields, "played": played, "step": step}
        return url_for("mistakes.page", **asked, **review, player=player)  # type: ignore[arg-type]

    @cached_property
    def buttons(self) -> list[tuple[str, Message]]:
        """The choices, shuffled so as not to give the answer away, but the same way every time."""
        answers = Draws(self.query).shuffled(sorted(self.choices))
        return [(answer, self.choices[answer]) for answer in answers]


class GameSlip(NamedTuple):
    """A costly move in a real game: its position as a puzzle, and the move as an answer to that."""

    puzzle: Puzzle
    played: str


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


class ProgressReport(NamedTuple):
    """How a person is doing at one game: in plain words, then in figures."""

    summary: Text
    breakdown: Breakdown
    suggestion: Suggestion | None = None


class Coach(ABC):
    """Makes one game's puzzles, principles and progress reports."""

    position_fields: Collection[str]
    """The query parameters that describe a position. A URL with none asks for the next puzzle."""
    blueprints: Sequence[Blueprint] = ()
    """The game's own pages."""
    tools: Sequence[tuple[Message, str]] = ()
    """The label and endpoint of each of the game's own pages that Get better links to."""
    not_counted: Message | None = None
    """Why a game does not count toward progress, if `credit` gave it none."""

    @abstractmethod
    def make(self, level: int, draws: Draws) -> Puzzle:
        """A puzzle with one clearly best answer, at one of `app.coach.model.puzzles.LEVELS`.

        Every random choice must come from `draws`, so that everyone gets the same daily puzzles.
        """

    @abstractmethod
    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """The puzzle that a query string or a form describes. Nonsense raises `Malformed`."""

    @abstractmethod
    def credit(self, game: Any, player: int, strategies: Sequence[str | None]) -> Credit | None:
        """What a finished board adds to a player's progress. A person's strategy is None."""

    @abstractmethod
    def slip(self, position: Any, choice: Any) -> GameSlip:
        """A `Blunder` that the game's review has found, as a puzzle and an answer to it."""

    def slips(self, group: str, detail: Any) -> Sequence[GameSlip]:
        """The player's own costly moves in one finished game, for My mistakes and the chart.

        No move may wait for the solver. So when a game ends, `credit` only writes down what
        happened, as the `Credit`'s `detail`. That comes back here, through JSON, when the person
        opens Get better. The result is cached, and `read` must accept each puzzle's fields.
        """
        return ()

    @abstractmethod
    def principles(self) -> Sequence[Principle]:
        """How to win, the simplest advice first."""

    @abstractmethod
    def report(self, groups: Mapping[str, Figures]) -> ProgressReport:
        """The progress of a person who has finished at least one game.

        A group is the games that can fairly be compared, such as those against one robot. The
        most recently played group comes last.
        """
