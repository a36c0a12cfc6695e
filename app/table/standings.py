"""Who has won how much. No move counts a win: it follows from the latest game's outcome."""

from dataclasses import replace

from app.table.model import Press, Seat, Table
from app.table.rounds import Round


def wins(seat: Seat, latest: Round | None) -> int:
    """A seat's wins, in the latest game and those before it."""
    return seat.earlier_wins + (seat.id in winning_seats(latest))


def winning_seats(played: Round | None) -> set[int]:
    """The ids of the seats that won a game."""
    return {played.entrants[place].seat_id for place in played.winners} if played else set()


def put_away(table: Table, press: Press) -> Table:
    """Clear the board. A finished game joins the balances, and any other counts for nobody."""
    seats = tuple(
        seat._replace(earlier_wins=wins(seat, table.round), pending=frozenset())
        for seat in table.seats
    )
    cleared = table.next_moment(press)
    return replace(table, seats=seats, round=None, damaged=False, notices=(), cleared=cleared)
