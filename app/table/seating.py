"""Guests: inviting them, looking after their seats, and carrying on when one has gone."""

import math
from dataclasses import replace

from app.errors import Illegal
from app.table import names, seats
from app.table.model import Press, Table
from app.text import count


def invite(table: Table, press: Press) -> Table:
    """Let people who have the link join, and not only watch."""
    table.require_host(press, "Only the host can invite people.")
    return replace(table, inviting=True)


def close_invitations(table: Table, press: Press) -> Table:
    """Let nobody else join."""
    table.require_host(press, "Only the host can close invitations.")
    return replace(table, inviting=False)


def readmit(table: Table, press: Press) -> Table:
    """Let removed guests join again."""
    table.require_host(press, "Only the host can let people back in.")
    return replace(table, removed=frozenset())


def remove(table: Table, press: Press, seat_id: int) -> Table:
    """Send a guest away. They can still watch."""
    table.require_host(press, "Only the host can remove a guest.")
    browser = _guest_browser(table, press, seat_id)
    return replace(seats.withdraw(table, press, browser), removed=table.removed | {browser})


def leave(table: Table, press: Press) -> Table:
    """Give up this browser's seats."""
    table.require_member(press)
    if press.browser == table.host:
        raise Illegal("Make someone else the host before you leave.")
    held = (seat.since for seat in table.seats_of(press.browser))
    table.require_fresh(press, max(held))
    return seats.vacate(table, press.browser)


def free(table: Table, press: Press, seat_id: int) -> Table:
    """Hold a seat on the host's screen until its owner claims it from a new device."""
    table.require_host(press, "Only the host can free a seat.")
    seat = seats.named_in(table, press, seat_id)
    if seat.browser is None:
        raise Illegal("That seat is a computer's own. Change it in the set-up.")
    table = seats.hand(table, seat._replace(browser=table.host, computer=None, freed=True))
    return table if seat.browser in table.members else table.telling(seat.browser, "moved")


def stand_in(table: Table, press: Press, seat_id: int) -> Table:
    """Hand a seat to a computer. Any player can, once the seat has kept the table waiting."""
    table.require_member(press)
    seat = seats.named_in(table, press, seat_id)
    if seat.computer:
        return table
    if press.browser not in (table.host, seat.browser):
        if seat not in table.movers.values():
            raise Illegal("Only the host can hand that seat to a computer.")
        if wait := math.ceil(table.patience_left(press.now)):
            raise Illegal(f"Give {names.in_sentence(seat.name)} another {count(wait, 'second')}.")
    return seats.hand(table, seat._replace(computer=table.kind.stand_in))


def resume(table: Table, press: Press, seat_id: int) -> Table:
    """Play a seat again after a computer stood in, or stop offering a freed one."""
    seat = seats.named_in(table, press, seat_id)
    if seat.browser != press.browser:
        raise Illegal("That is not your seat.")
    return seats.hand(table, seat._replace(computer=None, freed=False))


def hand_over(table: Table, press: Press, seat_id: int) -> Table:
    """Make a guest the host. The old host keeps their own seats."""
    table.require_host(press, "Only the host can hand the table on.")
    host = _guest_browser(table, press, seat_id)
    kept = tuple(seat._replace(browser=host) if seat.freed else seat for seat in table.seats)
    return (
        replace(table, host=host, seats=kept).telling(host, "made host").telling(table.host, None)
    )


def _guest_browser(table: Table, press: Press, seat_id: int) -> str:
    seat = seats.named_in(table, press, seat_id)
    if seat.browser is None or seat.browser == table.host:
        raise Illegal("No guest holds that seat.")
    return seat.browser
