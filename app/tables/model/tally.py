"""Who has won how much.

A seat's stored tally leaves out the table's latest game, whose result is added when it is asked
for. So Undo cannot make a win count twice.
"""

from msgspec.structs import replace

from app.tables.model.rounds import Round
from app.tables.model.table import Press, Seat, Table, Tally


def winning_seats(played: Round | None) -> set[int]:
    """The ids of the seats that won a game. Nobody wins alone."""
    if played is None or len(played.seat_ids) == 1:
        return set()
    return {played.seat_ids[player] for player in played.winners}


def champion_seats(played: Round | None) -> set[int]:
    """The ids of the seats that won a match with this round. Nobody is champion alone."""
    if played is None or len(played.seat_ids) == 1:
        return set()
    return {played.seat_ids[player] for player in played.champions}


def tally_with(seat: Seat, latest: Round | None) -> Tally:
    """A seat's tally, with the latest game added if that is over."""
    tally = seat.tally
    if latest is None or latest.outcome is None:
        return tally
    if latest.seat_ids == (seat.id,) and latest.outcome.scores:
        score = latest.outcome.scores[0]
        scores = [score] if tally.best_alone is None else [score, tally.best_alone]
        return replace(
            tally,
            games_alone=tally.games_alone + 1,
            total_alone=tally.total_alone + score,
            best_alone=min(scores, key=latest.kind.rank),
        )
    return replace(
        tally,
        wins=tally.wins + (seat.id in winning_seats(latest)),
        matches=tally.matches + (seat.id in champion_seats(latest)),
    )


def clear_board(table: Table, press: Press) -> Table:
    """Clear the board. A finished game goes into the tallies, and any other counts for nobody."""
    seats = [
        replace(seat, tally=tally_with(seat, table.round), pending=frozenset())
        for seat in table.seats + table.former_seats
    ]
    table = table.with_seats(*seats).with_visitors(notices={})
    cleared = table.next_moment(press)
    return replace(table, round=None, damaged=False, undoable=None, cleared=cleared)
