"""Becoming a teacher: by making a class, or by opening a class's private link."""

from flask import make_response, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.service import require_key
from app.classes.views import preview
from app.classes.views.access import is_teacher, load, teaching, to_class
from app.common import names
from app.common.errors import BadLink, Refusal
from app.web import limits
from app.web.context import person
from parlour.messages import Message


def page(**errors: Message | str) -> str:
    """This person's classes, and the form for a new one."""
    preview.keep_out_of_cache()
    return render_template(
        "classes/teach.html",
        classes=teaching().classes.taught_by(person()),
        most=register.MOST_PUPILS,
        errors=errors,
    )


def create() -> ResponseReturnValue:
    """Make a class from a pasted register, once it is plain or its preview has been seen."""
    form = request.form
    if form.get("action") == "edit":
        return page()
    try:
        title = names.tidy(form.get("title", ""))
    except Refusal as refusal:
        return page(title=refusal.message), 422
    try:
        pasted = preview.from_form()
    except Refusal as refusal:
        return page(names=refusal.message), 422
    if not pasted.is_agreed:
        return preview.page(pasted)
    limits.spend(limits.NEW_TABLES)
    try:
        pupils = [register.checked(line.name) for line in pasted.chosen()]
        code = teaching().create(person(), form.get("ticket", ""), title, pupils)
    except Refusal as refusal:
        if pasted.was_shown:
            return preview.page(pasted, error=refusal.message), 422
        return page(names=refusal.message), 422
    return to_class(code)


def offer(class_code: str) -> ResponseReturnValue:
    """What the teacher's link opens. That changes nothing, because apps preview links."""
    classroom, key = load(class_code), (request.form or request.args).get("key", "")
    try:
        require_key(classroom, key)
    except BadLink as bad:
        limits.spend(limits.WRONG_CODES)
        response = make_response(render_template("classes/link.html", reason=bad.message), 404)
    else:
        response = make_response(
            to_class(class_code)
            if is_teacher(classroom)
            else render_template("classes/link.html", classroom=classroom, key=key)
        )
    # The key is in this page's address, which must not be passed on as anyone's referrer.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["Cache-Control"] = "no-store"
    return response


def accept(class_code: str) -> ResponseReturnValue:
    """Give this person the one class."""
    try:
        teaching().accept_link(load(class_code).code, person(), request.form.get("key", ""))
    except BadLink:
        return offer(class_code)
    return to_class(class_code)
