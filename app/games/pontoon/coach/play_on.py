"""Playing a puzzle out against Expert Robot, to prove the win.

Nothing is stored, and there is no table. The URL holds the puzzle and the `moves` made since, so
Back takes a move back.
"""

from flask import Blueprint, render_template, request

from app.coach.views import posing
from app.common.errors import Refusal
from app.games.pontoon.adapter import PONTOON
from app.games.pontoon.coach import addresses, puzzle
from app.games.pontoon.play.explaining import compare
from app.tables.model.kind import Button
from app.web import limits
from parlour.draws import Draws
from parlour.messages import Message, Text, _, paragraph
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.rules import PontoonGame
from parlour.pontoon.solver import best_squares

blueprint = Blueprint("play_on", __name__)
blueprint.register_error_handler(Refusal, posing.no_such_puzzle)

_YOU, _ROBOT = 0, 1


@blueprint.get("/pontoon/play-on")
def page() -> str:
    """The grid after the moves so far, the `square` just pressed, and the robot's reply."""
    limits.spend(limits.SOLVING)
    asked = puzzle.read(request.args)
    game = addresses.after_letters(asked.game, request.args.get("moves", ""))
    refusal = None
    if square := request.args.get("square"):
        try:
            game = game.take(Button("square", square).number)
        except Refusal as refused:
            refusal = refused.message
    if game.turn == _ROBOT:
        # The same reply every time, so that a reload changes nothing.
        game = game.take(Draws(str(game.taken)).choice(best_squares(game)))

    moves = game.taken[len(asked.game.taken) :]
    scene = puzzle.scene_of(game)
    return render_template(
        "games/pontoon/play_on.html",
        kind=PONTOON,
        puzzle=asked,
        scene=scene,
        moves=addresses.letters(moves),
        headline=_headline(game),
        refusal=refusal,
        last_move=scene.story(min(len(moves), 1)),
        lesson=_first_slip(asked.game, moves) if game.winners == (_ROBOT,) else None,
    )


def _headline(game: PontoonGame) -> Message:
    if game.winners == (_YOU,):
        return _("You win. That proves it!")
    if game.winners:
        return _("{robot} wins.", robot=PONTOON.robot("perfect"))
    return _("Your turn")


def _first_slip(game: PontoonGame, moves: tuple[int, ...]) -> Text | None:
    """The move that let the win go, beside one that would have kept it."""
    for square in moves:
        position, value = GridPosition.of(game), game.values[square]
        if game.turn == _YOU and value not in position.winning:
            return paragraph(
                _("The win slipped away at a total of {total}.", total=position.total),
                compare(position, value),
            )
        game = game.take(square)
    return None
