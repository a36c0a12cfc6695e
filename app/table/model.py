"""What a table is."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, NamedTuple

from app.errors import Illegal, Stale
from app.games.base import Game, Rules
from app.table.kinds import Kind

PATIENCE = 120
"""Seconds that a table waits for someone before the other players may go on without them."""


class Press(NamedTuple):
    """Who pressed a button, the version of the table that they saw, the time, and the dice."""

    browser: str
    seen: int
    now: float
    rng: Random


class Seat(NamedTuple):
    """A place at a table, which lasts from game to game."""

    id: int
    name: str
    browser: str | None
    """The device that holds it. A computer's own seat has none."""
    computer: str | None = None
    """The strategy that plays it. In a seat that a device holds, this is a stand-in."""
    wins: int = 0
    freed: bool = False
    """Whether it waits, on the host's screen, for its owner's new device."""
    since: int = 0
    """The version of the table at which it last changed hands."""


class Entrant(NamedTuple):
    """A seat as one game remembers it."""

    seat_id: int
    name: str
    computer: str | None


class Match(NamedTuple):
    """One of a table's games, with who played it and by what rules."""

    number: int
    rules: Rules
    entrants: tuple[Entrant, ...]
    game: Game

    def rewound(self, entries: int) -> "Match":
        """The match as it stood after that many entries of its log."""
        return self._replace(game=self.rules.replay(len(self.entrants), self.game.log[:entries]))


@dataclass(frozen=True)
class Table:
    """A code, some seats, and the latest of a series of games."""

    code: str
    kind: Kind
    rules: Rules
    host: str
    seats: tuple[Seat, ...] = ()
    next_seat_id: int = 0
    hints: bool = True
    practice: bool = False
    """Arithmetic practice: the board does not mark which boxes fit."""
    inviting: bool = False
    removed: frozenset[str] = frozenset()
    """Browsers that the host has removed, and that may only watch."""

    games_begun: int = 0
    match: Match | None = None
    damaged: bool = False
    """Whether the latest game is stored but cannot be read."""
    flipped: frozenset[int] = frozenset()
    computers_from: int = 0
    """How long the log was when a person last acted. Computers made the rest."""
    waiting_since: float = 0

    version: int = 0
    board_version: int = 0
    """The version at which the board last changed. Joining raises `version` but not this."""
    changed_at: float = 0

    @property
    def status(self) -> Literal["ready", "playing", "over"]:
        """Where the latest game has got to."""
        if self.match is None:
            return "ready"
        return "over" if self.match.game.turn is None else "playing"

    @property
    def members(self) -> set[str]:
        """The browsers that belong here: the host, and those with a seat."""
        return {self.host} | {seat.browser for seat in self.seats if seat.browser}

    @property
    def seat_to_move(self) -> Seat | None:
        """The seat whose turn it is, unless there is no turn or the seat has left."""
        if self.match is None or (turn := self.match.game.turn) is None:
            return None
        return self.seat(self.match.entrants[turn].seat_id)

    @property
    def waiting_for(self) -> str | None:
        """The browser that must move next."""
        seat = self.seat_to_move
        return seat.browser if seat else None

    def seat(self, seat_id: int | None) -> Seat | None:
        """The seat with this id, if it is still here."""
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def is_guest(self, seat: Seat) -> bool:
        """Whether a device other than the host's holds this seat."""
        return seat.browser not in (None, self.host)

    def patience_left(self, now: float) -> float:
        """Seconds until the players may stop waiting."""
        return max(0, self.waiting_since + PATIENCE - now)

    def with_seat(self, changed: Seat) -> "Table":
        """Replace the seat with the same id, or add a new one."""
        changed = changed._replace(since=self.version + 1)
        if self.seat(changed.id) is None:
            return replace(self, seats=(*self.seats, changed), next_seat_id=changed.id + 1)
        seats = tuple(changed if seat.id == changed.id else seat for seat in self.seats)
        return replace(self, seats=seats)

    def require_host(self, press: Press, to: str) -> None:
        """Refuse anyone but the host."""
        if press.browser != self.host:
            raise Illegal(f"Only the host can {to}.")

    def require_member(self, press: Press) -> None:
        """Refuse those who only watch."""
        if press.browser not in self.members:
            raise Illegal("You are watching this table, so you cannot play at it.")

    def require_fresh(self, press: Press, since: int | None = None) -> None:
        """Refuse a press from a page older than the board, or than the version `since`."""
        if not (self.board_version if since is None else since) <= press.seen <= self.version:
            raise Stale(
                "The table had moved on, so that press was not counted. It is up to date now."
            )
