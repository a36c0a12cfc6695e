"""Guests: inviting them, seating them, and carrying on when one has gone."""

import math
from dataclasses import replace

from app.errors import Illegal
from app.table import names
from app.table.model import Press, Seat, Table
from app.text import count

REMOVED = "The host has removed you from this table. You can still watch."


def invite(table: Table, press: Press) -> Table:
    """Let people who have the link join, and not only watch."""
    table.require_host(press, "invite people")
    return replace(table, inviting=True)


def close_invitations(table: Table, press: Press) -> Table:
    """Let nobody else join."""
    table.require_host(press, "close invitations")
    return replace(table, inviting=False)


def readmit(table: Table, press: Press) -> Table:
    """Let removed guests join again."""
    table.require_host(press, "let people back in")
    return replace(table, removed=frozenset())


def seats_on_offer(table: Table, browser: str) -> list[Seat]:
    """The existing seats that this browser could take, freed ones first."""
    if browser in table.members or browser in table.removed:
        return []
    freed = [seat for seat in table.seats if seat.freed]
    if not table.inviting:
        return freed
    if not table.kind.fixed_seats:
        return freed + [s for s in table.seats if s.browser == table.host and not s.freed]
    if freed or any(map(table.is_guest, table.seats)):
        return freed
    # The second seat, unless that would leave the guest playing the computer instead of the host.
    first, second = table.seats
    return [first if first.computer and not second.computer else second]


def may_add_seat(table: Table, browser: str) -> bool:
    """Whether this browser could have a new seat. A host with none can, in the lobby."""
    if browser in table.removed or any(seat.browser == browser for seat in table.seats):
        return False
    welcome = table.status == "ready" if browser == table.host else table.inviting
    return welcome and len(table.seats) < table.kind.seats[-1]


def has_room(table: Table) -> bool:
    """Whether a newcomer could get a seat."""
    return may_add_seat(table, "") or bool(seats_on_offer(table, ""))


def join(table: Table, press: Press, name: str, seat_id: int | None = None) -> Table:
    """Take the seat asked for, a freed one with this name, a new one, or the one on offer.

    The version is not checked: a whole class joins from the same page.
    """
    name, offered = names.tidy(name), seats_on_offer(table, press.browser)
    if seat_id is None:
        seat_id = next((s.id for s in offered if s.freed and names.alike(s.name, name)), None)
    if seat_id is None and may_add_seat(table, press.browser):
        name = name or names.default(len(table.seats))
        name = names.distinct(name, (seat.name for seat in table.seats))
        return table.with_seat(Seat(table.next_seat_id, name, press.browser))
    if seat_id is None and (table.kind.fixed_seats or not table.inviting):
        seat_id = offered[0].id if offered else None
    seat = table.seat(seat_id)
    if seat is None or seat not in offered:
        raise Illegal(_why_no_seat(table, press.browser))
    if seat.computer:
        seat = Seat(seat.id, names.default(table.seats.index(seat)), None)
    return _rename(table, seat._replace(browser=press.browser, freed=False), name or seat.name)


def remove(table: Table, press: Press, seat_id: int) -> Table:
    """Send a guest away. They can still watch."""
    table.require_host(press, "remove a guest")
    browser = _guest_browser(table, press, seat_id)
    return replace(_vacate(table, browser), removed=table.removed | {browser})


def leave(table: Table, press: Press) -> Table:
    """Give up this browser's seats."""
    table.require_member(press)
    if press.browser == table.host:
        raise Illegal("Make someone else the host before you leave.")
    held = (seat.since for seat in table.seats if seat.browser == press.browser)
    table.require_fresh(press, max(held))
    return _vacate(table, press.browser)


def free(table: Table, press: Press, seat_id: int) -> Table:
    """Hold a seat on the host's screen until its owner claims it from a new device."""
    table.require_host(press, "free a seat")
    seat = _seat(table, press, seat_id)
    if seat.browser is None:
        raise Illegal("That seat is a computer's own. Change it in the set-up.")
    return table.with_seat(seat._replace(browser=table.host, computer=None, freed=True))


def stand_in(table: Table, press: Press, seat_id: int) -> Table:
    """Hand a seat to a computer. Any player can, once the seat has kept the table waiting."""
    table.require_member(press)
    seat = _seat(table, press, seat_id)
    if seat.computer:
        return table
    if press.browser not in (table.host, seat.browser):
        if seat != table.seat_to_move:
            raise Illegal("Only the host can hand that seat to a computer.")
        if wait := math.ceil(table.patience_left(press.now)):
            raise Illegal(f"Give {names.in_sentence(seat.name)} another {count(wait, 'second')}.")
    return table.with_seat(seat._replace(computer=table.kind.stand_in, freed=False))


def take_back(table: Table, press: Press, seat_id: int) -> Table:
    """Play a seat again after a computer stood in, or stop offering a freed one."""
    seat = _seat(table, press, seat_id)
    if seat.browser != press.browser:
        raise Illegal("That is not your seat.")
    return table.with_seat(seat._replace(computer=None, freed=False))


def hand_over(table: Table, press: Press, seat_id: int) -> Table:
    """Make a guest the host. The old host keeps their own seats."""
    table.require_host(press, "hand the table on")
    host = _guest_browser(table, press, seat_id)
    seats = tuple(seat._replace(browser=host) if seat.freed else seat for seat in table.seats)
    return replace(table, host=host, seats=seats)


def _seat(table: Table, press: Press, seat_id: int) -> Seat:
    if (seat := table.seat(seat_id)) is None:
        raise Illegal("That seat is no longer at this table.")
    table.require_fresh(press, seat.since)
    return seat


def _guest_browser(table: Table, press: Press, seat_id: int) -> str:
    seat = _seat(table, press, seat_id)
    if seat.browser is None or seat.browser == table.host:
        raise Illegal("No guest holds that seat.")
    return seat.browser


def _vacate(table: Table, browser: str) -> Table:
    """Drop a browser's seats; a computer finishes their game. Fixed seats go back to the host."""
    if not table.kind.fixed_seats:
        return replace(table, seats=tuple(s for s in table.seats if s.browser != browser))
    for position, seat in enumerate(table.seats):
        if seat.browser == browser:
            table = _rename(table, Seat(seat.id, "", table.host), names.default(position))
    return table


def _rename(table: Table, seat: Seat, name: str) -> Table:
    """Put a person in a seat, under this name in the game under way too."""
    name = names.distinct(name, (other.name for other in table.seats if other.id != seat.id))
    if table.match and table.status == "playing":
        entrants = tuple(
            entrant._replace(name=name, computer=None) if entrant.seat_id == seat.id else entrant
            for entrant in table.match.entrants
        )
        table = replace(table, match=table.match._replace(entrants=entrants))
    return table.with_seat(seat._replace(name=name))


def _why_no_seat(table: Table, browser: str) -> str:
    if browser in table.members:
        return "You are already at this table."
    if browser in table.removed:
        return REMOVED
    if not table.inviting:
        return "The host is not inviting players just now. You can still watch."
    if may_add_seat(table, browser) or seats_on_offer(table, browser):
        return "That seat has been taken. Choose another."
    return "Every seat is taken. You can still watch."
