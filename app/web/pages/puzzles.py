"""Puzzles without end, which get harder as the player succeeds.

A puzzle's URL describes its whole position. The games take turns, unless the player asked for one
game, in which case `only=1` is carried from each puzzle to the next.
"""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from app.errors import Malformed
from app.progress.puzzles import Answers
from app.web.pages import posing
from app.web.plumbing.context import person, service
from app.web.table.coach import Coach, Puzzle
from parlour.draws import Draws
from parlour.messages import _

blueprint = Blueprint("puzzles", __name__)
posing.handle_errors(blueprint)

_TRIES_FOR_A_NEW_PUZZLE = 20


@blueprint.get("/puzzles")
def page() -> str:
    """The puzzle that the URL describes or, if it names no more than a game, this person's next."""
    answers = service().store.progress.answers(person())
    slug = request.args.get("game")
    if any(name != "game" for name in request.args):
        puzzle = _coach(slug).read(request.args)
        one_game_only = "only" in request.args
    else:
        puzzle = _next_puzzle(answers, slug)
        one_game_only = bool(slug)

    fields = {"game": puzzle.kind.slug, **puzzle.fields}
    if one_game_only:
        fields["only"] = 1

    given = answers.latest.get(puzzle.query)
    onward = None
    if given:
        # Link to the next puzzle's own URL, so that Back returns to it and it can be shared.
        following = _next_puzzle(answers, slug if one_game_only else None)
        onward = posing.Link(_("Next puzzle"), _address(following, one_game_only))
    return posing.render_puzzle(
        puzzle,
        given,
        title=_("{game} puzzle", game=puzzle.kind.title),
        address=puzzle.address,
        fields=fields,
        onward=onward,
    )


@blueprint.post("/puzzles")
def answer() -> ResponseReturnValue:
    """Answer the puzzle that the form describes."""
    coach = _coach(request.form.get("game"))
    return take_answer(coach.read(request.form))


def take_answer(puzzle: Puzzle) -> ResponseReturnValue:
    """Keep the answer that was posted, unless the puzzle already has one, and show the result."""
    if given := posing.answer_sent(puzzle):
        is_right = given in puzzle.right
        answers = service().store.progress.answer(
            person(),
            lambda before: before.with_answer(puzzle.kind.slug, puzzle.query, given, is_right),
            service().clock(),
        )
        posing.say_if_too_late(given, answers.latest[puzzle.query])
    return redirect(_address(puzzle, one_game_only="only" in request.form), 303)


def _coach(slug: str | None) -> Coach:
    if coach := posing.coaches().get(slug or ""):
        return coach
    raise Malformed(_("The address does not name a game that has puzzles."))


def _next_puzzle(answers: Answers, slug: str | None) -> Puzzle:
    """A puzzle at the person's level that they have not lately answered, in any game if no `slug`.

    Its seed changes only when they answer one, so reloading is no way out of a hard puzzle.
    """
    if not slug:
        slugs = list(posing.coaches())
        slug = slugs[answers.tried % len(slugs)]
    coach = _coach(slug)
    for attempt in range(_TRIES_FOR_A_NEW_PUZZLE):
        seed = f"{person()} {answers.tried} {attempt}"
        level = Draws(f"{seed} level").choice(answers.levels_due(slug))
        puzzle = posing.puzzle_from_seed(coach, level, seed)
        if puzzle.query not in answers.latest:
            break
    return puzzle


def _address(puzzle: Puzzle, one_game_only: bool) -> str:
    return f"{puzzle.address}&only=1" if one_game_only else puzzle.address
