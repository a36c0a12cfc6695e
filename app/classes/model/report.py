"""What the summaries of a class's lessons show: who needs help, and how things have changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from app.classes.model.classroom import Classroom, DeskSummary, Lesson, Pupil
from app.classes.model.work import Work, added_up

Verdict = Literal["needs help", "has it"]


class Dated(NamedTuple):
    """The work of a pupil, or of the class, in one lesson."""

    lesson: Lesson
    work: Work

    @property
    def verdict(self) -> Verdict | None:
        """For one pupil's work. Most pupils have none."""
        if self.lesson.activity.needs_help(self.work):
            return "needs help"
        return "has it" if self.lesson.activity.has_it(self.work) else None


class PupilLine(NamedTuple):
    """One pupil in a report."""

    pupil: Pupil
    now: Dated
    earlier: Sequence[Dated]


class Report(NamedTuple):
    """One lesson, beside the earlier lessons of the same game. Those come oldest first."""

    now: Dated
    earlier: Sequence[Dated]
    lines: Sequence[PupilLine]
    """In the register's order."""
    absent: Sequence[Pupil]

    @property
    def to_help(self) -> list[PupilLine]:
        """Those who need help, the one who needs it most first."""
        struggling = [line for line in self.lines if line.now.verdict == "needs help"]
        return sorted(struggling, key=lambda line: line.now.work.share_right or 0)

    @property
    def have_it(self) -> list[PupilLine]:
        """Those who are ready for more."""
        return [line for line in self.lines if line.now.verdict == "has it"]


def report_on(
    lesson: Lesson,
    classroom: Classroom,
    lessons: Sequence[Lesson],
    summaries: Iterable[DeskSummary],
) -> Report:
    """The report on one of a class's `lessons`."""
    by_lesson: dict[int, dict[int, Work]] = defaultdict(dict)
    for summary in summaries:
        by_lesson[summary.lesson][summary.pupil] = summary.work
    alike = [
        each
        for each in lessons
        if each.number < lesson.number and each.activity.kind is lesson.activity.kind
    ]

    def earlier(works: Iterable[Work | None]) -> list[Dated]:
        pairs = zip(alike, works, strict=True)
        return [Dated(each, work) for each, work in pairs if work and work.met]

    present = by_lesson[lesson.number]
    lines = [
        PupilLine(
            pupil,
            Dated(lesson, present[pupil.id]),
            earlier(by_lesson[each.number].get(pupil.id) for each in alike),
        )
        for pupil in classroom.pupils
        if pupil.id in present
    ]
    return Report(
        now=Dated(lesson, added_up(present.values())),
        earlier=earlier(added_up(by_lesson[each.number].values()) for each in alike),
        lines=lines,
        absent=[pupil for pupil in classroom.pupils if pupil.id not in present],
    )
