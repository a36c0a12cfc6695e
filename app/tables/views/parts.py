"""The parts of the board's page that a lobby, a game in turns and a race each fill in."""

from typing import NamedTuple

from app.tables.views import score_sheet, scoreboard
from app.tables.views.banner import Banner, banner_of
from app.tables.views.controls import Controls, controls_of
from app.tables.views.score_sheet import ScoreSheet
from app.tables.views.scoreboard import PlayerRow
from app.tables.views.view import View


class Parts(NamedTuple):
    """A template, which extends `tables/board.html`, and what it is to draw."""

    template: str
    view: View
    banner: Banner
    controls: Controls
    sheet: ScoreSheet | None
    players: tuple[PlayerRow, ...] | None


def parts_of(view: View) -> Parts:
    """For a lobby, or a game in turns."""
    template = "tables/lobby.html" if view.in_lobby else "tables/table.html"
    sheet = score_sheet.beside_board(view)
    players = scoreboard.beside_board(view, sheet)
    return Parts(template, view, banner_of(view), controls_of(view), sheet, players)
