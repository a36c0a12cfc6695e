"""The report on a lesson."""

from collections.abc import Sequence

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model.activity import ENOUGH_TO_SAY
from app.classes.model.assessment import Dated
from app.classes.views.access import load_for_teacher, teaching, to_class
from app.common.text import short_day
from app.web import calendar, charts
from parlour.messages import _

_CHARTED = 8  # lessons, whose dates just fit across a phone in two rows
_IN_ONE_ROW = 4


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
    return render_template(
        "classes/report.html",
        classroom=classroom,
        lessons=lessons,
        report=book.report_on(lesson),
        by_level=[(series, chart_of(series)) for series in by_level],
    )


def chart_of(series: Sequence[Dated]) -> charts.Chart | None:
    """The share of real questions that were right, once two like lessons have enough of them."""
    series = [each for each in series if each.work.real.out_of >= ENOUGH_TO_SAY]
    if len(series) < 2:
        return None
    drawn = series[-_CHARTED:]
    axes, ticks, bars = charts.Axes(0, len(drawn) - 1, top=1), [], []
    for index, (lesson, _level, work) in enumerate(drawn):
        date = calendar.date_at(lesson.began_at, lesson.zone)
        ticks.append(charts.Tick(axes.x(index), short_day(date)))
        bars.append(axes.line("simulated", (index - 0.3, work.real.fraction), (index + 0.3, 0)))
    level = series[-1].level
    return charts.Chart(
        title=_("{lesson}, lesson by lesson", lesson=level.title),
        x_label="",
        x_ticks=ticks,
        y_ticks=axes.y_ticks(charts.as_percent),
        bars=bars,
        lines=[],
        dot=None,
        key={"simulated": level.measure},
        columns=(_("Date"), level.measure),
        rows=[
            (
                calendar.day(lesson.began_at, lesson.zone),
                _("{right} of {all}", right=work.real.times, all=work.real.out_of),
            )
            for lesson, _level, work in series
        ],
        staggers_ticks=len(drawn) > _IN_ONE_ROW,
    )
