"""Who has won how much. No move counts a win: it follows from the latest game's outcome."""

from dataclasses import replace

from app.table.model import Press, Record, Seat, Table
from app.table.rounds import Round


def winning_seats(played: Round | None) -> set[int]:
    """The ids of the seats that won a game. Nobody wins alone."""
    if played is None or len(played.entrants) == 1:
        return set()
    return {played.entrants[place].seat_id for place in played.winners}


def champion_seats(played: Round | None) -> set[int]:
    """The ids of the seats that won a match in company with this round."""
    if played is None or played.standing is None or len(played.entrants) == 1:
        return set()
    return {played.entrants[place].seat_id for place in played.standing.champions}


def record(seat: Seat, latest: Round | None) -> Record:
    """A seat's scores alone, in the latest game and those before it."""
    games, total, best = seat.earlier_scores
    alone = latest and len(latest.entrants) == 1 and latest.entrants[0].seat_id == seat.id
    if not (latest and alone and (outcome := latest.game.outcome) and outcome.scores):
        return seat.earlier_scores
    score = outcome.scores[0]
    return Record(games + 1, total + score, score if best is None else min(best, score))


def put_away(table: Table, press: Press) -> Table:
    """Clear the board. A finished game joins the balances, and any other counts for nobody."""
    won, champions = winning_seats(table.round), champion_seats(table.round)
    seats = tuple(
        seat._replace(
            earlier_wins=seat.earlier_wins + (seat.id in won),
            earlier_matches=seat.earlier_matches + (seat.id in champions),
            earlier_scores=record(seat, table.round),
            pending=frozenset(),
        )
        for seat in table.seats
    )
    cleared = table.next_moment(press)
    return replace(
        table, seats=seats, round=None, damaged=False, notices=(), undoable=None, cleared=cleared
    )
