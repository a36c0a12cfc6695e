"""Getting to a class: its link and QR code, and a code that someone has typed."""

import re

from flask import url_for
from werkzeug import Response

from app.classes.model.classroom import Classroom
from app.classes.views.access import load, teaching, to_class
from app.common import codes
from app.common.errors import NoSuchClass
from app.web.invitation import Invitation, invitation_at, link_to


def invitation_to(code: str) -> Invitation:
    """The one lasting link that pupils open."""
    path = url_for("classroom.show", class_code=code)
    return invitation_at(path)._replace(code=codes.spoken(code))


def teachers_link(classroom: Classroom) -> str:
    """The secret link that makes any browser the class's teacher."""
    return link_to(url_for("classroom.offer", class_code=classroom.code, key=classroom.key))


def to_class_named_in(typed: str) -> Response | None:
    """Go to the class whose code was typed, or whose link was pasted, if there is one."""
    link = re.search(r"/c/([^/?#\s]+)", typed, re.IGNORECASE)
    code = codes.read(link[1]) if link else codes.find(typed)
    if code is None:
        return None
    try:
        teaching().classes.load(code)  # not `load`, to which a table's code is a wrong guess
    except NoSuchClass:
        return None
    return to_class(load(code).code)
