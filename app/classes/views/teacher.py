"""The teacher's page: choosing a lesson, following it, and looking after the class."""

from collections.abc import Callable
from functools import partial

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from app.classes.model import lessons
from app.classes.model.activity import Activity
from app.classes.model.assessment import LOOKING_BACK
from app.classes.model.classroom import Classroom, Lesson
from app.classes.model.report import Report
from app.classes.pasted import mending
from app.classes.views import adding, preview, stamps
from app.classes.views.access import teaching, to_class
from app.classes.views.joining import invitation_to, teachers_link
from app.common import names
from app.common.errors import Malformed, Refusal
from app.tables.model.kind import NO_SUCH_BUTTON, Button
from app.tables.views.adapter import adapter_for
from app.web import calendar
from app.web.context import person, time_now
from app.web.forms import Form
from app.web.wording import flash
from parlour.messages import _


def page(classroom: Classroom, forms: dict[str, Form] | None = None, **problem: object) -> str:
    """The lesson under way or, between lessons, the choice of the next."""
    now, code = time_now(), classroom.code
    activities = teaching().classes.activities.values()
    lesson, stamp = classroom.open_lesson(now), stamps.for_teacher(classroom, now)
    usual_forms = {a.name: _options(a) for a in activities if a.has_options and not lesson}
    return render_template(
        "classes/teacher.html",
        classroom=classroom,
        lesson=lesson,
        report=_so_far(classroom, lesson) if lesson else None,
        now=now,
        anyone_played=not lesson and _has_anyone_played(classroom),
        requests=teaching().waiting(code) if lesson else [],
        activities=activities,
        typed=request.form.get("names", ""),
        has_spoilt_names=any(mending.is_spoilt(pupil.name) for pupil in classroom.pupils),
        forms=usual_forms | (forms or {}),
        invited=invitation_to(code),
        teachers_link=teachers_link(classroom),
        stamp=stamp,
        **problem,
    )


def press(classroom: Classroom) -> ResponseReturnValue:
    """Take a press on the teacher's page."""
    code, form, now = classroom.code, request.form, time_now()
    try:
        if activity := teaching().classes.activities.get(form.get("lesson", "")):
            return _start(classroom, activity)
        if "level" in form:
            return _set_level(code)
        match form.get("action"):
            case "finish":
                _change(code, partial(lessons.finish, number=form.get("number", type=int), now=now))
            case "grant" | "deny" as answer:
                pupil, number = (Button(n, form.get(n, "")).number for n in ("of", "request"))
                teaching().answer(code, pupil, number, is_granted=answer == "grant")
            case "add" | "preview" | "edit":
                return _add(classroom)
            case "rename":
                return _rename(classroom)
            case "renew":
                teaching().renew_link(code, person())
                flash(_("Your link is new, and every other computer has been shut out."))
                return to_class(code, link=1)
            case "delete":
                teaching().classes.delete(code)
                flash(_("The class has been deleted, with all its pupils' work."))
                return redirect(url_for(".teach"), 303)
            case _:
                raise Malformed(NO_SUCH_BUTTON)
    except Refusal as refusal:
        return to_class(code, refusal.message)
    return to_class(code)


def _change(code: str, action: Callable[[Classroom], Classroom]) -> None:
    teaching().change(code, person(), action)


def _options(activity: Activity) -> Form:
    is_posted = request.form.get("lesson") == activity.name
    return adapter_for(activity.kind).options(request.form if is_posted else None, activity.rules)


def _start(classroom: Classroom, activity: Activity) -> ResponseReturnValue:
    rules = activity.rules
    if activity.has_options:
        form = _options(activity)
        if not form.validate():
            return page(classroom, {activity.name: form}), 422
        rules = activity.kind.rules(**form.data)
    now, zone = time_now(), calendar.readers_zone()
    _change(classroom.code, lambda before: lessons.start(before, activity, rules, now, zone))
    return to_class(classroom.code)


def _add(classroom: Classroom) -> ResponseReturnValue:
    preview.keep_out_of_cache()
    if request.form["action"] == "edit":
        return page(classroom)
    try:
        return adding.press(classroom)
    except Refusal as refusal:
        return page(classroom, error=refusal.message), 422


def _rename(classroom: Classroom) -> ResponseReturnValue:
    try:
        name = names.tidy(request.form.get("title", ""))
    except Refusal as refusal:
        return page(classroom, title_error=refusal.message), 422
    _change(classroom.code, lambda before: replace(before, name=name))
    return to_class(classroom.code, _("The name has been changed."))


def _set_level(code: str) -> ResponseReturnValue:
    """The button's value is a pupil's id and a level, or the id alone to follow the class."""
    pupil, _space, name = request.form["level"].partition(" ")
    level = teaching().classes.activities.get(name)
    if name and not (level and level.levels):
        raise Malformed(NO_SUCH_BUTTON)
    teaching().set_level(code, person(), Button("level", pupil).number, name or None)
    match request.form.get("from"):
        case "report":
            return redirect(url_for(".report", class_code=code, _anchor="moving"), 303)
        case "levels":
            return to_class(code, levels=1, _anchor=f"level-{pupil}")
    return to_class(code)


def _so_far(classroom: Classroom, lesson: Lesson) -> Report:
    """The verdicts that the report would give now. Older lessons have no part in those."""
    return teaching().mark_book(classroom, since=lesson.number - LOOKING_BACK).report_on(lesson)


def _has_anyone_played(classroom: Classroom) -> bool:
    lesson = classroom.lesson
    summaries = teaching().desks.summaries(classroom.code, lesson) if lesson else []
    return any(summary.has_joined for summary in summaries)
