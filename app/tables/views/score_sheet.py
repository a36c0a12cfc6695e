"""A match's score sheet: a line for each player, the best first, and a column for each round."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Literal, NamedTuple

from app.common.names import Label
from app.tables.model.matches import MOST_ROUNDS
from app.tables.model.rounds import Round
from app.tables.store.records import Result
from app.tables.views.access import service
from app.tables.views.match_words import title_of
from app.tables.views.naming import PlayerName
from app.tables.views.view import View
from parlour.messages import Message

_ROUNDS_BESIDE_BOARD = 10  # the whole sheet has a page of its own

State = Literal["champion", "leads", "out", "left", "unranked", ""]


class Cell(NamedTuple):
    """One player's round."""

    game: int
    figure: int | None
    """Their score or, in a game without scores, 1 for a win. None if they did not play."""
    won: bool
    cut_short: bool


class ScoreLine(NamedTuple):
    """One player's match."""

    player: int
    name: Label
    cells: list[Cell]
    total: int
    state: State


class ScoreSheet(NamedTuple):
    """A sheet, or the part of one that a page shows."""

    title: Message
    game: int
    """The number of the last game on it."""
    rounds: range
    lines: list[ScoreLine]
    counts_wins: bool
    is_partial: bool


def beside_board(
    view: View, choose: Callable[[Mapping[int, int]], Set[int]] | None = None
) -> ScoreSheet | None:
    """The sheet for the board's page, between a match's rounds and after its last.

    It lists everyone, or those whom `choose` picks, given the ranks of all who can be champion.
    """
    played = view.round
    if played is None or played.match is None or view.status != "over":
        return None
    unranked = played.match.gone | played.match.late
    ranks = {player: rank for player, rank in _ranks(played).items() if player not in unranked}
    shown = choose(ranks) if choose else view.visible
    if not shown:
        return None
    sheet = sheet_of(view.table.code, played, view.names, shown, _ROUNDS_BESIDE_BOARD)
    return sheet._replace(is_partial=sheet.rounds[0] > 1 or shown != view.visible)


def sheet_of(
    code: str,
    played: Round,
    names: Sequence[PlayerName],
    shown: Set[int],
    most_rounds: int = MOST_ROUNDS,
) -> ScoreSheet:
    """The sheet of a finished round's match, up to that round, for the players `shown`."""
    match, standings = played.match, played.standings
    assert match
    assert standings
    results = service().store.match_results(code, match.first_game, played.number, most_rounds)
    ranks, lines = _ranks(played), []
    for player in sorted(shown, key=lambda p: (p not in standings.leaders, ranks[p], p)):
        cells = [_cell(game, result, player, len(names) > 1) for game, result in results.items()]
        if player in match.gone and all(cell.figure is None for cell in cells):
            continue  # they went before they had played
        total = standings.totals[player]
        lines.append(ScoreLine(player, names[player].label, cells, total, _state(played, player)))
    rounds = range(match.round - len(results) + 1, match.round + 1)
    return ScoreSheet(
        title_of(match.plan), played.number, rounds, lines, not match.plan.is_by_total, False
    )


def _ranks(played: Round) -> dict[int, int]:
    """A key for each player, lowest for the best. Those who cannot be champion come last."""
    match, standings = played.match, played.standings
    assert match
    assert standings
    far_behind = 2 * max(standings.totals) + 1
    return {
        player: (played.kind.rank(total) if match.plan.is_by_total else -total)
        + (far_behind if player in match.gone | match.late else 0)
        for player, total in enumerate(standings.totals)
    }


def _state(played: Round, player: int) -> State:
    match, standings = played.match, played.standings
    assert match
    assert standings
    if player in standings.leaders and len(played.seat_ids) > 1:
        return "champion" if standings.is_over else "leads"
    if player in match.gone:
        return "left"
    if player in match.late:
        return "unranked"
    return "out" if player in standings.out else ""


def _cell(game: int, result: Result, player: int, has_company: bool) -> Cell:
    is_winner = player in result.winners
    figure = result.scores.get(player) if result.scores else int(is_winner)
    return Cell(game, figure, is_winner and has_company, player in result.cut_short)
