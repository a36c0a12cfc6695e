"""The wall: many boards at once, as on a projector. One serves both a race and a lesson.

`templates/tables/wall.html` lays it out, and each game's `small_boards` macro draws its boards.
"""

from typing import NamedTuple

from app.common.names import Label
from app.tables.model.kind import Pending
from app.tables.model.rounds import Round
from app.tables.model.table import Table
from parlour.game import Game


class WallBoard(NamedTuple):
    """One small board. It holds only what the reader may know."""

    game: Game
    pending: Pending = frozenset()
    player: int | None = None
    name: Label | None = None
    score: int | None = None
    won: bool = False
    halted: bool = False
    is_away: bool = False


def nameless_board(table: Table, played: Round, player: int) -> WallBoard:
    """A player's board as it stands, with nothing to say whose it is."""
    return WallBoard(played.board_of(player), table.seat(played.seat_ids[player]).pending)
