"""The daily five: the same on every Parlour, from one midnight UTC to the next."""

from collections.abc import Mapping
from datetime import UTC, date, datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Malformed
from app.progress.puzzles import LEVELS, Answers
from app.text import read_number
from app.web.pages import posing, puzzles
from app.web.plumbing.context import person, service
from app.web.table.coach import Puzzle
from parlour.messages import _

blueprint = Blueprint("daily", __name__)
posing.guard(blueprint)


def today() -> date:
    """The day whose five are on offer."""
    return datetime.fromtimestamp(service().clock(), UTC).date()


def puzzle_for(day: date, level: int) -> Puzzle:
    """A day's five go up through the levels. The games take turns, and take turns to begin."""
    coaches = list(posing.coaches().values())
    coach = coaches[(day.toordinal() + level) % len(coaches)]
    return posing.made(coach, level, f"daily {day} {level}")


@blueprint.get("/daily")
def page() -> ResponseReturnValue:
    """One of a day's five. Unless the address says which, the first unanswered, or the result."""
    answers, day = service().store.progress.answers(person()), _day(request.args)
    if "n" in request.args:
        level = _level(request.args)
        if not _is_open(day, answers):
            return redirect(puzzle_for(day, level).address, 303)
    else:
        day = day if _is_open(day, answers) else today()
        level = next((n for n in LEVELS if n not in answers.on_day(day.toordinal())), 0)
        if not level:
            return _result(day, answers)
    given = answers.on_day(day.toordinal())
    onward = "Next puzzle" if len(given) < len(LEVELS) else "See how you did"
    return posing.pose(
        puzzle_for(day, level),
        given[level][0] if level in given else None,
        url_for(".page", day=day, n=level),
        title=f"Daily puzzle {level} of {len(LEVELS)}",
        fields={"day": day, "n": level},
        onward=(onward, url_for(".page", day=day)),
        is_daily=True,
    )


@blueprint.post("/daily")
def answer() -> ResponseReturnValue:
    """Keep an answer, unless the puzzle already has one."""
    progress, day, level = service().store.progress, _day(request.form), _level(request.form)
    puzzle, number = puzzle_for(day, level), day.toordinal()
    if not _is_open(day, progress.answers(person())):
        return puzzles.take_answer(puzzle)
    if given := posing.answer_sent(puzzle):
        is_right = given in puzzle.right
        answers = progress.answer(
            person(),
            lambda a: a.answering_daily(number, level, given, is_right),
            service().clock(),
        )
        posing.say_if_too_late(given, answers.on_day(number)[level][0])
    return redirect(url_for(".page", day=day, n=level), 303)


def _is_open(day: date, answers: Answers) -> bool:
    """Whether a day's five still count as such. Those begun before midnight may be finished."""
    age = (today() - day).days
    return age == 0 or (age == 1 and day.toordinal() == answers.day)


def _result(day: date, answers: Answers) -> str:
    given = answers.on_day(day.toordinal())
    marks = {level: given[level][1] for level in LEVELS}
    streak = answers.streak(day.toordinal())
    return render_template("daily.html", day=day, marks=marks, streak=streak, today=today())


def _day(fields: Mapping[str, str]) -> date:
    try:
        day = date.fromisoformat(fields["day"]) if "day" in fields else today()
    except ValueError:
        raise Malformed(f"The day must be a date, written like {today()}.") from None
    if day > today():
        raise Malformed("That day has not begun yet. A new day begins at midnight UTC.")
    return day


def _level(fields: Mapping[str, str]) -> int:
    return read_number(
        fields.get("n", ""),
        _("The puzzle's number must be a whole number from {lowest} to {highest}."),
        LEVELS[0],
        LEVELS[-1],
    )
