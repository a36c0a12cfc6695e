"""Getting a seat: a new one, one on offer, or one's own back on another device.

A name alone takes only a seat that nobody holds. For any other, the host is asked.
"""

import hashlib
from dataclasses import replace

from app.errors import Illegal
from app.table import names, seats
from app.table.model import Press, Seat, Table

REMOVED = "The host has removed you from this table. You can still watch."


def seats_on_offer(table: Table, browser: str) -> list[Seat]:
    """The existing seats that this browser could pick, freed ones first."""
    if browser in table.members or browser in table.removed:
        return []
    freed = [seat for seat in table.seats if seat.freed]
    if not table.inviting:
        return freed
    at_hosts = [seat for seat in table.seats_of(table.host) if not seat.freed]
    spare = at_hosts[::-1] if table.kind.fixed_seats else at_hosts
    if len(spare) == 1 and table.status != "ready":
        spare = []
    # Where no seat can be added, a guest would rather replace the computer than the host.
    computers = [seat for seat in table.seats if table.kind.fixed_seats and not seat.browser]
    return freed + computers[::-1] + spare


def may_add_seat(table: Table, browser: str) -> bool:
    """Whether this browser could have a new seat. A host can in the lobby, or at an empty table."""
    if browser in table.removed or table.seats_of(browser):
        return False
    is_host = browser == table.host
    welcome = table.status == "ready" or not table.seats if is_host else table.inviting
    return welcome and len(table.seats) < table.kind.seats[-1]


def spare_seat(table: Table, browser: str) -> Seat | None:
    """Where no seat can be added, the one that a newcomer gets without picking."""
    if not table.kind.fixed_seats:
        return None
    offered = [seat for seat in seats_on_offer(table, browser) if not seat.freed]
    at_hosts = [seat for seat in offered if seat.browser]
    if len(at_hosts) == 1 and not names.is_default(at_hosts[0].name):
        offered.remove(at_hosts[0])  # a host who has given a name means to play
    return next(iter(offered), None)


def unnamed_seat(table: Table, browser: str) -> Seat | None:
    """The seat that a host can put their name to, while they wait in the lobby."""
    own = [seat for seat in table.seats_of(browser) if not seat.freed]
    waiting = browser == table.host and table.status == "ready" and table.inviting
    return own[0] if waiting and own and names.is_default(own[0].name) else None


def has_room(table: Table) -> bool:
    """Whether anyone is still expected."""
    freed = any(seat.freed for seat in table.seats)
    return freed or may_add_seat(table, "") or spare_seat(table, "") is not None


def join(table: Table, press: Press, name: str, seat_id: int | None = None) -> Table:
    """Take the seat picked, a freed one with this name, a new one, or the spare one.

    The version is not checked: a whole class joins from the same page.
    """
    name, browser = names.tidy(name), press.browser
    if unnamed := unnamed_seat(table, browser):
        return seats.sit(table, unnamed, browser, name or unnamed.name)
    offered, namesake = seats_on_offer(table, browser), _seat_called(table, name, browser)
    if seat_id is not None:
        if (picked := table.seat(seat_id)) not in offered or picked is None:
            raise Illegal(_why_no_seat(table, browser))
        return _take(table, picked, browser, name, is_theirs=True)
    if namesake and namesake.freed:
        return _take(table, namesake, browser, name, is_theirs=True)
    if namesake and namesake != spare_seat(table, browser):
        # It may be somebody else with the same name, so they need not wait to play.
        table = _ask_host(table, namesake, browser)
        if not may_add_seat(table, browser):
            return table
    if may_add_seat(table, browser):
        name = name or names.unused_default(len(table.seats), (s.name for s in table.seats))
        return seats.sit(table, Seat(table.next_seat_id, name, browser), browser, name)
    if spare := spare_seat(table, browser):
        is_theirs = not name or spare == namesake or names.is_default(spare.name)
        if spare.browser and not is_theirs and table.is_in_match:
            raise Illegal("A match is under way. You can watch, and join when it is over.")
        return _take(table, spare, browser, name, is_theirs)
    if len(offered) == 1 and offered[0].freed and (not name or names.is_default(offered[0].name)):
        return _take(table, offered[0], browser, name, is_theirs=True)
    raise Illegal(_why_no_seat(table, browser))


def claim(table: Table, press: Press, name: str) -> Table:
    """Ask for the seat with this name, and for no other."""
    if press.browser in table.members or press.browser in table.removed:
        raise Illegal(_why_no_seat(table, press.browser))
    if (seat := _seat_called(table, names.tidy(name), press.browser)) is None:
        raise Illegal("Nobody at this table has that name. Type it as it is under Players.")
    if seat.freed:
        return seats.sit(table, seat, press.browser, seat.name)
    return _ask_host(table, seat, press.browser)


def answer_claim(table: Table, press: Press, seat_id: int, granted: bool) -> Table:
    """Give a seat to the device that claims it, in place of any that it took meanwhile. Or not."""
    table.require_host(press, "Only the host can say whose seat it is.")
    seat = seats.named_in(table, press, seat_id)
    if (claimant := seat.claimed_by) is None:
        raise Illegal("Nobody is asking for that seat now.")
    if not granted:
        table = seats.hand(table, seat._replace(claimed_by=None))
        return table if claimant in table.members else table.telling(claimant, "claim refused")
    if claimant != table.host:
        table = seats.withdraw(table, press, claimant)
    table = seats.sit(table, seat, claimant, seat.name)
    return table if seat.browser in table.members else table.telling(str(seat.browser), "moved")


def private_key(table: Table, browser: str) -> str:
    """What a member's private link holds. It gives away nothing of the browser's id."""
    return hashlib.sha256(f"{table.code} {browser}".encode()).hexdigest()[:24]


def holder_of(table: Table, key: str) -> str:
    """The member whose private link this is."""
    for browser in table.members:
        if private_key(table, browser) == key:
            return browser
    raise Illegal("That link has been used, or its seat has gone. Ask for your seat by name.")


def move_here(table: Table, press: Press, key: str) -> Table:
    """Take over all that the device with this private link has here, as host too."""
    if (old := holder_of(table, key)) == press.browser:
        return table
    for seat in table.seats_of(old):
        table = seats.hand(table, seat._replace(browser=press.browser, claimed_by=None))
    host = press.browser if old == table.host else table.host
    table = replace(table, host=host, removed=table.removed - {press.browser})
    return table.telling(old, "moved").telling(press.browser, None)


def _seat_called(table: Table, name: str, browser: str) -> Seat | None:
    if browser in table.members or browser in table.removed:
        return None
    return next((s for s in table.seats if s.browser and name and names.alike(s.name, name)), None)


def _ask_host(table: Table, seat: Seat, browser: str) -> Table:
    return seats.hand(table, seat._replace(claimed_by=browser)).telling(browser, None)


def _take(table: Table, seat: Seat, browser: str, name: str, is_theirs: bool) -> Table:
    if not (is_theirs and seat.browser):
        table, seat = seats.start_afresh(table, seat)
    return seats.sit(table, seat, browser, name or seat.name)


def _why_no_seat(table: Table, browser: str) -> str:
    if browser in table.members:
        return "You are already at this table."
    if browser in table.removed:
        return REMOVED
    if any(seat.freed for seat in table.seats):
        return "Pick your seat, or type the name that it has."
    if not table.inviting:
        return "The host is not inviting players just now. You can still watch."
    if has_room(table):
        return "That seat has been taken. Choose another."
    return "Every seat is taken. You can still watch."
