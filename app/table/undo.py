"""Taking back the last move, or a New Game that ended a game by mistake. It goes one step."""

from dataclasses import replace

from app.errors import Illegal
from app.table.model import Abandoned, LastMove, Press, Table
from app.table.rounds import Round


def is_offered(table: Table, browser: str) -> bool:
    """Whether this browser may undo. Nobody undoes at another's cost."""
    if isinstance(table.undoable, Abandoned):
        return browser == table.host
    if table.undoable is None or table.round is None:
        return False
    seats = [seat for entrant in table.round.entrants if (seat := table.seat(entrant.seat_id))]
    if len(seats) < len(table.round.entrants) or any(s.computer and s.browser for s in seats):
        return False  # someone has gone, and cannot be asked
    mover = seats.pop(table.undoable.place)
    if opponents := {seat.browser for seat in seats if seat.browser}:
        return browser in opponents
    return table.hints and browser == mover.browser


def is_a_favour(table: Table, browser: str) -> bool:
    """Whether what this browser may undo was done on another."""
    if not (isinstance(table.undoable, LastMove) and table.round):
        return False
    return table.undoable.place not in table.places_of(browser, table.round.entrants)


def undo(table: Table, press: Press, abandoned: Round | None = None) -> Table:
    """Go back one step. To bring a game back, the caller loads it, as `abandoned`."""
    table.require_member(press)
    table.require_fresh(press)
    if not is_offered(table, press.browser):
        raise Illegal("There is nothing that you can take back now.")
    step, table = table.undoable, replace(table, undoable=None)
    if isinstance(step, LastMove) and table.round:
        return replace(table, round=table.round.undone_to(step.entries))
    if not (isinstance(step, Abandoned) and abandoned and abandoned.number == step.number):
        raise Illegal("That game can no longer be brought back.")
    pending = dict(step.pending)
    seats = tuple(seat._replace(pending=pending.get(seat.id, frozenset())) for seat in table.seats)
    cleared = table.next_moment(press)
    return replace(table, round=abandoned, games_begun=step.number, seats=seats, cleared=cleared)
