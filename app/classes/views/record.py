"""One pupil, for their teacher: a page to show a parent, and renaming or removing them."""

from functools import partial
from itertools import dropwhile

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.model.classroom import Classroom
from app.classes.model.trend import trend_of
from app.classes.views.access import load_for_teacher, teaching, to_class
from app.common.errors import Refusal
from app.tables.model.kind import NO_SUCH_BUTTON
from app.web.context import person
from parlour.messages import _


def page(class_code: str, pupil: int) -> ResponseReturnValue:
    """Where the pupil stands, and their lessons by date. It names no classmate."""
    return _page(load_for_teacher(class_code), pupil)


def change(class_code: str, pupil: int) -> ResponseReturnValue:
    """Rename the pupil, or remove them with all their work."""
    classroom, typed = load_for_teacher(class_code), request.form.get("name", "")
    match request.form.get("action"):
        case "rename":
            action = partial(register.rename, typed={pupil: typed})
            done = _("The name has been changed.")
        case "remove":
            action = partial(register.remove, pupil_ids=[pupil])
            done = _("That pupil has been removed, with all their work.")
        case _:
            return to_class(class_code, NO_SUCH_BUTTON)
    try:
        teaching().change(class_code, person(), action)
    except Refusal as refusal:
        return _page(classroom, pupil, error=refusal.message)
    return to_class(class_code, done)


def _page(classroom: Classroom, pupil_id: int, **problem: object) -> ResponseReturnValue:
    try:
        pupil = classroom.pupil(pupil_id)
    except Refusal as gone:
        return to_class(classroom.code, gone.message)
    book = teaching().mark_book(classroom)
    assessed = (book.assess(pupil, lesson) for lesson in book.lessons_joined)
    # Before their first lesson they may not have been in the class, so they were not absent.
    record = list(dropwhile(lambda each: each.summary is None, assessed))
    latest = next((each for each in reversed(record) if each.summary), None)
    parts = [part for each in record for part in each.parts]
    trends = (trend_of([each for each in parts if each.is_like(part)]) for part in reversed(parts))
    following = classroom.pupils[classroom.pupils.index(pupil) + 1 :]
    shown = render_template(
        "classes/pupil.html",
        classroom=classroom,
        pupil=pupil,
        record=record,
        standing=book.standing_of(latest) if latest else None,
        trend=next(filter(None, trends), None),
        next_pupil=following[0] if following else None,
        has_report=bool(book.lessons_joined),
        **problem,
    )
    return shown, 422 if problem else 200
