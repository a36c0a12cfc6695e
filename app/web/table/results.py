"""results.csv: every finished game at a table, for its host."""

import csv
import io

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from app import effort
from app.table import tally
from app.table.model import Table
from app.table.rounds import Round
from app.text import plain
from app.web.plumbing import limits
from app.web.plumbing.context import person, service
from app.web.table.adapter import Adapter, adapter_for
from app.web.table.answers import unless_host
from app.web.table.naming import names_of
from parlour.messages import _

blueprint = Blueprint("results", __name__)

MOST_GAMES = 1000


@blueprint.get("/t/<code:code>/results.csv")
def download(code: str) -> ResponseReturnValue:
    """A row for each player in each finished game."""
    table = service().store.load(code)
    if refused := unless_host(table, _("Only the host can download the results.")):
        return refused
    limits.spend(limits.SOLVING)
    effort.wait_for_turn()
    adapter, text = adapter_for(table.kind), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["game", "player", "score", "won", "round", "computer", *adapter.columns])
    for played in service().store.finished_rounds(table, MOST_GAMES):
        writer.writerows(_rows(adapter, table, played))
    # Excel reads UTF-8 only after a byte-order mark.
    response = Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="results.csv")
    return response


def _rows(adapter: Adapter, table: Table, played: Round) -> list[list[object]]:
    assert played.outcome
    scores, figures = played.outcome.scores, adapter.figures(played)
    names, won = names_of(table, played.seat_ids, person()), tally.winning_seats(played)
    everyone_scores = played.boards or (played.match and played.match.plan.is_by_total)
    rows: list[list[object]] = []
    for player, seat_id in enumerate(played.seat_ids):
        if everyone_scores and player not in scores:
            continue  # they were out of the match by then, or had left
        rows.append(
            [
                played.number,
                _as_text(str(names[player].label)),
                scores.get(player),
                int(seat_id in won),
                played.match.round if played.match else None,
                table.seat(seat_id).computer,
                *figures.get(player, [None] * len(adapter.columns)),
            ]
        )
    return rows


def _as_text(name: str) -> str:
    """Stop a spreadsheet from running a name as a formula. No name begins with a tab."""
    return f"'{name}" if plain(name).startswith(("=", "+", "-", "@")) else name
