"""The report on a lesson."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model.trend import trend_of
from app.classes.views.access import load_for_teacher, teaching, to_class
from app.common.text import short_day
from app.web import calendar
from parlour.messages import _

_A_TERM = 12  # lessons


def page(class_code: str) -> ResponseReturnValue:
    """The lesson that is asked for, or else the last that anyone joined."""
    classroom = load_for_teacher(class_code)
    book = teaching().mark_book(classroom)
    lessons = book.lessons_joined
    if not lessons:
        return to_class(class_code, _("There will be a report once someone has joined a lesson."))
    asked = request.args.get("lesson", type=int)
    lesson = next((each for each in lessons if each.number == asked), lessons[-1])
    by_level = [series for level in lesson.levels if (series := book.class_series(lesson, level))]
    report = book.report_on(lesson)
    term = [each for each in lessons if each.number <= lesson.number][-_A_TERM:]
    return render_template(
        "classes/report.html",
        classroom=classroom,
        lessons=lessons,
        report=report,
        standings={each.pupil.id: book.standing_of(each) for each in report.pupils},
        term=[book.report_on(each) for each in reversed(term)],
        days={each.number: short_day(calendar.date_at(each.began_at, each.zone)) for each in term},
        by_level=[(series[-1], trend_of(series)) for series in by_level],
    )
