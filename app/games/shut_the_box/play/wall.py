"""The wall: everyone's box at once, as on a projector."""

from collections.abc import Sequence
from typing import cast

from app.games.shut_the_box.play.scene import SmallBox, house_rules_in
from app.tables.views.scene import Scene, WallBoard
from parlour.shut_the_box.rules import BoxGame, ShutTheBox


class WallScene(Scene):
    """It is given only the boards, and the names, that the reader may see."""

    is_wall = True
    sound = "end"
    playing = None

    def __init__(self, rules: ShutTheBox, boards: Sequence[WallBoard]) -> None:
        self.house_rules = house_rules_in(rules)
        self.side_by_side = [_small(board) for board in boards]

    def prompt(self, my_turn: bool) -> None:
        """The table says how many have finished."""


def _small(board: WallBoard) -> SmallBox:
    game = cast(BoxGame, board.game)
    return SmallBox(
        player=board.player,
        name=board.name.label if board.name else None,
        boxes=game.rules.boxes,
        open=game.open,
        dice=game.dice,
        score=board.score,
        won=board.won,
        halted=board.halted,
        flipped=board.pending,
        is_away=board.is_away,
    )
