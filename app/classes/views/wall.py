"""The projector's page: how to join, the boards, and what the class has done together.

The whole class can see it, so it is given no pupil's figures, and its boards have no names.
"""

import zlib

from flask import render_template

from app.classes.model.activity import PUPIL
from app.classes.model.classroom import Classroom
from app.classes.model.work import added_up
from app.classes.views import stamps
from app.classes.views.access import teaching
from app.classes.views.joining import invitation_to
from app.tables.views.wall import nameless_board
from app.web.context import time_now


def page(classroom: Classroom) -> str:
    """The wall, for the teacher's devices."""
    class_code, now = classroom.code, time_now()
    lesson, stamp = classroom.open_lesson(now), stamps.for_teacher(classroom, now)
    summaries = teaching().desks.summaries(class_code, classroom.lesson) if classroom.lesson else []
    desks = teaching().desks.in_use(class_code, lesson) if lesson else []
    # Each board keeps its place through a lesson, but the register's order would name it.
    desks.sort(key=lambda desk: zlib.crc32(f"{desk.device} {desk.lesson.number}".encode()))
    boards = [
        nameless_board(desk.table, desk.table.round, PUPIL) for desk in desks if desk.table.round
    ]
    return render_template(
        "classes/wall.html",
        code=class_code,
        lesson=classroom.lesson if lesson or classroom.has_just_ended(now) else None,
        is_open=lesson is not None,
        pupils=len(classroom.pupils),
        boards=boards,
        together=added_up(work for each in summaries for work in each.by_level.values()),
        invited=invitation_to(class_code),
        stamp=stamp,
    )
