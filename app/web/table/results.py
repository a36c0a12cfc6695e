"""results.csv: every finished game at a table, for its host."""

import csv
import io

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from app import effort
from app.table import standings
from app.table.rounds import Round
from app.text import plain
from app.web.plumbing import limits
from app.web.plumbing.context import service
from app.web.table.adapter import Adapter, adapter_for
from app.web.table.answers import unless_host

blueprint = Blueprint("results", __name__)

MOST_GAMES = 1000


@blueprint.get("/t/<code:code>/results.csv")
def download(code: str) -> ResponseReturnValue:
    """A row for each player in each finished game."""
    table = service().store.load(code)
    if refused := unless_host(table, "Only the host can download the results."):
        return refused
    limits.spend(limits.SOLVING)
    effort.wait_for_turn()
    adapter, text = adapter_for(table.kind), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["game", "player", "score", "won", "round", "computer", *adapter.columns])
    for played in service().store.finished_rounds(table, MOST_GAMES):
        writer.writerows(_rows(adapter, played))
    # Excel reads UTF-8 only after a byte-order mark.
    response = Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="results.csv")
    return response


def _rows(adapter: Adapter, played: Round) -> list[list[object]]:
    outcome, won, figures = (
        played.game.outcome,
        standings.winning_seats(played),
        adapter.figures(played),
    )
    assert outcome
    rows: list[list[object]] = []
    for place, entrant in enumerate(played.entrants):
        everyone_scores = played.together or (played.match and played.match.plan.is_by_total)
        if everyone_scores and place not in outcome.scores:
            continue  # out of the match by then, or withdrawn
        first = (
            played.number,
            _as_text(entrant.name),
            outcome.scores.get(place),
            int(entrant.seat_id in won),
        )
        more = figures.get(place, [None] * len(adapter.columns))
        rows.append([*first, played.match and played.match.round, entrant.computer, *more])
    return rows


def _as_text(name: str) -> str:
    """Stop a spreadsheet from running a name as a formula. No name begins with a tab."""
    return f"'{name}" if plain(name).startswith(("=", "+", "-", "@")) else name
