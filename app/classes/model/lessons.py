"""Starting a lesson, and ending it."""

from msgspec.structs import replace

from app.classes.model.activity import Activity
from app.classes.model.classroom import Classroom, Lesson
from app.common.errors import Illegal
from parlour.game import Rules
from parlour.messages import _


def start(
    classroom: Classroom, activity: Activity, rules: Rules, now: float, zone: str | None = None
) -> Classroom:
    """Begin the next lesson. The second half of a double tap changes nothing."""
    if under_way := classroom.open_lesson(now):
        if (under_way.activity, under_way.rules) == (activity, rules):
            return classroom
        raise Illegal(_("A lesson is under way. End it before you start another."))
    if not classroom.pupils:
        raise Illegal(_("Add some pupils first."))
    number = classroom.lesson.number + 1 if classroom.lesson else 1
    lesson = Lesson(number, activity, rules, began_at=now, pressed_at=now, zone=zone)
    return replace(classroom, lesson=lesson)


def finish(classroom: Classroom, number: int | None, now: float) -> Classroom:
    """End the lesson, unless the press came from a page that showed another lesson's `number`."""
    lesson = classroom.open_lesson(now)
    if lesson is None or number not in (None, lesson.number):
        return classroom
    return replace(classroom, lesson=replace(lesson, ended_at=now))
