"""The steps that joining, leaving and looking after seats are made of."""

from dataclasses import replace

from app.errors import Illegal
from app.table import names
from app.table.model import Press, Seat, Table
from parlour.game import Withdraw


def named_in(table: Table, press: Press, seat_id: int) -> Seat:
    """The seat that a press is about, unless it has changed hands since the page was drawn."""
    if (seat := table.seat(seat_id)) is None:
        raise Illegal("That seat is no longer at this table.")
    table.require_fresh(press, seat.since)
    return seat


def hand(table: Table, seat: Seat) -> Table:
    """Record that a seat has changed hands."""
    return _enter(table, seat.id, seat).with_seat(seat._replace(since=table.version + 1))


def sit(table: Table, seat: Seat, browser: str, name: str) -> Table:
    """Put a person in a seat, under this name in the game under way too."""
    name = names.distinct(name, (other.name for other in table.seats if other.id != seat.id))
    seat = seat._replace(name=name, browser=browser, computer=None, freed=False, claimed_by=None)
    return hand(table, seat).telling(browser, None)


def start_afresh(table: Table, old: Seat) -> tuple[Table, Seat]:
    """Put a seat with no wins in another's place, on the host's screen.

    It takes over any single game in play, but waits for the end of a match.
    """
    others = (seat.name for seat in table.seats if seat.id != old.id)
    name = names.unused_default(table.seats.index(old), others)
    new = Seat(table.next_seat_id, name, table.host, since=table.version + 1)
    seats = tuple(new if seat.id == old.id else seat for seat in table.seats)
    table = replace(table, seats=seats, next_seat_id=new.id + 1, undoable=None)
    return table if table.is_in_match else _enter(table, old.id, new), new


def vacate(table: Table, browser: str) -> Table:
    """Drop a browser's seats; a computer finishes their game. Fixed seats go back to the host."""
    leaving = table.seats_of(browser)
    if table.kind.fixed_seats:
        for seat in leaving:
            table, _ = start_afresh(table, seat)
    else:
        table = replace(table, seats=tuple(s for s in table.seats if s.browser != browser))
    if table.round is None or table.round.is_last:
        return table
    gone = {seat.id for seat in leaving}
    entrants = tuple(
        e._replace(left=True) if e.seat_id in gone else e for e in table.round.entrants
    )
    return replace(table, round=replace(table.round, entrants=entrants), undoable=None)


def withdraw(table: Table, press: Press, browser: str) -> Table:
    """Vacate a browser's seats. In a round played together, take their boards away too."""
    before, table = table, vacate(table, browser)
    has_boards = before.round and before.round.together and not before.round.is_last
    if (played := table.round) is None or not has_boards:
        return table
    entrants = list(played.entrants)
    for place in before.places_of(browser, entrants):
        entrants[place] = entrants[place]._replace(withdrawn=True)
        played = played.moved_to(played.game.apply(Withdraw(), press.rng, place))
    return replace(table, round=replace(played, entrants=tuple(entrants)))


def _enter(table: Table, seat_id: int, seat: Seat) -> Table:
    if table.round is None or table.status != "playing":
        return table
    entrants = tuple(
        seat.entrant._replace(late=entrant.late) if entrant.seat_id == seat_id else entrant
        for entrant in table.round.entrants
    )
    return replace(table, round=replace(table.round, entrants=entrants))
