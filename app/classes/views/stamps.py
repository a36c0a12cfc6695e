"""The tags that a class's pages poll with, to ask whether they should be fetched again.

Each has an exact time in it, so polling is no way to find out which codes exist.
"""

from collections.abc import Sequence

from app.classes.model.classroom import Classroom, DeskSummary, NameRequest
from app.classes.model.desk import Desk


def for_pupil(
    classroom: Classroom, now: float, desk: Desk | None = None, asking: NameRequest | None = None
) -> str:
    """Nothing that a classmate does changes this."""
    own = f"{desk.pupil}.{desk.table.version}" if desk else asking.number if asking else ""
    return f"{_of_class(classroom, now)}-{own}"


def for_teacher(
    classroom: Classroom,
    now: float,
    summaries: Sequence[DeskSummary],
    requests: Sequence[NameRequest],
) -> str:
    """This changes with any press in the lesson, and when a pupil goes quiet."""
    presses = sum(summary.version for summary in summaries)
    quiet = sum(summary.is_quiet(now) for summary in summaries)
    asking = ".".join(str(request.number) for request in requests)
    return f"{_of_class(classroom, now)}-{presses}-{quiet}-{asking}"


def _of_class(classroom: Classroom, now: float) -> str:
    return f"{classroom.changed_at:.6f}-{classroom.open_lesson(now) is not None:d}"
