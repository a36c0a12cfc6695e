"""What the Get better pages share: making a puzzle, showing it, and reading the answer sent."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.coach.model.puzzles import Answers
from app.coach.views.access import coaches, progress
from app.coach.views.coach import Coach, Puzzle
from app.common.errors import Malformed, Refusal
from app.common.text import whole_number
from app.tables.model.kind import NO_SUCH_BUTTON, Button, Pending
from app.web import calendar, limits
from app.web.context import person, time_now
from app.web.invitation import link_to
from app.web.wording import flash
from parlour.draws import Draws
from parlour.messages import Message, Text, _


class ButtonLink(NamedTuple):
    """A link that is drawn as a button."""

    label: Message
    url: str


class Question(NamedTuple):
    """A puzzle, as one page puts it to one person."""

    puzzle: Puzzle
    title: Message
    fields: Mapping[str, object]
    """What the form sends, so that the page can find this question again."""
    given: str | None
    """The person's answer, once there is one."""
    onward: ButtonLink | None
    """Where to go after answering."""
    played: str | None = None
    """The wrong answer that was given before, if the puzzle is being tried again."""
    note: Text | None = None
    """A line about this kind of question."""
    shared: str | None = None
    """The URL to send to a friend, if it is not the puzzle's own."""
    day: date | None = None
    """Whose five it is one of."""
    reminder: ButtonLink | None = None
    """Something that the person may want to do first."""


@lru_cache(maxsize=512)  # making a hard puzzle again adds a fifth to its page
def puzzle_from_seed(coach: Coach, level: int, seed: str) -> Puzzle:
    """Make a puzzle. The same seed gives the same one on every server."""
    return coach.make(level, Draws(seed))


def coach_of(fields: Mapping[str, str]) -> Coach:
    """The coach of the game that a query string or a form names."""
    if coach := coaches().get(fields.get("game", "")):
        return coach
    raise Malformed(_("The address does not name a game that has puzzles."))


def answer_in(fields: Mapping[str, str], name: str, puzzle: Puzzle) -> str | None:
    """The field with this name, if it is one of the puzzle's answers."""
    return fields[name] if fields.get(name) in puzzle.choices else None


def render(
    question: Question, picked: Pending | None = None, refusal: Text | str | None = None
) -> str:
    """A puzzle's page: the question or, once it has been answered, the explanation."""
    limits.spend(limits.SOLVING)
    puzzle = question.puzzle
    answer = question.given if question.given in puzzle.choices else None
    if picked is None:
        picked = _picked_in(request.form or request.args)
    if answer and puzzle.answer_for(picked) != answer:
        picked = frozenset()
    return render_template(
        "coach/puzzle.html",
        question=question,
        puzzle=puzzle,
        answer=answer,
        picked=picked,
        refusal=refusal,
        link=link_to(question.shared or puzzle.address),
    )


def take_press(question: Question, keep: Callable[[str], str]) -> ResponseReturnValue:
    """Deal with a press on the board, on Check or on an `answer` button.

    If that completes an answer, `keep` is given it, and returns the URL that shows the result.
    """
    puzzle, picked = question.puzzle, _picked_in(request.form)
    if piece := request.form.get(puzzle.kind.piece):
        try:
            picked = puzzle.press(picked, Button(puzzle.kind.piece, piece).number)
        except Refusal as refusal:
            return render(question, picked, refusal.message)
        if puzzle.needs_check:
            return render(question, picked)
    answer = request.form.get("answer") or puzzle.answer_for(picked)
    if answer is None:
        return render(question, picked, puzzle.prompt(picked))
    if answer not in puzzle.choices:
        return render(question, picked, NO_SUCH_BUTTON)
    limits.spend(limits.SOLVING)
    address = keep(answer)
    if picked and not puzzle.needs_check:
        # Several pieces may give the same answer, and the board should show the one pressed.
        address += f"&picked={min(picked)}"
    return redirect(address, 303)


def _picked_in(fields: Mapping[str, str]) -> Pending:
    numbers = map(whole_number, fields.get("picked", "")[:100].split())
    return frozenset(number for number in numbers if number is not None)


def keep_answer(puzzle: Puzzle, given: str, add: Callable[[Answers], Answers]) -> Answers:
    """Store an answer by `add`. If it is the first and is wrong, it joins My mistakes too."""
    is_wrong, today = given not in puzzle.right, calendar.today().toordinal()

    def change(before: Answers) -> Answers:
        after = add(before)
        is_first = after.tried > before.tried
        return after.with_mistake(puzzle.query, given, today) if is_first and is_wrong else after

    return progress().answer(person(), change, time_now())


def say_if_too_late(answer: str, first_answer: str) -> None:
    """Tell someone who tried to change their answer that they cannot. A double tap is let pass."""
    if answer != first_answer:
        flash(_("You had already answered this one, and the first answer counts."))


def no_such_puzzle(refusal: Refusal) -> ResponseReturnValue:
    """The page for an address that makes no sense."""
    return render_template("coach/no_puzzle.html", sentence=refusal.message), 404
