"""Where a pupil stands over their recent lessons, so that one odd lesson hides nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.classes.model.activity import NEEDS_HELP_UNDER
from app.classes.model.assessment import Assessment, Verdict
from app.classes.model.chance import Share

_SAYING_LITTLE = Verdict.STUCK, Verdict.TOO_FEW, Verdict.ABSENT


@dataclass(frozen=True)
class Standing:
    """One lesson, in the light of those before it."""

    now: Assessment
    before: Sequence[Assessment]
    """The recent lessons at the same game, the latest first."""

    @cached_property
    def concern(self) -> Assessment | None:
        """The latest lesson with a need of help or a pattern, unless they have done well since."""
        real = of_all = Share()
        for each in self.now, *self.before:
            if each.verdict is Verdict.NEEDS_HELP or each.patterns:
                return each
            real, of_all = real + each.judged.work.real, of_all + each.judged.work.of_all
            does_well = all(share.is_likely_over(NEEDS_HELP_UNDER) for share in (real, of_all))
            if does_well or each.verdict is Verdict.HAS_IT:
                break
        return None

    @property
    def recalled(self) -> Assessment | None:
        """An earlier lesson that says more about them than this one does."""
        if self.concern:
            return None if self.concern is self.now else self.concern
        telling = (each for each in self.before if each.verdict not in _SAYING_LITTLE)
        return next(telling, None) if self.now.verdict in _SAYING_LITTLE else None

    @property
    def to_work_on(self) -> Assessment:
        """The lesson that their advice comes from."""
        return self.concern or self.now

    @property
    def is_worth_watching(self) -> bool:
        """Whether there is a cause for concern, though this lesson does not call for help."""
        return not self.now.needs_teacher and bool(self.concern or self.now.is_weak_overall)
