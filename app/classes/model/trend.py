"""How the share of right answers has gone, from one like lesson to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from app.classes.model.assessment import BY_CHANCE, ENOUGH_ALONE, LOOKING_BACK, Dated
from app.classes.model.chance import Share

_SHOWN = 8  # lessons, which leaves a pupil's page on one sheet


class Trend(NamedTuple):
    """Two or more lessons, oldest first."""

    bars: Sequence[Dated]

    @property
    def is_within_chance(self) -> bool:
        """Whether chance would explain how the last differs from the few before it."""
        *before, last = (each.work.real for each in self.bars[-LOOKING_BACK - 1 :])
        rest = sum(before, Share())
        return min(last.chance_of_lead_over(rest), rest.chance_of_lead_over(last)) >= BY_CHANCE


def trend_of(series: Sequence[Dated]) -> Trend | None:
    """The latest lessons with enough real questions for a bar to mean something, if two have."""
    bars = [each for each in series if each.work.real.out_of >= ENOUGH_ALONE]
    return Trend(bars[-_SHOWN:]) if len(bars) > 1 else None
