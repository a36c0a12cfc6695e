"""The daily five: puzzles that are the same everywhere, and change at the player's midnight.

There is one of each level, so `n` in the URL is both a puzzle's number and its level.
"""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.coach.model.puzzles import LEVELS, Answers
from app.coach.views import posing
from app.coach.views.access import coaches, progress
from app.coach.views.coach import Puzzle
from app.common.errors import Malformed, Refusal
from app.common.text import plain, read_number
from app.web import calendar
from app.web.context import person
from app.web.invitation import link_to
from parlour.messages import Message, _

blueprint = Blueprint("daily", __name__)
blueprint.register_error_handler(Refusal, posing.no_such_puzzle)


_DAY = timedelta(days=1)


class Today(NamedTuple):
    """How a person stands with the daily five, for the home page and Get better."""

    day: date
    """The player's date. Put it in a `data-today`, and the script keeps the page up to date."""
    answered: int
    total: int
    streak: int
    streak_at_stake: int
    """A streak that goes on only if yesterday's five are finished today, or else 0."""

    @property
    def yesterday(self) -> date:
        """The day before."""
        return self.day - _DAY


def todays_five(answers: Answers | None = None) -> Today:
    """This person's day so far. It makes no puzzle, and reads `answers` if they are not given."""
    answers = answers or progress().answers(person())
    today = calendar.today()
    day = today.toordinal()
    answered = len(answers.on_day(day))
    return Today(today, answered, len(LEVELS), answers.streak(day), answers.streak_at_stake(day))


def puzzle_for(day: date, level: int) -> Puzzle:
    """One of a day's five. The games alternate, and the one that is first changes each day."""
    in_turn = list(coaches().values())
    coach = in_turn[(day.toordinal() + level) % len(in_turn)]
    return posing.puzzle_from_seed(coach, level, f"daily {day} {level}")


@blueprint.get("/daily")
def page() -> ResponseReturnValue:
    """The puzzle numbered `n`. Without `n`, the first that is unanswered, or else the result."""
    answers = progress().answers(person())
    day = _read_day(request.args)
    if "n" in request.args:
        return posing.render(_question(day, _read_level(request.args), answers))
    answered = answers.on_day(day.toordinal())
    for level in LEVELS:
        if level not in answered:
            return posing.render(_question(day, level, answers))
    return _render_result(day, answers)


@blueprint.post("/daily")
def answer() -> ResponseReturnValue:
    """Keep an answer, unless the puzzle already has one."""
    day = _read_day(request.form)
    level = _read_level(request.form)
    question = _question(day, level, progress().answers(person()))

    def keep(given: str) -> str:
        is_right, today = given in question.puzzle.right, calendar.today().toordinal()
        answers = posing.keep_answer(
            question.puzzle,
            given,
            lambda before: before.with_daily_answer(day.toordinal(), level, given, is_right, today),
        )
        posing.say_if_too_late(given, answers.on_day(day.toordinal())[level].answer)
        return url_for(".page", day=day, n=level)

    return posing.take_press(question, keep)


def _question(day: date, level: int, answers: Answers) -> posing.Question:
    answered = answers.on_day(day.toordinal())
    given, onward = None, None
    if level in answered:
        given = answered[level].answer
        label = _("Next puzzle") if len(answered) < len(LEVELS) else _("See how you did")
        onward = posing.ButtonLink(label, url_for(".page", day=day))
    today, reminder = todays_five(answers), None
    if day == today.day and today.streak_at_stake and not answered:
        finish = _("Finish yesterday's five to keep your streak.")
        reminder = posing.ButtonLink(finish, url_for(".page", day=today.yesterday))
    return posing.Question(
        puzzle_for(day, level),
        _("Daily puzzle {number} of {total}", number=level, total=len(LEVELS)),
        {"day": day, "n": level},
        given,
        onward,
        note=_note(day, today),
        reminder=reminder,
        shared=url_for(".page", day=day, n=level),
        day=day,
    )


def _note(day: date, today: Today) -> Message:
    if day == today.yesterday:
        return _("These are yesterday's five. Finish them today, and they count for your streak.")
    if day < today.yesterday:
        too_late = _("These are the five of {day}. They no longer count for a streak.")
        return too_late.format(day=day)
    return _("Your first answer counts.")


def _render_result(day: date, answers: Answers) -> str:
    answered = answers.on_day(day.toordinal())
    marks = {level: "✓" if answered[level].is_right else "✗" for level in LEVELS}
    return render_template(
        "coach/daily.html",
        day=day,
        today=todays_five(answers),
        answered=answered,
        marks=marks,
        right=sum(given.is_right for given in answered.values()),
        day_before=day - _DAY if day > date.min else None,
        link=link_to(url_for(".page", day=day)),
    )


def _read_day(fields: Mapping[str, str]) -> date:
    today = calendar.today()
    if not fields.get("day"):
        return today
    try:
        day = date.fromisoformat(plain(fields["day"]))
    except ValueError:
        wrong = _("The day must be a date, written like {example}.", example=today.isoformat())
        raise Malformed(wrong) from None
    if not calendar.has_begun(day):
        raise Malformed(_("That day has not begun yet."))
    return day


def _read_level(fields: Mapping[str, str]) -> int:
    wrong = _("The puzzle's number must be a whole number from {lowest} to {highest}.")
    return read_number(fields.get("n", ""), wrong, LEVELS[0], LEVELS[-1])
