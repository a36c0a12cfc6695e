"""What a pupil's device shows: the names, their board, or that there is no lesson."""

from collections.abc import Callable
from functools import partial

from flask import render_template, request
from werkzeug import Response

from app.classes.model import desk as at_desk
from app.classes.model.classroom import Classroom, NameRequest
from app.classes.model.desk import Desk
from app.classes.views import stamps
from app.classes.views.access import own_desk, teaching, to_class
from app.common.errors import Malformed, Refusal
from app.tables.model.kind import NO_SUCH_BUTTON, Button
from app.tables.model.table import Press
from app.tables.service import Sender
from app.tables.views import attributes, banner, faces
from app.tables.views.answers import Asked, is_from_script
from app.tables.views.view import View
from app.web import identity
from app.web.context import time_now

_ACTIONS = {"new": at_desk.next_game, "hint": at_desk.ask_for_hint, "not-me": at_desk.give_back}


def page(classroom: Classroom) -> str:
    """Outside a lesson, this shows no names."""
    now = time_now()
    if desk := own_desk(classroom):
        return _board(classroom, desk, Asked.in_address())
    lesson, asking = classroom.open_lesson(now), _own_request(classroom, now)
    in_use = _names_in_use(classroom, now)
    return render_template(
        "classes/names.html",
        code=classroom.code,
        pupils=classroom.pupils if lesson else None,
        in_use=in_use,
        asking=None if asking and asking.is_refused else asking,
        was_refused=asking and asking.is_refused,
        has_just_ended=classroom.has_just_ended(now),
        stamp=stamps.for_names(classroom, now, in_use, asking),
    )


def stamp(classroom: Classroom) -> str:
    """The stamp that this device's page would have now."""
    now = time_now()
    if desk := own_desk(classroom):
        return stamps.for_desk(classroom, now, desk).stamp
    in_use, asking = _names_in_use(classroom, now), _own_request(classroom, now)
    return stamps.for_names(classroom, now, in_use, asking).stamp


def press(classroom: Classroom) -> Response | str:
    """Take a press of a name, or on the board."""
    code, form, device = classroom.code, request.form, identity.lasting_id()
    lesson, seen = classroom.open_lesson(time_now()), form.get("seen", "")[:20] or None
    if lesson is None:
        return to_class(code)  # whose page says so
    names = "action", "pupil", lesson.activity.kind.piece
    try:
        match [Button(name, value) for name in names for value in form.getlist(name)]:
            case [("pupil", _id) as button]:
                teaching().choose_name(code, device, button.number)
            case [("action", "stop-asking")]:
                teaching().desks.withdraw(code, device)
            case [button]:
                sender = Sender(
                    device, form.get("version", -1, type=int), form.get("board", type=float)
                )
                desk = teaching().play(code, sender, _action_of(button))
                if is_from_script() and desk.device == device:
                    return _board(classroom, desk, Asked(seen))
            case _:
                raise Malformed(NO_SUCH_BUTTON)
    except Refusal as refusal:
        return to_class(code, refusal.message, seen=seen)
    return to_class(code, seen=seen)


def _action_of(button: Button) -> Callable[[Desk, Press], Desk]:
    if button.name == "action" and button.value in _ACTIONS:
        return _ACTIONS[button.value]
    return partial(at_desk.move, button=button)


def _names_in_use(classroom: Classroom, now: float) -> set[int]:
    lesson = classroom.open_lesson(now)
    summaries = teaching().desks.summaries(classroom.code, lesson) if lesson else []
    return {summary.pupil for summary in summaries if summary.has_device}


def _own_request(classroom: Classroom, now: float) -> NameRequest | None:
    requests = teaching().desks.requests(classroom.code) if classroom.open_lesson(now) else []
    return next((each for each in requests if each.device == identity.lasting_id()), None)


def _board(classroom: Classroom, desk: Desk, asked: Asked) -> str:
    now = time_now()
    view = View(desk.table, at_desk.OWNER, now, asked.seen, asked.skip)
    headlines, its_stamp = banner.banner_of(view), stamps.for_desk(classroom, now, desk)
    return render_template(
        "classes/board.html",
        view=view,
        pupil=classroom.pupil(desk.pupil),
        robot=desk.robot,
        stars=desk.stars,
        banner=headlines,
        face=faces.face_of(view, headlines.player),
        opponent=faces.face_of(view, len(view.names) - 1),
        last_event=banner.last_event(view),
        news=banner.news(view, asked.seen),
        hint=view.hint() or view.scene.clue(),
        attributes=attributes.of_board(view, headlines, its_stamp),
    )
