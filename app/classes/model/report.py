"""What the summaries of a class's lessons show: of each pupil, and of the class as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from app.classes.model.activity import Activity
from app.classes.model.assessment import Assessment, Dated, Verdict, parts_of
from app.classes.model.classroom import Classroom, DeskSummary, Lesson, Pupil
from app.classes.model.standing import Standing
from app.classes.model.work import Work, added_up


class Report(NamedTuple):
    """One lesson, with everyone on the register, in its order."""

    lesson: Lesson
    pupils: Sequence[Assessment]

    def those(self, verdict: Verdict) -> list[Assessment]:
        """Those with one verdict."""
        return [each for each in self.pupils if each.verdict is verdict]

    @property
    def by_verdict(self) -> dict[Verdict, list[Assessment]]:
        """Everyone, under the verdicts that anyone has."""
        return {verdict: those for verdict in Verdict if (those := self.those(verdict))}

    @property
    def present(self) -> list[Assessment]:
        """Those who joined."""
        return [each for each in self.pupils if each.summary]

    @property
    def to_help(self) -> list[Assessment]:
        """Whom to sit with: those who need help, the weakest first, then those who are stuck."""
        weak = sorted(self.those(Verdict.NEEDS_HELP), key=lambda each: each.work.real.fraction)
        return weak + self.those(Verdict.STUCK)

    @property
    def improved(self) -> list[Assessment]:
        """Those who have really improved."""
        return [each for each in self.pupils if each.has_improved]

    @property
    def work(self) -> Work:
        """All that the class did."""
        return added_up(part.work for each in self.pupils for part in each.parts)


class MarkBook:
    """A class's lessons, and what each pupil did in them."""

    def __init__(
        self, classroom: Classroom, lessons: Iterable[Lesson], summaries: Iterable[DeskSummary]
    ) -> None:
        self.classroom, self.lessons = classroom, list(lessons)
        self._joined = defaultdict[int, dict[int, DeskSummary]](dict)
        for summary in summaries:
            if summary.has_joined:
                self._joined[summary.lesson][summary.pupil] = summary
        self._questions = {
            number: {pupil: summary.questions for pupil, summary in joined.items()}
            for number, joined in self._joined.items()
        }
        self._history = defaultdict[int, list[Dated]](list)
        for lesson in self.lessons:
            for pupil, summary in self._joined[lesson.number].items():
                self._history[pupil] += parts_of(lesson, summary)

    @property
    def lessons_joined(self) -> list[Lesson]:
        """Those that anyone joined, oldest first."""
        return [lesson for lesson in self.lessons if self._joined[lesson.number]]

    def assess(self, pupil: Pupil, lesson: Lesson) -> Assessment:
        """One pupil in one lesson."""
        questions = self._questions.get(lesson.number, {})
        others = [answered for other, answered in questions.items() if other != pupil.id]
        return Assessment(
            pupil,
            lesson,
            summary=self._joined[lesson.number].get(pupil.id),
            history=[
                part for part in self._history[pupil.id] if part.lesson.number < lesson.number
            ],
            usual_questions=fmean(others) if others else None,
        )

    def standing_of(self, now: Assessment) -> Standing:
        """The same pupil and lesson, with their recent lessons at that game."""
        before = [
            self.assess(now.pupil, lesson)
            for lesson in reversed(self.lessons)
            if lesson.number < now.lesson.number
            and now.is_recent(lesson)
            and lesson.activity.kind is now.level.kind
        ]
        return Standing(now, before)

    def report_on(self, lesson: Lesson) -> Report:
        """Every pupil in one lesson."""
        return Report(lesson, [self.assess(pupil, lesson) for pupil in self.classroom.pupils])

    def class_series(self, lesson: Lesson, level: Activity) -> list[Dated]:
        """The class's work at one level: in each lesson like this one, and last in this one.

        There is none if nobody played at that level in this lesson.
        """
        now, series = Dated(lesson, level, Work()), []
        for each in self.lessons:
            desks = self._joined[each.number].values()
            if each.number <= lesson.number and now.is_like(now._replace(lesson=each)):
                work = added_up(desk.by_level.get(level.name, Work()) for desk in desks)
                series += [Dated(each, level, work)] if work.met else []
        return series if series and series[-1].lesson.number == lesson.number else []
