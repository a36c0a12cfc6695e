"""Puzzles without end, which get harder as the player succeeds.

A puzzle's URL describes its whole position. The games take turns, unless the player asked for one
game, in which case `only=1` is carried from each puzzle to the next.
"""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.coach.model.puzzles import Answers
from app.coach.views import posing
from app.coach.views.access import coaches, progress
from app.coach.views.coach import Puzzle
from app.common.errors import Refusal
from app.web.context import person
from parlour.draws import Draws
from parlour.messages import _

blueprint = Blueprint("puzzles", __name__)
blueprint.register_error_handler(Refusal, posing.no_such_puzzle)

_TRIES_FOR_A_NEW_PUZZLE = 20


@blueprint.get("/puzzles")
def page() -> str:
    """The puzzle that the URL describes or, if it has no position, this person's next."""
    answers = progress().answers(person())
    known = {name for coach in coaches().values() for name in coach.position_fields}
    if known.isdisjoint(request.args):
        slug = request.args.get("game")
        question = _question(_next_puzzle(answers, slug), answers, one_game_only=bool(slug))
    else:
        puzzle = posing.coach_of(request.args).read(request.args)
        question = _question(puzzle, answers, one_game_only="only" in request.args)
    return posing.render(question)


@blueprint.post("/puzzles")
def answer() -> ResponseReturnValue:
    """Keep an answer to the puzzle that the form describes, unless it already has one."""
    puzzle = posing.coach_of(request.form).read(request.form)
    one_game_only = "only" in request.form

    def keep(given: str) -> str:
        is_right = given in puzzle.right
        answers = posing.keep_answer(
            puzzle,
            given,
            lambda before: before.with_answer(puzzle.kind.slug, puzzle.query, given, is_right),
        )
        posing.say_if_too_late(given, answers.latest[puzzle.query])
        return _address(puzzle, one_game_only)

    return posing.take_press(_question(puzzle, progress().answers(person()), one_game_only), keep)


def _question(puzzle: Puzzle, answers: Answers, one_game_only: bool) -> posing.Question:
    fields = {"game": puzzle.kind.slug, **puzzle.fields}
    if one_game_only:
        fields["only"] = 1
    given = answers.latest.get(puzzle.query)
    onward = None
    if given:
        # Link to the next puzzle's own URL, so that Back returns to it and it can be shared.
        following = _next_puzzle(answers, puzzle.kind.slug if one_game_only else None)
        onward = posing.ButtonLink(_("Next puzzle"), _address(following, one_game_only))
    return posing.Question(puzzle, _("Puzzle"), fields, given, onward)


def _next_puzzle(answers: Answers, slug: str | None) -> Puzzle:
    """A puzzle at the person's level that they have not lately answered, in any game if no `slug`.

    Its seed changes only when they answer one, so reloading is no way out of a hard puzzle.
    """
    if not slug:
        slugs = list(coaches())
        slug = slugs[answers.tried % len(slugs)]
    coach = posing.coach_of({"game": slug})
    for attempt in range(_TRIES_FOR_A_NEW_PUZZLE):
        seed = f"{person()} {answers.tried} {attempt}"
        level = Draws(f"{seed} level").choice(answers.levels_due(slug))
        puzzle = posing.puzzle_from_seed(coach, level, seed)
        if puzzle.query not in answers.latest:
            break
    return puzzle


def _address(puzzle: Puzzle, one_game_only: bool) -> str:
    return f"{puzzle.address}&only=1" if one_game_only else puzzle.address
