"""A table as one browser sees it at one moment. Templates read this and decide nothing."""

import math
from functools import cached_property
from typing import NamedTuple

from app.store.tables import stamp_of
from app.table import joining
from app.table.model import PATIENCE, Notice, Seat, Table
from app.table.names import in_sentence
from app.table.rounds import Round
from app.web.table import scoreboard
from app.web.table.adapter import adapter_for
from app.web.table.invitation import Invitation, invitation_to
from app.web.table.scene import Hint

_MOST_NEWS = 12  # log entries read aloud at once: about one turn
_A_LONG_WAIT = 30  # seconds
_NOTICES: dict[Notice, str] = {
    "made host": "You are now the host of this table.",
    "moved": "Your seat has moved to another device. You can still watch.",
    "claim refused": "The host says that seat is someone else's.",
}


class Wait(NamedTuple):
    """Seconds until a wait is worth a mention, and until play can go on regardless."""

    noticed_in: int
    over_in: int


class View:
    """What to draw, what to say and what to offer.

    `seen` is "game.entries": how much of which game's log the page's script has shown. If
    computers have moved since, the board is drawn one entry further on instead of as it stands,
    and the script asks again. That is all there is to playback, and nothing can show early.
    """

    def __init__(
        self, table: Table, browser: str, now: float, seen: str | None = None, skip: bool = False
    ) -> None:
        self.table, self._browser, self._now = table, browser, now
        self.is_host = browser == table.host
        self.is_member, self._seats = browser in table.members, table.seats_of(browser)

        self.round, shown = table.round, _entries_shown(table.round, seen)
        if self.round and seen and not skip:
            entries = max(table.computers_from, shown + 1)
            if entries < len(self.round.game.log):
                self.round = self.round.rewound(entries)
        self.playing_back = self.round is not table.round
        self.status = "playing" if self.playing_back else table.status
        self.my_turn = browser in table.waiting_for and not self.playing_back

        # Whoever has no move to make watches the first who has.
        mine, adapter = table.turn_of(browser), adapter_for(table.kind)
        self.turn = min(self.round.game.to_move, default=None) if self.round else None
        if self.my_turn:
            self.turn = mine
        self.mover = None if self.playing_back or self.turn is None else table.movers[self.turn]
        pending = self.mover.pending if self.mover else frozenset()
        self.scene = adapter.scene(self.round, pending) if self.round else adapter.idle(table.rules)
        entries = len(self.round.game.log) if self.round else 0
        self.seen = f"{table.games_begun}.{entries}"
        self.news = self.scene.story(min(entries - shown, _MOST_NEWS)) if seen else ""
        self.hint: Hint | None = None

    def show_hint(self) -> None:
        """Mark the best move."""
        self.hint = self.scene.hint()

    @property
    def stamp(self) -> str:
        """What the script polls with."""
        return stamp_of(self.table.version, self.table.changed_at)

    @property
    def board_time(self) -> float:
        """What its forms say of the board, beside the version."""
        return self.table.board_changed(self._browser).time

    @property
    def headline(self) -> str:
        """Whose turn it is, or who won."""
        if self.round is None:
            if not self.in_lobby:
                return self.table.kind.title
            return "Waiting for players" if self.has_room else "Ready to play"
        if self.turn is None:
            return self.scene.result()
        name = self.scene.names[self.turn]
        return f"Your turn, {name}" if self.my_turn and self.is_shared else f"{name}'s turn"

    @property
    def prompt(self) -> str:
        """What to do next, or what is being waited for."""
        if self.table.damaged:
            return "The last game here could not be read. Press New Game to play on."
        if self.in_lobby:
            if self.table.kind.fixed_seats and self.has_room:
                if not self.is_shared:
                    return "There is a seat for a guest."
                if self.is_host:
                    return "Press New Game, or let another phone take this screen's seat."
            starter = "Press New Game when ready." if self.is_host else "The host starts."
            return f"{len(self.table.seats)} seated. {starter}"
        if self.playing_back:
            return "The computer is playing."
        return self.scene.prompt(self.my_turn)

    @property
    def in_lobby(self) -> bool:
        """Whether the table is gathering players."""
        return self.round is None and bool(self.table.code) and not self.table.damaged

    @property
    def colour(self) -> int | None:
        """The seat whose colour the banner wears."""
        return next(iter(self.scene.winners), self.turn)

    @property
    def may_start(self) -> bool:
        """Whether to offer New Game."""
        return self.is_host or (self.is_member and (self.status == "over" or self.table.damaged))

    @property
    def wait(self) -> Wait | None:
        """How this browser's wait for another stands, if it is waiting."""
        waited_for = self.table.host if self.in_lobby else self.mover and self.mover.browser
        if not self.is_member or waited_for in (None, self._browser):
            return None
        over_in = math.ceil(self.table.patience_left(self._now))
        noticed_in = max(0, over_in - (PATIENCE - _A_LONG_WAIT))
        return Wait(noticed_in, noticed_in if self.is_host else over_in)

    @property
    def is_waiting(self) -> bool:
        """Whether someone plays on this device, and the turn is on another."""
        waiting_for = self.table.waiting_for
        return bool(waiting_for and self._browser not in waiting_for and self._seats)

    @cached_property
    def has_room(self) -> bool:
        """Whether a newcomer could get a seat."""
        return joining.has_room(self.table)

    @cached_property
    def seats_on_offer(self) -> list[Seat]:
        """The existing seats that this browser could take."""
        return joining.seats_on_offer(self.table, self._browser)

    @cached_property
    def may_add_seat(self) -> bool:
        """Whether this browser could have a new seat."""
        return bool(self.table.code) and joining.may_add_seat(self.table, self._browser)

    @property
    def may_join(self) -> bool:
        """Whether to show the join form."""
        return self.may_add_seat or bool(self.seats_on_offer and self.has_room)

    @property
    def spare_seat(self) -> Seat | None:
        """The existing seat that this browser would get without picking one."""
        return joining.spare_seat(self.table, self._browser)

    @property
    def may_claim(self) -> bool:
        """Whether this browser could be a player's new one."""
        outside = not self.is_member and self._browser not in self.table.removed
        return outside and any(seat.browser for seat in self.table.seats)

    @property
    def claimed(self) -> list[Seat]:
        """The seats that the host is being asked about."""
        return [seat for seat in self.table.seats if seat.claimed_by and self.is_host]

    @property
    def invitation(self) -> Invitation | None:
        """The link and code, for a host who is expecting someone."""
        expecting = self.table.inviting or any(seat.freed for seat in self.table.seats)
        return invitation_to(self.table.code) if self.is_host and expecting else None

    @property
    def stood_in_for(self) -> list[Seat]:
        """This browser's seats that a computer is playing."""
        return [seat for seat in self._seats if seat.computer]

    @property
    def standing(self) -> str:
        """A sentence for a browser that is not in the game."""
        if self._browser in self.table.removed:
            return joining.REMOVED
        if claimed := [seat for seat in self.table.seats if seat.claimed_by == self._browser]:
            name = in_sentence(claimed[0].name)
            return f"There is already a seat for {name}. The host is being asked if it is yours."
        if notice := dict(self.table.notices).get(self._browser):
            return _NOTICES[notice]
        if not self.is_member:
            full = self.table.inviting and not self.has_room
            return "You are watching, because every seat is taken." if full else "You are watching."
        mine = {seat.id for seat in self._seats}
        if self.round and mine and mine.isdisjoint(e.seat_id for e in self.round.entrants):
            return "You have a seat, and play from the next game."
        return ""

    @property
    def players(self) -> list[scoreboard.PlayerRow]:
        """The scoreboard. On one shared screen, no seat is pointed out as yours."""
        you = self._browser if self.is_shared else None
        return scoreboard.rows(self.table, self.round, self.scene, you)

    @cached_property
    def is_shared(self) -> bool:
        """Whether more than one device belongs here."""
        return len(self.table.members) > 1


def _entries_shown(played: Round | None, seen: str | None) -> int:
    game, _, entries = (seen or "").partition(".")
    if played and game == str(played.number) and entries.isdecimal() and len(entries) < 7:
        return int(entries)
    return 0
