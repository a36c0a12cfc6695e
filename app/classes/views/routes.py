"""Every address of a class, and the pages that its teacher and its pupils share one for.

The code is called `class_code`, because a view's `code` is taken everywhere to be a table's.
"""

from collections.abc import Sequence

from flask import Blueprint, Flask, Response, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model.activity import Activity
from app.classes.service import Teaching
from app.classes.views import preview, pupil, record, renaming, report, teach, teacher, wall
from app.classes.views.access import is_teacher, load, teaching
from app.common.errors import NoSuchClass
from app.common.pictures import PICTURES
from app.tables.service import Service

blueprint = Blueprint("classroom", __name__)

_CLASS = "/c/<code:class_code>"
_PUPIL = f"{_CLASS}/pupils/<int:pupil>"

blueprint.before_request(preview.drop_anothers_paste)
blueprint.get("/teach", endpoint="teach")(teach.page)
blueprint.post("/teach")(teach.create)
blueprint.get(f"{_CLASS}/teacher")(teach.offer)
blueprint.post(f"{_CLASS}/teacher")(teach.accept)
blueprint.get(f"{_CLASS}/wall", endpoint="wall")(wall.page)
blueprint.get(f"{_CLASS}/report", endpoint="report")(report.page)
blueprint.get(f"{_CLASS}/results.<any(csv, xlsx):extension>")(report.results)
blueprint.get(f"{_CLASS}/names", endpoint="names")(renaming.page)
blueprint.post(f"{_CLASS}/names")(renaming.save)
blueprint.get(_PUPIL, endpoint="pupil")(record.page)
blueprint.post(_PUPIL, endpoint="change_pupil")(record.change)
blueprint.get(f"{_PUPIL}/lessons/<int:number>")(record.games)


def install(app: Flask, service: Service, activities: Sequence[Activity]) -> None:
    """Give the app classes, with these lessons."""
    app.extensions["parlour.teaching"] = Teaching(service, activities)
    app.jinja_env.globals["picture_names"] = PICTURES
    app.jinja_env.globals["author"] = preview.author
    app.register_blueprint(blueprint)


@blueprint.get(_CLASS)
def show(class_code: str) -> str:
    """The class's one lasting link."""
    classroom = load(class_code)
    return teacher.page(classroom) if is_teacher(classroom) else pupil.page(classroom)


@blueprint.post(_CLASS)
def press(class_code: str) -> ResponseReturnValue:
    """A press on that page."""
    classroom = load(class_code)
    return teacher.press(classroom) if is_teacher(classroom) else pupil.press(classroom)


@blueprint.get(f"{_CLASS}/poll")
def poll(class_code: str) -> Response | str:
    """Whether a page is still current. A class that does not exist counts as changed.

    As at a table, a board says what it has `seen`, and is given the new page or else nothing.
    """
    try:
        classroom = teaching().classes.load(class_code)
        stamp = teacher.stamp(classroom) if is_teacher(classroom) else pupil.stamp(classroom)
    except NoSuchClass:
        stamp = None
    is_same = stamp == request.args.get("since", "")
    if "seen" in request.args:
        return "" if is_same else show(class_code)
    return Response("same\n" if is_same else "changed\n", mimetype="text/plain")


@blueprint.errorhandler(NoSuchClass)
def no_such_class(_error: NoSuchClass) -> ResponseReturnValue:
    """The code is wrong, or the class has been deleted."""
    return render_template("classes/no_class.html"), 404
