"""What every page of a class needs: the class, who is asking, and the way back to it."""

from typing import cast

from flask import abort, current_app, make_response, redirect, render_template, url_for
from werkzeug import Response

from app.classes.model.classroom import Classroom
from app.classes.model.desk import Desk
from app.classes.service import Teaching
from app.common.errors import NoSuchClass
from app.web import identity, limits
from app.web.context import person, time_now
from app.web.wording import flash
from parlour.messages import Text


def teaching() -> Teaching:
    """The app's service for classes."""
    return cast(Teaching, current_app.extensions["parlour.teaching"])


def load(code: str) -> Classroom:
    """A class. An address that has sent too many wrong codes can open only those it belongs to."""
    try:
        classroom = teaching().classes.load(code)
    except NoSuchClass:
        limits.count_wrong_code(code)
        raise
    limits.stop_guessing(unless=lambda: is_teacher(classroom) or bool(own_desk(classroom)))
    return classroom


def load_for_teacher(code: str) -> Classroom:
    """A class, for a page that is its teacher's alone."""
    return require_teacher(load(code))


def require_teacher(classroom: Classroom) -> Classroom:
    """Refuse the page to anyone else."""
    code = classroom.code
    if not is_teacher(classroom):
        abort(make_response(render_template("classes/teacher_only.html", code=code), 403))
    return classroom


def is_teacher(classroom: Classroom) -> bool:
    """Whether this person teaches the class."""
    return person() in classroom.teachers


def own_desk(classroom: Classroom) -> Desk | None:
    """The desk of the pupil whom this device is, in a lesson that is under way."""
    lesson = classroom.open_lesson(time_now())
    if lesson is None:
        return None
    # By the device and not the person, so that linked tablets can still be different pupils.
    return teaching().desks.of_device(classroom.code, lesson, identity.lasting_id())


def to_class(code: str, sentence: Text | str | None = None, **asked: object) -> Response:
    """Answer a POST by showing the class, with anything that there is to say."""
    if sentence:
        flash(sentence)
    return redirect(url_for("classroom.show", class_code=code, **asked), 303)  # type: ignore[arg-type]
