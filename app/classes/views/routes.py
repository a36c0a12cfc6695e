"""Every address of a class, and the pages that its teacher and its pupils share one for.

The code is called `class_code`, because a view's `code` is taken everywhere to be a table's.
"""

from collections.abc import Sequence

from flask import Blueprint, Flask, render_template
from flask.typing import ResponseReturnValue

from app.classes.model.activity import HAS_IT_OVER, NEEDS_HELP_UNDER, Activity
from app.classes.model.classroom import Classroom
from app.classes.service import Teaching
from app.classes.views import (
    files,
    games,
    preview,
    pupil,
    record,
    renaming,
    report,
    stamps,
    teach,
    teacher,
    wall,
)
from app.classes.views.access import is_teacher, load, require_teacher
from app.common.errors import NoSuchClass
from app.common.pictures import PICTURES
from app.tables.service import Service
from app.web.context import time_now
from app.web.following import when_changed

blueprint = Blueprint("classroom", __name__)

_CLASS = "/c/<code:class_code>"
_PUPIL = f"{_CLASS}/pupils/<int:pupil>"

blueprint.before_request(preview.drop_anothers_paste)
blueprint.get("/teach", endpoint="teach")(teach.page)
blueprint.post("/teach")(teach.create)
blueprint.get(f"{_CLASS}/teacher")(teach.offer)
blueprint.post(f"{_CLASS}/teacher")(teach.accept)
blueprint.get(f"{_CLASS}/report", endpoint="report")(report.page)
blueprint.get(f"{_CLASS}/results.<any(csv, xlsx):extension>")(files.results)
blueprint.get(f"{_CLASS}/pupils.csv")(files.pupils)
blueprint.get(f"{_CLASS}/plans/<name>")(teach.plan)
blueprint.get(f"{_CLASS}/names", endpoint="names")(renaming.page)
blueprint.post(f"{_CLASS}/names")(renaming.save)
blueprint.get(_PUPIL, endpoint="pupil")(record.page)
blueprint.post(_PUPIL, endpoint="change_pupil")(record.change)
blueprint.get(f"{_PUPIL}/lessons/<int:number>", endpoint="games")(games.page)
blueprint.post(f"{_PUPIL}/lessons/<int:number>")(games.correct)


def install(app: Flask, service: Service, activities: Sequence[Activity]) -> None:
    """Give the app classes, with these lessons."""
    app.extensions["parlour.teaching"] = Teaching(service, activities)
    app.jinja_env.globals["picture_names"] = PICTURES
    app.jinja_env.globals["author"] = preview.author
    app.jinja_env.globals.update(needs_help_under=NEEDS_HELP_UNDER, has_it_over=HAS_IT_OVER)
    app.register_blueprint(blueprint)


@blueprint.get(f"{_CLASS}/wall", endpoint="wall")
def show_wall(class_code: str) -> str:
    """The projector's page."""
    return wall.page(require_teacher(_load_when_changed(class_code)))


@blueprint.get(_CLASS)
def show(class_code: str) -> str:
    """The class's one lasting link."""
    classroom = _load_when_changed(class_code)
    return teacher.page(classroom) if is_teacher(classroom) else pupil.page(classroom)


@blueprint.post(_CLASS)
def press(class_code: str) -> ResponseReturnValue:
    """A press on that page."""
    classroom = load(class_code)
    return teacher.press(classroom) if is_teacher(classroom) else pupil.press(classroom)


@blueprint.errorhandler(NoSuchClass)
def no_such_class(_error: NoSuchClass) -> ResponseReturnValue:
    """The code is wrong, or the class has been deleted."""
    return render_template("classes/no_class.html"), 404


def _load_when_changed(code: str) -> Classroom:
    def stamp_of(classroom: Classroom) -> str:
        if is_teacher(classroom):
            return stamps.for_teacher(classroom, time_now()).stamp
        return pupil.stamp(classroom)

    return when_changed(lambda: load(code), stamp_of)
