"""results.xlsx and results.csv: every finished game at a table, for its host."""

import math
from collections.abc import Iterator

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from app.common import effort
from app.common.text import whole_number
from app.tables.model.table import Table
from app.tables.store.records import FinishedGame
from app.tables.views.access import service
from app.tables.views.adapter import adapter_for
from app.tables.views.answers import unless_host
from app.tables.views.naming import names_of
from app.web import calendar, limits, spreadsheets
from app.web.context import person
from app.web.spreadsheets import Cell, Sheet, Term
from app.web.wording import language
from parlour.messages import _

blueprint = Blueprint("results", __name__)

MOST_GAMES = 1000
"""In one file. A table with more has its results in parts, and part 1 has the latest games."""

_COLUMNS = (
    spreadsheets.GAME,
    spreadsheets.PLAYER,
    spreadsheets.SCORE,
    spreadsheets.WON,
    Term("round", _("Round")),
    spreadsheets.COMPUTER,
)


@blueprint.get("/t/<code:code>/results.xlsx", defaults={"ending": "xlsx"})
@blueprint.get("/t/<code:code>/results.csv", defaults={"ending": "csv"})
def download(code: str, ending: str) -> ResponseReturnValue:
    """A row for each player in each finished game."""
    table = service().store.load(code)
    if refused := unless_host(table, _("Only the host can download the results.")):
        return refused
    parts, most = result_parts(table)
    part = whole_number(request.args.get("part", "1"))
    if part is None or not 1 <= part <= parts:
        abort(404)
    limits.spend(limits.SOLVING)
    effort.wait_for_turn()
    games = service().store.finished_games(table, most, skip=(part - 1) * most)
    columns = *_COLUMNS, *adapter_for(table.kind).columns, spreadsheets.DATE
    rows = (row for game in games for row in _rows(table, game))
    name = "results" if parts == 1 else f"results-part-{part}-of-{parts}"
    today, sheet = calendar.today(), Sheet(spreadsheets.RESULTS, columns, rows)
    if ending == "csv":
        return spreadsheets.as_csv(name, today, sheet)
    return spreadsheets.as_xlsx(name, today, sheet, language=language())


@blueprint.app_template_global()
def result_parts(table: Table) -> tuple[int, int]:
    """How many files it takes to hold a table's results, and how many games each can hold."""
    return max(1, math.ceil(service().store.count_finished(table) / MOST_GAMES)), MOST_GAMES


def _rows(table: Table, game: FinishedGame) -> Iterator[list[Cell]]:
    adapter, seat_ids, match = adapter_for(table.kind), game.lineup.seat_ids, game.lineup.match
    names = names_of(table, seat_ids, person())
    winners = game.result.winners if len(seat_ids) > 1 else ()  # nobody wins alone
    ended = calendar.time_at(game.finished_at) if game.finished_at else None
    for player, work in game.work.items():
        robot = table.seat(seat_ids[player]).computer
        yield [
            game.number,
            names[player].label,
            game.result.scores.get(player),
            int(player in winners),
            match.round if match else None,
            Term(robot, table.kind.robot(robot)) if robot else None,
            *(adapter.figures(work) if work else [None] * len(adapter.columns)),
            ended,
        ]
