"""A race's page."""

from collections.abc import Mapping
from functools import partial

from app.tables.model.table import Table
from app.tables.race.banner import banner_of
from app.tables.race.view import RaceView
from app.tables.views import score_sheet, scoreboard
from app.tables.views.controls import controls_of
from app.tables.views.parts import Parts


def parts_of(table: Table, person: str, now: float) -> Parts:
    """What to draw for someone at a table whose latest game is a race."""
    view = RaceView(table, person, now)
    # Not beside a host's own board, where a late tap on Roll would end everyone's round.
    controls = controls_of(view, finish_in_menu=view.may_finish and not view.is_wall)
    sheet = score_sheet.beside_board(view, partial(_on_the_sheet, view))
    lists_players = not (sheet or view.is_wall or view.is_crowd or view.sight.is_private)
    players = scoreboard.rows_of(view) if lists_players else None
    return Parts("tables/race/race.html", view, banner_of(view), controls, sheet, players)


def _on_the_sheet(view: RaceView, ranks: Mapping[int, int]) -> frozenset[int]:
    if view.is_crowd and not view.is_wall and not view.is_host:
        return view.own  # a guest's phone has no room for the whole crowd
    return view.sight.on_screen(ranks)
