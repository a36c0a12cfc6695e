"""Becoming a teacher: by making a class, or by opening a class's private link."""

from flask import abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.service import require_key
from app.classes.views import preview
from app.classes.views.access import is_teacher, load, load_for_teacher, teaching, to_class
from app.common import names
from app.common.errors import BadLink, Refusal
from app.web import limits
from app.web.context import person
from parlour.messages import Message, _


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


def plan(class_code: str, name: str) -> str:
    """How a lesson might go."""
    classroom = load_for_teacher(class_code)
    activity = teaching().classes.activities.get(name) or abort(404)
    return render_template("classes/plan.html", classroom=classroom, activity=activity)


def offer(class_code: str) -> ResponseReturnValue:
    """What the teacher's link opens. That stores nothing, because apps preview links.

    The key moves from the address to the cookie. Back skips an address that redirects, so once the
    browser has forgotten her, whoever uses it next cannot go back to the key.
    """
    classroom, in_cookie = load(class_code), _cookie_key(class_code)
    key = request.args.get("key", session.get(in_cookie))
    if is_teacher(classroom) and "key" not in request.args:
        return to_class(class_code)
    if key is None:
        reason = _("Open your teacher's link again, with cookies turned on.")
        return render_template("classes/link.html", reason=reason), 404
    try:
        require_key(classroom, key)
    except BadLink as bad:
        limits.count_wrong_code(key)
        # A mistyped key is in this page's address, which must not be passed on as a referrer.
        headers = {"Referrer-Policy": "strict-origin", "Cache-Control": "no-store"}
        return render_template("classes/link.html", reason=bad.message), 404, headers
    if is_teacher(classroom):
        return to_class(class_code)
    if "key" in request.args:
        session[in_cookie] = key
        return redirect(url_for(".offer", class_code=class_code), 303)
    return render_template("classes/link.html", classroom=classroom)


def accept(class_code: str) -> ResponseReturnValue:
    """Give this person the one class."""
    in_cookie = _cookie_key(class_code)
    try:
        teaching().accept_link(load(class_code).code, person(), session.get(in_cookie, ""))
    except BadLink:
        return offer(class_code)
    session.pop(in_cookie, None)
    return to_class(class_code)


def _cookie_key(class_code: str) -> str:
    return f"key to {class_code}"
