"""What a class's pages follow it by: see `app.web.following`."""

from collections.abc import Set

from app.classes.model.classroom import Classroom, NameRequest
from app.classes.model.desk import Desk
from app.classes.store import topics
from app.classes.views.access import teaching
from app.db.people import links_of
from app.tables.model.table import PATIENCE
from app.web.context import person
from app.web.following import Following


def for_desk(classroom: Classroom, now: float, desk: Desk) -> Following:
    """Nothing that a classmate does changes this."""
    return Following(
        f"{_of_class(classroom, now)}-{desk.pupil}.{desk.table.version}",
        [topics.of_class(classroom.code), topics.of_desk(classroom.code, desk.pupil)],
    )


def for_names(
    classroom: Classroom, now: float, in_use: Set[int], asking: NameRequest | None
) -> Following:
    """For a device that is nobody yet."""
    request = f"{asking.number}.{asking.is_refused:d}" if asking else ""
    return Following(
        f"{_of_class(classroom, now)}-{'.'.join(map(str, sorted(in_use)))}-{request}",
        [topics.of_class(classroom.code), topics.of_names(classroom.code)],
        is_busy=True,
    )


def for_teacher(classroom: Classroom, now: float) -> Following:
    """This changes with any press in the lesson, and when a pupil goes quiet.

    Read it before what the page shows, or a press in between would never be shown.
    """
    code, lesson = classroom.code, classroom.lesson
    presses, quiet = teaching().desks.presses(code, lesson, now - PATIENCE) if lesson else (0, 0)
    asking = ".".join(str(request.number) for request in teaching().waiting(code))
    return Following(
        f"{_of_class(classroom, now)}-{presses}-{quiet}-{asking}",
        [topics.of_class(code), topics.of_work(code), topics.of_names(code), links_of(person())],
        is_busy=True,
    )


def _of_class(classroom: Classroom, now: float) -> str:
    stage = 1 if classroom.open_lesson(now) else 2 if classroom.has_just_ended(now) else 0
    return f"{classroom.changed_at:.6f}-{stage}"
