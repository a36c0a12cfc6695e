"""The other people at a table, as one browser sees them: who can join, and who is waited for."""

import math
from functools import cached_property
from typing import NamedTuple

from app.table import joining
from app.table.model import PATIENCE, Notice, Seat, Table
from app.table.names import in_sentence
from app.web.table.invitation import Invitation, invitation_to
from parlour.messages import listing

_A_LONG_WAIT = 30  # seconds
_NOTICES: dict[Notice, str] = {
    "made host": "You are now the host of this table.",
    "moved": "Your seat has moved to another device. You can still watch.",
    "claim refused": "The host says that seat is someone else's.",
}


class Wait(NamedTuple):
    """Whose move it is, if anyone's, and seconds until that is mentioned and until it is over."""

    seat: Seat | None
    noticed_in: int
    over_in: int


class Company:
    """`mover` is the seat whose move this browser is watching or making."""

    def __init__(self, table: Table, browser: str, now: float, mover: Seat | None) -> None:
        self._table, self._browser, self._now, self._mover = table, browser, now, mover
        self._is_host, self._is_member = browser == table.host, browser in table.members
        self._seats = table.seats_of(browser)
        self.is_shared = len(table.members) > 1
        """Whether more than one device belongs here."""
        self.in_lobby = table.round is None and bool(table.code) and not table.damaged

    @property
    def host_starts(self) -> bool:
        """Whether the next game waits for the host: in the lobby, and after a round together."""
        played = self._table.round
        return self.in_lobby or bool(played and played.together and not played.game.to_move)

    @property
    def lobby_prompt(self) -> str:
        """What a lobby is waiting for."""
        if self._table.kind.fixed_seats and self.has_room:
            if not self.is_shared:
                return "There is a seat for a guest."
            if self._is_host:
                return "Press New Game, or let another phone take this screen's seat."
        starter = "Press New Game when ready." if self._is_host else "The host starts."
        return f"{len(self._table.seats)} seated. {starter}"

    @property
    def wait(self) -> Wait | None:
        """How this browser's wait for another stands, if it is waiting."""
        waited_for = self._table.host if self.host_starts else self._mover and self._mover.browser
        if not self._is_member or waited_for in (None, self._browser):
            return None
        over_in = math.ceil(self._table.patience_left(self._now))
        noticed_in = max(0, over_in - (PATIENCE - _A_LONG_WAIT))
        return Wait(self._mover, noticed_in, noticed_in if self._is_host else over_in)

    @property
    def is_waiting(self) -> bool:
        """Whether someone plays on this device, and the turn is on another."""
        waiting_for = self._table.waiting_for
        return bool(waiting_for and self._browser not in waiting_for and self._seats)

    @cached_property
    def has_room(self) -> bool:
        """Whether anyone is still expected."""
        return joining.has_room(self._table)

    @cached_property
    def seats_on_offer(self) -> list[Seat]:
        """The existing seats that this browser could pick."""
        offered = joining.seats_on_offer(self._table, self._browser)
        return [seat for seat in offered if seat.freed] if self.has_spare_seat else offered

    @cached_property
    def has_spare_seat(self) -> bool:
        """Whether this browser would get an existing seat without picking one."""
        return joining.spare_seat(self._table, self._browser) is not None

    @cached_property
    def may_add_seat(self) -> bool:
        """Whether this browser could have a new seat."""
        return bool(self._table.code) and joining.may_add_seat(self._table, self._browser)

    @cached_property
    def may_join(self) -> bool:
        """Whether to ask this browser for a name."""
        if self._is_member:
            return self.may_add_seat or joining.unnamed_seat(self._table, self._browser) is not None
        return (
            self.may_add_seat or self.has_spare_seat or bool(self.seats_on_offer and self.has_room)
        )

    @property
    def may_claim(self) -> bool:
        """Whether this browser could be a player's new one."""
        outside = not self._is_member and self._browser not in self._table.removed
        return outside and any(seat.browser for seat in self._table.seats)

    @property
    def claimed(self) -> list[Seat]:
        """The seats that the host is being asked about."""
        return [seat for seat in self._table.seats if seat.claimed_by] if self._is_host else []

    @cached_property
    def invitation(self) -> Invitation | None:
        """The link and code, for a host who is expecting someone."""
        return invitation_to(self._table.code) if self._is_host and self.has_room else None

    @property
    def stood_in_for(self) -> list[Seat]:
        """This browser's seats that a computer is playing."""
        return [seat for seat in self._seats if seat.computer and not seat.freed]

    @cached_property
    def standing(self) -> str:
        """A sentence for a browser that is not in the game, or whose part has changed."""
        table = self._table
        if self._browser in table.removed:
            return joining.REMOVED
        if claimed := [seat for seat in table.seats if seat.claimed_by == self._browser]:
            name = in_sentence(claimed[0].name)
            return f"There is already a seat for {name}. The host is being asked if it is yours."
        if notice := dict(table.notices).get(self._browser):
            return _NOTICES[notice]
        if not self._is_member:
            full = table.inviting and not self.has_room
            return "You are watching, because every seat is taken." if full else "You are watching."
        if self.stood_in_for:
            names = listing(in_sentence(seat.name) for seat in self.stood_in_for)
            return f"A computer is playing for {names}."
        mine = {seat.id for seat in self._seats}
        if table.round and mine and mine.isdisjoint(e.seat_id for e in table.round.entrants):
            if table.is_in_match and not table.round.together:
                return "You have a seat, and play from the next match."
            return "You have a seat, and play from the next game."
        return ""
