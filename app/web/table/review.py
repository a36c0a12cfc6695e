"""Reviews of finished games, put into words and a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from app.web.charts import Chart


class Verdict(NamedTuple):
    """One player's game in a sentence, and their costliest move."""

    seat: int
    sentence: str
    costliest: str = ""
    step: int | None = None
    """Where to look: at the costliest move, or else at their first."""
    figures: str = ""
    tries: Sequence[tuple[str, str]] = ()
    """For each costly move, the label and address of a link to try it again."""


class Review(NamedTuple):
    """The verdicts, and one step of the game. Step 0 is the start."""

    verdicts: list[Verdict]
    step: int
    last_step: int
    entries: int
    """How much of the log leads to this step."""
    comment: str
    chart: Chart
    explanation: str
    place: int | None = None
    """Whose board the steps are on, where each has their own."""
