"""The review of a finished game: what a game's adapter is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from app.tables.model.rounds import Record
from app.tables.views.naming import PlayerName
from app.web.charts import Chart
from parlour.game import Game
from parlour.messages import Text


class ToReview(NamedTuple):
    """A finished game, or as much of it as the reader may see."""

    records: Mapping[int, Record]
    """By player. Those who took turns at one board share one record."""
    names: Sequence[PlayerName]
    winners: Sequence[int]
    player: int | None
    """Whose turn the reader asked to see."""
    step: int | None
    """Which step they asked for. Without one, the review opens at that player's turn."""


class Blunder(NamedTuple):
    """A wrong move. If the game has a coach, the review may offer to try it again."""

    label: Text
    """For that link."""
    position: Any
    choice: Any
    step: int
    player: int | None = None
    """Whose turn the review must show, to come back to that step."""


class PlayerVerdict(NamedTuple):
    """One player's game in a sentence, and their costliest move."""

    player: int
    sentence: Text
    costliest: Text | None = None
    step: int | None = None
    """Where to look: at the costliest move, or else at their first."""
    figures: Text | None = None
    blunders: Sequence[Blunder] = ()


class Review(NamedTuple):
    """The verdicts, and one step of the game. Step 0 is the start."""

    verdicts: list[PlayerVerdict]
    step: int
    last_step: int
    position: Game
    """The board at this step."""
    comment: Text
    chart: Chart
    explanation: Text
    player: int | None = None
    """Whose board the steps are on, where each has their own."""
    chart_names_players: bool = False
    """Whether the chart's levels are people's names, which need more room than numbers."""
