"""What may truly be said of one pupil in one lesson. Every screen and file takes it from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from app.classes.model.activity import (
    ENOUGH_TO_SAY,
    HAS_IT_OVER,
    NEEDS_HELP_UNDER,
    Activity,
    Pattern,
)
from app.classes.model.chance import Share
from app.classes.model.classroom import DeskSummary, Lesson, Pupil
from app.classes.model.work import ANY_KIND, Slip, Work, added_up
from parlour.messages import Message, _

LOOKING_BACK = 3
"""How many earlier lessons may be pooled with one, or compared with it."""
ENOUGH_ALONE = 10
"""The fewest real questions with which a pupil can be seen to have it."""
BY_CHANCE = 0.02
"""At most, the chance that a pupil who has not changed is said to have improved."""

_RECENT = 28 * 24 * 60 * 60  # seconds
_ASK_WHAT_HAPPENED = _(
    "Go through the last sum together, and ask what happened. One sum says little."
)


class Verdict(Enum):
    """Where a pupil stands. The values are those of the mark book."""

    NEEDS_HELP = "needs_help"
    STUCK = "stuck"
    TOO_FEW = "too_few"
    GETTING_ON = ""
    HAS_IT = "has_it"
    ABSENT = "absent"

    @property
    def label(self) -> Message:
        """What pages call it."""
        return _LABELS[self]


_LABELS = {
    Verdict.NEEDS_HELP: _("Needs help"),
    Verdict.STUCK: _("Stuck"),
    Verdict.TOO_FEW: _("Too little to say"),
    Verdict.GETTING_ON: _("Getting on"),
    Verdict.HAS_IT: _("Has it"),
    Verdict.ABSENT: _("Did not play"),
}


class Dated(NamedTuple):
    """The work of a pupil, or of the class, at one level in one lesson."""

    lesson: Lesson
    level: Activity
    work: Work

    def is_like(self, other: "Dated") -> bool:
        """Whether the two can be compared: they have the same level and the same rules."""
        rules = self.lesson.rules_at(self.level), other.lesson.rules_at(other.level)
        return self.level is other.level and rules[0] == rules[1]


@dataclass(frozen=True)
class Assessment:
    """One pupil in one lesson."""

    pupil: Pupil
    lesson: Lesson
    summary: DeskSummary | None
    """None if they were absent."""
    history: Sequence[Dated]
    """All their work in the lessons before, oldest first."""
    usual_questions: float | None
    """How many their classmates answered on average, if any joined."""

    @cached_property
    def parts(self) -> list[Dated]:
        """Their work at each level that they played, the latest last."""
        return parts_of(self.lesson, self.summary) if self.summary else []

    @cached_property
    def judged(self) -> Dated:
        """The part that the verdict is about: the latest with enough in it, or else the largest."""
        if telling := [part for part in self.parts if part.work.real.out_of >= ENOUGH_TO_SAY]:
            return telling[-1]
        level = self.summary.level_in(self.lesson) if self.summary else self.lesson.activity
        nothing = Dated(self.lesson, level, Work())
        return max(self.parts, key=lambda part: part.work.questions, default=nothing)

    @property
    def level(self) -> Activity:
        """The level that the verdict is about."""
        return self.judged.level

    @cached_property
    def verdict(self) -> Verdict:
        """The first of these that holds."""
        if self.summary is None:
            return Verdict.ABSENT
        if shown := self._shown_by(self.work):
            return shown
        if self.summary.is_stuck:
            return Verdict.STUCK
        return Verdict.TOO_FEW if self._did_too_little else Verdict.GETTING_ON

    @cached_property
    def work(self) -> Work:
        """What the verdict rests on: the judged part, with any lessons that are pooled."""
        own = self.judged.work
        return added_up([*(each.work for each in self.pooled), own]) if self.pooled else own

    @cached_property
    def pooled(self) -> list[Dated]:
        """The recent lessons that settle a verdict, if this one is too short to settle it alone.

        They count only where this lesson points the same way, so nobody is held to their past.
        """
        own = self.judged.work
        if not 0 < own.real.out_of < ENOUGH_ALONE or self._did_too_little or self._shown_by(own):
            return []
        recent = [each for each in self.earlier if self.is_recent(each.lesson)]
        shown = self._shown_by(added_up([*(each.work for each in recent), own]))
        if shown is Verdict.NEEDS_HELP:
            return recent if own.real.fraction < NEEDS_HELP_UNDER else []
        return recent if shown and own.real.fraction > HAS_IT_OVER else []

    @cached_property
    def earlier(self) -> list[Dated]:
        """The last few lessons that can be compared with the judged part."""
        telling = (each for each in reversed(self.history) if each.work.real.out_of)
        alike = (each for each in telling if each.is_like(self.judged))
        return list(islice(alike, LOOKING_BACK))[::-1]

    @property
    def before(self) -> Share:
        """Their real questions in those lessons."""
        return sum((each.work.real for each in self.earlier), Share())

    @property
    def has_improved(self) -> bool:
        """Whether they did better than in those lessons, by more than chance would explain."""
        return self.judged.work.real.chance_of_lead_over(self.before) < BY_CHANCE

    @cached_property
    def patterns(self) -> list[Pattern]:
        """The ways in which they keep going wrong."""
        return [] if self.verdict is Verdict.HAS_IT else self.level.patterns_in(self.work)

    @property
    def is_weak_overall(self) -> bool:
        """Whether they miss many questions, though too few real ones to settle a verdict."""
        is_weak = self.work.of_all.is_likely_under(NEEDS_HELP_UNDER)
        return self.verdict is Verdict.GETTING_ON and is_weak

    @property
    def leans_to(self) -> Verdict | None:
        """The verdict that more of the same work would bring, if this much settles none."""
        real = self.work.real
        if real.out_of < ENOUGH_TO_SAY or self._shown_by(self.work):
            return None
        if real.fraction < NEEDS_HELP_UNDER:
            return Verdict.NEEDS_HELP
        return Verdict.HAS_IT if real.fraction > HAS_IT_OVER else None

    @property
    def needs_teacher(self) -> bool:
        """Whether they are someone to sit with."""
        return self.verdict in (Verdict.NEEDS_HELP, Verdict.STUCK)

    @property
    def advice(self) -> Message | None:
        """One thing to try with them, if they need anything."""
        if self.patterns:
            return self.patterns[0].advice
        if self.verdict is Verdict.STUCK and self.leans_to is not Verdict.NEEDS_HELP:
            return _ASK_WHAT_HAPPENED
        if self.verdict is Verdict.HAS_IT:
            return self.level.next_step
        return self.level.advice if self.needs_teacher or self.is_weak_overall else None

    @property
    def slips(self) -> Sequence[Slip]:
        """A few of their own wrong answers: of their first pattern, or else the latest."""
        if self.verdict is Verdict.HAS_IT:
            return ()
        if self.verdict is Verdict.STUCK and not self.patterns:  # end with the very question
            return self.parts[-1].work.slips.get(ANY_KIND, ())
        return self.work.slips.get(self.patterns[0].name if self.patterns else ANY_KIND, ())

    @property
    def better_level(self) -> Activity | None:
        """The level up if they have it, or down if they need help and did not do badly there."""
        step = {Verdict.HAS_IT: 1, Verdict.NEEDS_HELP: -1}.get(self.verdict)
        levels = self.level.levels
        if not (step and levels):
            return None
        place = levels.index(self.level) + step
        if not 0 <= place < len(levels) or (step < 0 and self._did_badly_at(levels[place])):
            return None
        return levels[place]

    def is_recent(self, lesson: Lesson) -> bool:
        """Whether an earlier lesson is near enough to bear on this one."""
        is_near = self.lesson.number - lesson.number <= LOOKING_BACK
        return is_near and self.lesson.began_at - lesson.began_at <= _RECENT

    def _did_badly_at(self, level: Activity) -> bool:
        shares = [part.work.real for part in (*self.history, *self.parts) if part.level is level]
        lately = sum(shares[-LOOKING_BACK:], Share())
        return lately.out_of >= ENOUGH_TO_SAY and lately.fraction < NEEDS_HELP_UNDER

    @cached_property
    def _did_too_little(self) -> bool:
        questions = sum(part.work.questions for part in self.parts)
        usual = self.usual_questions
        is_far_behind = usual is None or not questions or questions < usual / 2
        return self.judged.work.real.out_of < ENOUGH_TO_SAY and is_far_behind

    def _shown_by(self, work: Work) -> Verdict | None:
        if self.level.has_it(work):
            return Verdict.HAS_IT
        return Verdict.NEEDS_HELP if self.level.needs_help(work) else None


def parts_of(lesson: Lesson, summary: DeskSummary) -> list[Dated]:
    """A desk's work at each level at which anything was answered, the latest last."""
    by_level = summary.by_level.items()
    return [Dated(lesson, lesson.level_named(name), work) for name, work in by_level if work.met]
