"""One person at a table, alone or against robots, and saying who that is."""

from msgspec.structs import replace

from app.common.errors import Illegal
from app.common.names import look
from app.tables.model import seats, starting, tally
from app.tables.model.table import Press, Seat, Table
from parlour.messages import _


def only_person(table: Table) -> Seat | None:
    """The host's seat, if nobody else has one but robots."""
    people = [seat for seat in table.seats if seat.person]
    return people[0] if len(people) == 1 and people[0].person == table.host else None


def is_family(table: Table) -> bool:
    """Whether several people play here, and not all without names."""
    people = [seat for seat in table.seats if seat.person]
    return len(people) > 1 and any(seat.name for seat in people)


def open_seat(table: Table) -> Seat | None:
    """The seat that anyone at the host's screen may say is theirs. A match is not handed on."""
    seat, played = only_person(table), table.round
    if seat is None or played is None or played.match or seat.id not in played.seat_ids:
        return None
    return None if seat.has_stand_in else seat


def play_as(table: Table, press: Press, name: str | None, help_: str) -> Table:
    """Make the latest game this player's. If someone else has finished it, start them a new one."""
    old, played = open_seat(table), table.round
    if old is None or played is None or press.person != table.host:
        raise Illegal(_("That is not your seat."))
    table.require_same_board(press)
    if look(old.name or "") == look(name or ""):
        return table
    if old.name and name and not played.to_move:
        cleared = tally.clear_board(table, press)
        handed_on, _new = _hand_on(cleared, cleared.seat(old.id), name, help_)
        return starting.begin(handed_on, press)
    handed_on, new = _hand_on(table, old, name, help_)
    seat_ids = tuple(new.id if each == old.id else each for each in played.seat_ids)
    played = replace(played, lineup=replace(played.lineup, seat_ids=seat_ids))
    # A game that New Game ended was the old seat's, so Undo could not bring it back to this one.
    return replace(handed_on, round=played, undoable=None if table.abandoned else table.undoable)


def _hand_on(table: Table, old: Seat, name: str | None, help_: str) -> tuple[Table, Seat]:
    """Put this name's own seat in the old one's place, so that each keeps its games and wins."""
    earlier = (s for s in table.former_seats if (s.person, s.name) == (old.person, name))
    own = next(earlier, Seat(table.next_seat_id))
    new = replace(old, id=own.id, tally=own.tally, name=name, help=help_)
    place = table.seats.index(old)
    return seats.with_seat_added(seats.move_to_former(table, old), new, place), new
