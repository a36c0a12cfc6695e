"""A class's work as spreadsheets: its finished games, and its mark book."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from flask.typing import ResponseReturnValue

from app.classes.model.activity import Activity
from app.classes.model.assessment import Assessment, Verdict
from app.classes.model.classroom import Classroom, Lesson
from app.classes.model.work import Work
from app.classes.views.access import load_for_teacher, teaching
from app.common import effort
from app.web import calendar, limits, spreadsheets
from app.web.spreadsheets import Cell, Sheet, Term
from app.web.wording import language
from parlour.messages import _

_LESSON = Term("lesson", _("Lesson"))
_LESSON_NUMBER = Term("lesson_number", _("Lesson number"))
_SUMS = (
    spreadsheets.SUMS,
    spreadsheets.RIGHT_FIRST_TIME,
    spreadsheets.TOTALS_MISSED,
    spreadsheets.WRONG_CANT_GO,
)
_JUDGED = Term("sums_judged", _("Sums judged"))
_JUDGED_RIGHT = Term("judged_right", _("Right, of those judged"))
_EVIDENCE = (Term("level", _("Level")), Term("rules", _("House rules")), _JUDGED, _JUDGED_RIGHT)
_VERDICT = Term("verdict", _("Verdict"))
_AVERAGE = Term("average_score", _("Average score"))
_POOLED = Term("earlier_lessons_counted", _("Earlier lessons counted"))
_IMPROVED = Term("improved", _("Improved"))
_GAME_COLUMNS = (
    spreadsheets.DATE,
    _LESSON,
    spreadsheets.PLAYER,
    spreadsheets.SCORE,
    spreadsheets.WON,
    _LESSON_NUMBER,
    spreadsheets.GAME,
    spreadsheets.COMPUTER,
    *_SUMS,
    spreadsheets.POINTS_GIVEN_AWAY,
    *_EVIDENCE,
)
_PUPIL_COLUMNS = (
    spreadsheets.DATE,
    _LESSON_NUMBER,
    _LESSON,
    spreadsheets.PLAYER,
    _VERDICT,
    *_SUMS,
    Term("games_finished", _("Games")),
    Term("games_won", _("Wins")),
    _AVERAGE,
    *_EVIDENCE,
    _POOLED,
    Term("pattern", _("Pattern")),
    _IMPROVED,
)
# Translators: the name of a sheet of results.xlsx.
_PUPILS = Term("pupils", _("pupils"))
_LOW_IS_GOOD = _("The boxes left open, added up. A low score is good.")
_NOTES = Sheet(
    # Translators: the name of a sheet of results.xlsx.
    Term("notes", _("notes")),
    (Term("column", _("Column")), Term("meaning", _("Meaning"))),
    (
        (_VERDICT, _("Empty means “Getting on”: neither “Needs help” nor “Has it” is clear yet.")),
        (spreadsheets.SUMS, _("Every roll that was answered. At Pontoon, moves.")),
        (_JUDGED, _("Those that copying could not answer. The verdict rests on these.")),
        (spreadsheets.TOTALS_MISSED, _("The total of each roll that was not right first time.")),
        (spreadsheets.WRONG_CANT_GO, _("How often they said “I can't go”, but could.")),
        (spreadsheets.SCORE, _LOW_IS_GOOD),
        (_AVERAGE, _LOW_IS_GOOD),
        (spreadsheets.WON, _("1 if they shut every box, or beat the robot.")),
        (spreadsheets.POINTS_GIVEN_AWAY, _("What their choices of boxes cost them. Low is good.")),
        (_POOLED, _("How many were added to a short lesson to settle its verdict.")),
        (_IMPROVED, _("1 if they did better than before, by more than chance would explain.")),
    ),
)


def results(class_code: str, extension: str) -> ResponseReturnValue:
    """A row for each game that the class has finished and, in XLSX, the mark book and notes."""
    classroom = _load(class_code)
    name, today = _file_name("results", classroom), calendar.today()
    games = Sheet(spreadsheets.RESULTS, _GAME_COLUMNS, _game_rows(classroom))
    if extension == "csv":
        return spreadsheets.as_csv(name, today, games)
    sheets = games, _mark_book(classroom), _NOTES
    return spreadsheets.as_xlsx(name, today, *sheets, language=language())


def pupils(class_code: str) -> ResponseReturnValue:
    """The mark book: a row for each pupil in each lesson, absent or not."""
    classroom = _load(class_code)
    name = _file_name("pupils", classroom)
    return spreadsheets.as_csv(name, calendar.today(), _mark_book(classroom))


def _load(code: str) -> Classroom:
    classroom = load_for_teacher(code)
    limits.spend(limits.SOLVING)
    effort.wait_for_turn()
    return classroom


def _file_name(what: str, classroom: Classroom) -> str:
    """The start of the code tells apart classes with one name, or none. It opens nothing."""
    name = spreadsheets.for_a_files_name(classroom.name or "")
    return "-".join(filter(None, [what, name, classroom.code[:3]]))


def _game_rows(classroom: Classroom) -> Iterator[Sequence[Cell]]:
    for lesson in teaching().classes.lessons_of(classroom.code):
        games = teaching().desks.games(classroom.code, lesson)
        counting = (game for game in games if not game.is_struck_out)
        by_pupil = groupby(counting, key=lambda game: game.place.pupil)
        games_of = {pupil: list(theirs) for pupil, theirs in by_pupil}
        date, its_name = calendar.date_at(lesson.began_at, lesson.zone), _term(lesson.activity)
        for pupil in classroom.pupils:
            for number, game in enumerate(games_of.get(pupil.id, []), start=1):
                work, robot = game.work, game.robot
                if not work.games:
                    continue
                yield (
                    date,
                    its_name,
                    pupil.label,
                    work.score,
                    work.wins,
                    lesson.number,
                    number,
                    Term(robot, lesson.activity.kind.robot(robot)) if robot else None,
                    *_sums(work),
                    None if work.score is None else round(work.given_away, 2),
                    *_evidence(lesson, lesson.level_named(game.level), work),
                )


def _mark_book(classroom: Classroom) -> Sheet:
    book = teaching().mark_book(classroom)
    rows = (_pupil_row(each) for lesson in book.lessons for each in book.report_on(lesson).pupils)
    return Sheet(_PUPILS, _PUPIL_COLUMNS, rows)


def _pupil_row(each: Assessment) -> Sequence[Cell]:
    lesson, verdict = each.lesson, each.verdict
    whose = (
        calendar.date_at(lesson.began_at, lesson.zone),
        lesson.number,
        _term(lesson.activity),
        each.pupil.label,
        None if verdict is Verdict.GETTING_ON else Term(verdict.value, verdict.label),
    )
    if each.summary is None:
        return *whose, *[None] * (len(_PUPIL_COLUMNS) - len(whose))
    work = each.summary.work
    return (
        *whose,
        *_sums(work),
        work.games,
        work.wins,
        None if work.average is None else round(work.average, 2),
        *_evidence(lesson, each.level, each.judged.work),
        len(each.pooled),
        Term(each.patterns[0].name, each.patterns[0].title) if each.patterns else None,
        int(each.has_improved),
    )


def _term(activity: Activity) -> Term:
    return Term(activity.name, activity.title)


def _sums(work: Work) -> Sequence[Cell]:
    missed = " ".join(str(total) for total, times in work.missed.items() for _time in range(times))
    return work.questions, work.right, missed, work.gave_up


def _evidence(lesson: Lesson, level: Activity, work: Work) -> Sequence[Cell]:
    return _term(level), level.describe(lesson.rules_at(level)), work.real.out_of, work.real.times
