"""One pupil, for their teacher: their lessons, their games, and renaming or removing them."""

from functools import partial

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model import register
from app.classes.model.classroom import Classroom
from app.classes.model.report import Dated
from app.classes.views.access import load_for_teacher, teaching, to_class
from app.classes.views.report import chart_of
from app.common.errors import Refusal
from app.tables.model.kind import NO_SUCH_BUTTON
from app.tables.views.adapter import adapter_for
from app.tables.views.naming import PlayerName
from app.tables.views.scene import Showing
from app.web.context import person
from parlour.messages import _


def page(class_code: str, pupil: int) -> ResponseReturnValue:
    """The pupil's lessons, by date."""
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


def games(class_code: str, pupil: int, number: int) -> ResponseReturnValue:
    """The pupil's games in one lesson, move by move."""
    classroom = load_for_teacher(class_code)
    found = next((each for each in classroom.pupils if each.id == pupil), None)
    lessons = {each.number: each for each in teaching().classes.lessons_of(class_code)}
    if found is None or number not in lessons:
        return _page(classroom, pupil)
    lesson, shown = lessons[number], []
    for played, robot in teaching().desks.games(class_code, lesson, pupil):
        names = [PlayerName(found.label)]
        if robot:
            names.append(PlayerName(played.kind.robot(robot)))
        showing = Showing(played.game, played.rules, names, looking_back=True)
        work = lesson.activity.work_in(played, frozenset(), robot)
        shown.append((adapter_for(played.kind).scene(showing), work))
    return render_template(
        "classes/games.html", classroom=classroom, pupil=found, lesson=lesson, games=shown
    )


def _page(classroom: Classroom, pupil_id: int, **problem: object) -> ResponseReturnValue:
    try:
        pupil = classroom.pupil(pupil_id)
    except Refusal as gone:
        return to_class(classroom.code, gone.message)
    summaries = teaching().desks.summaries_of(classroom.code, pupil_id)
    lessons = {each.number: each for each in teaching().classes.lessons_of(classroom.code)}
    series = [Dated(lessons[each.lesson], each.work) for each in summaries if each.has_joined]
    # Sums and Pontoon cannot be compared, so the chart keeps to the game that was played last.
    alike = [
        each for each in series if each.lesson.activity.kind is series[-1].lesson.activity.kind
    ]
    shown = render_template(
        "classes/pupil.html",
        classroom=classroom,
        pupil=pupil,
        series=series,
        chart=chart_of(alike),
        **problem,
    )
    return shown, 422 if problem else 200
