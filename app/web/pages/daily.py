"""The daily five: five puzzles that are the same on every server, and change at midnight UTC.

There is one of each level, so `n` in the URL is both a puzzle's number and its level.
"""

from collections.abc import Mapping
from datetime import UTC, date, datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Malformed
from app.progress.puzzles import LEVELS, Answers
from app.text import read_number
from app.web.pages import posing
from app.web.plumbing.context import person, service
from app.web.table.coach import Puzzle
from parlour.messages import _

blueprint = Blueprint("daily", __name__)
posing.handle_errors(blueprint)


def today() -> date:
    """Today's date in UTC."""
    return datetime.fromtimestamp(service().clock(), UTC).date()


def puzzle_for(day: date, level: int) -> Puzzle:
    """One of a day's five. The games alternate, and the one that is first changes each day."""
    coaches = list(posing.coaches().values())
    coach = coaches[(day.toordinal() + level) % len(coaches)]
    return posing.puzzle_from_seed(coach, level, f"daily {day} {level}")


@blueprint.get("/daily")
def page() -> ResponseReturnValue:
    """The puzzle numbered `n`. Without `n`, the first that is unanswered, or else the result."""
    answers = service().store.progress.answers(person())
    day = _read_day(request.args)
    if "n" in request.args:
        level = _read_level(request.args)
        if not _still_counts(day, answers):
            return redirect(puzzle_for(day, level).address, 303)
        return posing.render(_question(day, level, answers))

    if not _still_counts(day, answers):
        day = today()
    answered = answers.on_day(day.toordinal())
    for level in LEVELS:
        if level not in answered:
            return posing.render(_question(day, level, answers))
    return _render_result(day, answers)


@blueprint.post("/daily")
def answer() -> ResponseReturnValue:
    """Keep an answer, unless the puzzle already has one."""
    progress = service().store.progress
    day = _read_day(request.form)
    level = _read_level(request.form)
    puzzle = puzzle_for(day, level)

    def keep(given: str) -> str:
        is_right = given in puzzle.right
        answers = progress.answer(
            person(),
            lambda before: before.with_daily_answer(day.toordinal(), level, given, is_right),
            service().clock(),
        )
        posing.say_if_too_late(given, answers.on_day(day.toordinal())[level].answer)
        return url_for(".page", day=day, n=level)

    answers = progress.answers(person())
    if not _still_counts(day, answers):
        return redirect(puzzle.address, 303)
    return posing.take_press(_question(day, level, answers), keep)


def _still_counts(day: date, answers: Answers) -> bool:
    """Whether a day's puzzles still add to the streak. If not, they open as ordinary puzzles.

    Today's do, and so do yesterday's for someone who began them and has not begun today's.
    """
    days_ago = (today() - day).days
    return days_ago == 0 or (days_ago == 1 and day.toordinal() == answers.day)


def _question(day: date, level: int, answers: Answers) -> posing.Question:
    answered = answers.on_day(day.toordinal())
    given, onward = None, None
    if level in answered:
        given = answered[level].answer
        label = _("Next puzzle") if len(answered) < len(LEVELS) else _("See how you did")
        onward = posing.Link(label, url_for(".page", day=day))
    return posing.Question(
        puzzle_for(day, level),
        _("Daily puzzle {number} of {total}", number=level, total=len(LEVELS)),
        {"day": day, "n": level},
        given,
        onward,
        note=_("Your first answer counts."),
        shared=url_for(".page", day=day, n=level),
        day=day,
    )


def _render_result(day: date, answers: Answers) -> str:
    answered = answers.on_day(day.toordinal())
    marks = {level: "✓" if answered[level].is_right else "✗" for level in LEVELS}
    return render_template(
        "daily.html",
        day=day,
        today=today(),
        answered=answered,
        marks=marks,
        right=sum(given.is_right for given in answered.values()),
        streak=answers.streak(day.toordinal()),
    )


def _read_day(fields: Mapping[str, str]) -> date:
    if "day" not in fields:
        return today()
    try:
        day = date.fromisoformat(fields["day"])
    except ValueError:
        wrong = _("The day must be a date, written like {example}.", example=today().isoformat())
        raise Malformed(wrong) from None
    if day > today():
        raise Malformed(_("That day has not begun yet. A new day begins at midnight UTC."))
    return day


def _read_level(fields: Mapping[str, str]) -> int:
    wrong = _("The puzzle's number must be a whole number from {lowest} to {highest}.")
    return read_number(fields.get("n", ""), wrong, LEVELS[0], LEVELS[-1])
