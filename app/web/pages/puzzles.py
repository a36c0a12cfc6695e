"""Puzzles without end, which get harder as the player succeeds. Each has its own address."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from app.errors import Malformed
from app.progress.puzzles import Answers
from app.web.pages import posing
from app.web.plumbing.context import person, service
from app.web.table.coach import Coach, Puzzle
from parlour.draws import Draws

blueprint = Blueprint("puzzles", __name__)
posing.guard(blueprint)

_TRIES = 20  # at a puzzle that this browser has not just seen


@blueprint.get("/puzzles")
def page() -> str:
    """The puzzle that the address names or, if it names none, this browser's next."""
    answers, slug = service().store.progress.answers(person()), request.args.get("game")
    if request.args.keys() <= {"game"}:
        puzzle, only = _next(answers, slug), bool(slug)
    else:
        puzzle, only = _teacher(slug).read(request.args), "only" in request.args
    given = answers.latest.get(puzzle.query)
    # By its own address, so that Back returns to it, and the address bar can be sent to a friend.
    following = given and _address(_next(answers, slug if only else None), only)
    return posing.pose(
        puzzle,
        given,
        puzzle.address,
        title=f"{puzzle.kind.title} puzzle",
        fields={"game": puzzle.kind.slug, **puzzle.fields} | ({"only": 1} if only else {}),
        onward=("Next puzzle", following),
    )


@blueprint.post("/puzzles")
def answer() -> ResponseReturnValue:
    """Answer the puzzle that the form names."""
    return take_answer(_teacher(request.form.get("game")).read(request.form))


def take_answer(puzzle: Puzzle) -> ResponseReturnValue:
    """Keep the answer that was sent, unless the puzzle already has one."""
    if given := posing.answer_sent(puzzle):
        slug, is_right = puzzle.kind.slug, given in puzzle.right
        answers = service().store.progress.answer(
            person(), lambda a: a.answering(slug, puzzle.query, given, is_right), service().clock()
        )
        posing.say_if_too_late(given, answers.latest[puzzle.query])
    return redirect(_address(puzzle, only="only" in request.form), 303)


def _teacher(slug: str | None) -> Coach:
    if coach := posing.coaches().get(slug or ""):
        return coach
    raise Malformed("The address does not name a game that has puzzles.")


def _next(answers: Answers, slug: str | None) -> Puzzle:
    """It stays the same until it is answered. The games take turns, unless one was asked for."""
    slugs = list(posing.coaches())
    slug = slug or slugs[answers.tried % len(slugs)]
    coach = _teacher(slug)
    for attempt in range(_TRIES):
        seed = f"{person()} {answers.tried} {attempt}"
        puzzle = posing.made(coach, Draws(f"{seed} level").choice(answers.levels_due(slug)), seed)
        if puzzle.query not in answers.latest:
            break
    return puzzle


def _address(puzzle: Puzzle, only: bool) -> str:
    return f"{puzzle.address}&only=1" if only else puzzle.address
