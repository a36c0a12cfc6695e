"""Guests: inviting them, seating them, and carrying on when one has gone."""

import math
from dataclasses import replace

from app.errors import Illegal
from app.table import names
from app.table.model import Press, Seat, Table
from app.table.rounds import Entrant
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
    if browser in table.removed or table.seats_of(browser):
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
        return _hand(table, Seat(table.next_seat_id, name, press.browser))
    if seat_id is None and (table.kind.fixed_seats or not table.inviting):
        seat_id = offered[0].id if offered else None
    seat = table.seat(seat_id)
    if seat is None or seat not in offered:
        raise Illegal(_why_no_seat(table, press.browser))
    if seat.computer:
        table, seat = _start_afresh(table, seat)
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
    held = (seat.since for seat in table.seats_of(press.browser))
    table.require_fresh(press, max(held))
    return _vacate(table, press.browser)


def free(table: Table, press: Press, seat_id: int) -> Table:
    """Hold a seat on the host's screen until its owner claims it from a new device."""
    table.require_host(press, "free a seat")
    seat = _seat(table, press, seat_id)
    if seat.browser is None:
        raise Illegal("That seat is a computer's own. Change it in the set-up.")
    return _hand(table, seat._replace(browser=table.host, computer=None, freed=True))


def stand_in(table: Table, press: Press, seat_id: int) -> Table:
    """Hand a seat to a computer. Any player can, once the seat has kept the table waiting."""
    table.require_member(press)
    seat = _seat(table, press, seat_id)
    if seat.computer:
        return table
    if press.browser not in (table.host, seat.browser):
        if seat not in table.movers.values():
            raise Illegal("Only the host can hand that seat to a computer.")
        if wait := math.ceil(table.patience_left(press.now)):
            raise Illegal(f"Give {names.in_sentence(seat.name)} another {count(wait, 'second')}.")
    return _hand(table, seat._replace(computer=table.kind.stand_in, freed=False))


def resume(table: Table, press: Press, seat_id: int) -> Table:
    """Play a seat again after a computer stood in, or stop offering a freed one."""
    seat = _seat(table, press, seat_id)
    if seat.browser != press.browser:
        raise Illegal("That is not your seat.")
    return _hand(table, seat._replace(computer=None, freed=False))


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
    for seat in table.seats_of(browser):
        table, seat = _start_afresh(table, seat)
        table = _rename(table, seat, seat.name)
    return table


def _start_afresh(table: Table, old: Seat) -> tuple[Table, Seat]:
    """Put a seat with no wins in another's place, on the host's screen and in any game in play."""
    new = Seat(table.next_seat_id, names.default(table.seats.index(old)), table.host)
    seats = tuple(new if seat.id == old.id else seat for seat in table.seats)
    table = replace(table, seats=seats, next_seat_id=new.id + 1)
    return _enter(table, old.id, new), new


def _hand(table: Table, seat: Seat) -> Table:
    """Record that a seat has changed hands."""
    return table.with_seat(seat._replace(since=table.version + 1))


def _rename(table: Table, seat: Seat, name: str) -> Table:
    """Put a person in a seat, under this name in the game under way too."""
    name = names.distinct(name, (other.name for other in table.seats if other.id != seat.id))
    seat = seat._replace(name=name)
    return _hand(_enter(table, seat.id, seat), seat)


def _enter(table: Table, seat_id: int, seat: Seat) -> Table:
    if table.round is None or table.status != "playing":
        return table
    entrant = Entrant(seat.id, seat.name, None)
    entrants = tuple(entrant if e.seat_id == seat_id else e for e in table.round.entrants)
    return replace(table, round=table.round._replace(entrants=entrants))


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
