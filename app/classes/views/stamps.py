"""What a class's pages follow it by: see `app.web.following`."""

from app.classes.model.classroom import Classroom, NameRequest
from app.classes.model.desk import Desk
from app.classes.store import topics
from app.classes.views.access import teaching
from app.tables.model.table import PATIENCE
from app.web.following import Following


def for_pupil(
    classroom: Classroom, now: float, desk: Desk | None = None, asking: NameRequest | None = None
) -> Following:
    """Nothing that a classmate plays changes this."""
    code = classroom.code
    request = f"{asking.number}.{asking.is_refused:d}" if asking else ""
    own = f"{desk.pupil}.{desk.table.version}" if desk else request
    own_news = topics.of_desk(code, desk.pupil) if desk else topics.of_names(code)
    return Following(f"{_of_class(classroom, now)}-{own}", [topics.of_class(code), own_news])


def for_teacher(classroom: Classroom, now: float) -> Following:
    """This changes with any press in the lesson, and when a pupil goes quiet.

    Read it before what the page shows, or a press in between would never be shown.
    """
    code, lesson = classroom.code, classroom.lesson
    presses, quiet = teaching().desks.presses(code, lesson, now - PATIENCE) if lesson else (0, 0)
    asking = ".".join(str(request.number) for request in teaching().waiting(code))
    return Following(
        f"{_of_class(classroom, now)}-{presses}-{quiet}-{asking}",
        [topics.of_class(code), topics.of_work(code), topics.of_names(code)],
        is_busy=True,
    )


def _of_class(classroom: Classroom, now: float) -> str:
    return f"{classroom.changed_at:.6f}-{classroom.open_lesson(now) is not None:d}"
