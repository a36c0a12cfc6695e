"""The report on a lesson, and the class's results as a spreadsheet."""

from collections.abc import Iterator, Sequence
from datetime import date

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.classes.model.classroom import Classroom, Lesson
from app.classes.model.report import Dated, report_on
from app.classes.model.work import Work
from app.classes.views.access import load_for_teacher, teaching, to_class
from app.common import effort
from app.common.text import percent, short_day
from app.web import calendar, charts, limits, spreadsheets
from app.web.spreadsheets import Sheet, Term
from app.web.wording import language
from parlour.messages import _

_WHOSE = spreadsheets.DATE, Term("lesson", _("Lesson")), spreadsheets.PLAYER
_LESSON_NUMBER = Term("lesson_number", _("Lesson number"))
_SUMS = (
    spreadsheets.SUMS,
    spreadsheets.RIGHT_FIRST_TIME,
    spreadsheets.TOTALS_MISSED,
    spreadsheets.WRONG_CANT_GO,
)
_GAME_COLUMNS = (
    *_WHOSE,
    spreadsheets.SCORE,
    spreadsheets.WON,
    _LESSON_NUMBER,
    spreadsheets.GAME,
    spreadsheets.COMPUTER,
    *_SUMS,
    spreadsheets.POINTS_GIVEN_AWAY,
)
_PUPIL_COLUMNS = (
    *_WHOSE,
    _LESSON_NUMBER,
    *_SUMS,
    Term("games_finished", _("Games")),
    Term("games_won", _("Wins")),
    Term("average_score", _("Average score")),
)
# Translators: the name of a sheet of results.xlsx.
_PUPILS = Term("pupils", _("pupils"))
_CHARTED = 8  # lessons, whose dates just fit across a phone in two rows
_IN_ONE_ROW = 4


def page(class_code: str) -> ResponseReturnValue:
    """The lesson that is asked for, or else the last that anyone joined."""
    classroom = load_for_teacher(class_code)
    summaries = [each for each in teaching().desks.summaries(class_code) if each.has_joined]
    joined = {summary.lesson for summary in summaries}
    lessons = [each for each in teaching().classes.lessons_of(class_code) if each.number in joined]
    if not lessons:
        return to_class(class_code, _("There will be a report once someone has joined a lesson."))
    asked = request.args.get("lesson", type=int)
    lesson = next((each for each in lessons if each.number == asked), lessons[-1])
    report = report_on(lesson, classroom, lessons, summaries)
    return render_template(
        "classes/report.html",
        classroom=classroom,
        lessons=lessons,
        report=report,
        chart=chart_of([*report.earlier, report.now]),
    )


def chart_of(series: Sequence[Dated]) -> charts.Chart | None:
    """The share right first time, lesson by lesson, once there are two lessons to compare."""
    shares = [(each, share) for each in series if (share := each.work.share_right) is not None]
    if len(shares) < 2:
        return None
    drawn = shares[-_CHARTED:]
    axes, ticks, bars = charts.Axes(0, len(drawn) - 1, top=1), [], []
    for index, (each, share) in enumerate(drawn):
        ticks.append(charts.Tick(axes.x(index), short_day(_date_of(each.lesson))))
        bars.append(axes.line("simulated", (index - 0.3, share), (index + 0.3, 0)))
    return charts.Chart(
        title=_("Lesson by lesson"),
        x_label="",
        x_ticks=ticks,
        y_ticks=axes.y_ticks(charts.as_percent),
        bars=bars,
        lines=[],
        dot=None,
        key={"simulated": _("Right first time")},
        columns=(_("Date"), _("Lesson"), _("Right first time")),
        rows=[
            (
                calendar.day(each.lesson.began_at, each.lesson.zone),
                each.lesson.activity.title,
                percent(share),
            )
            for each, share in shares
        ],
        staggers_ticks=len(drawn) > _IN_ONE_ROW,
    )


def results(class_code: str, extension: str) -> ResponseReturnValue:
    """A row for each game that the class has finished and, in XLSX, a sheet of pupils too."""
    classroom = load_for_teacher(class_code)
    limits.spend(limits.SOLVING)
    effort.wait_for_turn()
    today = calendar.today()
    games = Sheet(spreadsheets.RESULTS, _GAME_COLUMNS, _game_rows(classroom))
    if extension == "csv":
        return spreadsheets.as_csv("results", today, games)
    pupils = Sheet(_PUPILS, _PUPIL_COLUMNS, _pupil_rows(classroom))
    return spreadsheets.as_xlsx("results", today, games, pupils, language=language())


def _game_rows(classroom: Classroom) -> Iterator[Sequence[spreadsheets.Cell]]:
    lessons = {each.number: each for each in teaching().classes.lessons_of(classroom.code)}
    places = {pupil.id: place for place, pupil in enumerate(classroom.pupils)}
    # A pupil or a lesson that is newer than those two lists is left for the next download.
    found = teaching().desks.results(classroom.code)
    games = [game for game in found if game.pupil in places and game.lesson in lessons]
    for game in sorted(games, key=lambda game: (game.lesson, places[game.pupil], game.number)):
        lesson, work = lessons[game.lesson], game.work
        yield (
            _date_of(lesson),
            Term(lesson.activity.name, lesson.activity.title),
            classroom.pupils[places[game.pupil]].label,
            work.score,
            work.wins,
            lesson.number,
            game.number,
            Term(game.robot, lesson.activity.kind.robot(game.robot)) if game.robot else None,
            work.questions,
            work.right,
            _totals_missed(work),
            work.gave_up,
            None if work.score is None else round(work.given_away, 2),
        )


def _pupil_rows(classroom: Classroom) -> Iterator[Sequence[spreadsheets.Cell]]:
    """Each pupil in each lesson that they joined. The sums of an unfinished game count here."""
    summaries = teaching().desks.summaries(classroom.code)
    works = {(each.lesson, each.pupil): each.work for each in summaries if each.has_joined}
    for lesson in teaching().classes.lessons_of(classroom.code):
        for pupil in classroom.pupils:
            if work := works.get((lesson.number, pupil.id)):
                yield (
                    _date_of(lesson),
                    Term(lesson.activity.name, lesson.activity.title),
                    pupil.label,
                    lesson.number,
                    work.questions,
                    work.right,
                    _totals_missed(work),
                    work.gave_up,
                    work.games,
                    work.wins,
                    None if work.average is None else round(work.average, 2),
                )


def _date_of(lesson: Lesson) -> date:
    return calendar.date_at(lesson.began_at, lesson.zone)


def _totals_missed(work: Work) -> str:
    return " ".join(str(total) for total, times in work.missed.items() for _time in range(times))
