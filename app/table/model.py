"""What a table is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from app.errors import Illegal, Stale
from app.table.kind import Kind, Pending
from app.table.matches import Plan
from app.table.rounds import Entrant, Round
from parlour.game import Rules

PATIENCE = 120
"""Seconds that a table waits for someone before the other players may go on without them."""


class Moment(NamedTuple):
    """When something changed. The time tells versions apart after a back-up is restored."""

    version: int = 0
    time: float = 0


_NEVER = Moment()

Notice = Literal["made host", "moved", "claim refused"]


class Press(NamedTuple):
    """Who pressed a button, the version that their page showed, the time, and the dice."""

    browser: str
    version: int
    now: float
    rng: Random
    board_time: float | None = None
    """When the board on their page had last changed, if the page says."""


class Record(NamedTuple):
    """Someone's scores in games played alone."""

    games: int = 0
    total: int = 0
    best: int | None = None


_NO_RECORD, _ONE_GAME = Record(), Plan()


class LastMove(NamedTuple):
    """A move that can be taken back: whose it was, and the length of the game's log before it."""

    place: int
    entries: int


class Abandoned(NamedTuple):
    """A game that New Game ended, and what each of its seats had pending."""

    number: int
    pending: tuple[tuple[int, Pending], ...]


class Seat(NamedTuple):
    """A place at a table, which lasts from game to game."""

    id: int
    name: str
    browser: str | None
    """The device that holds it. A computer's own seat has none."""
    computer: str | None = None
    """The strategy that plays it. In a seat that a device holds, this is a stand-in."""
    earlier_wins: int = 0
    """In the games before the latest. See `standings`."""
    earlier_matches: int = 0
    earlier_scores: Record = _NO_RECORD
    freed: bool = False
    """Whether it waits, on the host's screen, for its owner's new device."""
    since: int = 0
    """The version of the table at which it last changed hands."""
    pending: Pending = frozenset()
    board_changed: Moment = _NEVER
    """A press from an older page is stale."""
    claimed_by: str | None = None
    """Another device, which says that it is this player's. The host decides."""

    @property
    def entrant(self) -> Entrant:
        """How a game remembers it. A person with a stand-in is still a person."""
        computer = None if self.browser else self.computer
        return Entrant(self.id, self.name, computer, None if self.freed else self.browser)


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
    plan: Plan = _ONE_GAME
    together: bool = False
    """Whether everyone plays at once."""
    discreet: bool = False
    """Whether only the top few may be named with their scores."""
    inviting: bool = False
    removed: frozenset[str] = frozenset()
    """Browsers that the host has removed, and that may only watch."""
    notices: tuple[tuple[str, Notice], ...] = ()
    """What others have done to each browser's standing since the game began."""

    games_begun: int = 0
    round: Round | None = None
    damaged: bool = False
    """Whether the latest game is stored but cannot be read."""
    undoable: LastMove | Abandoned | None = None
    computers_from: int = 0
    """How long the log was when a person last acted. Computers made the rest."""
    waiting_since: float = 0

    version: int = 0
    cleared: Moment = _NEVER
    """When the board was last cleared, for a new game or a lobby."""
    changed_at: float = 0
    milestone: Moment = _NEVER
    """The last change that was more than someone's move at a board of their own."""

    @property
    def status(self) -> Literal["ready", "playing", "over"]:
        """Where the latest game has got to."""
        if self.round is None:
            return "ready"
        return "playing" if self.round.game.to_move else "over"

    @property
    def is_in_match(self) -> bool:
        """Whether a match has begun and not yet ended."""
        return bool(self.round and self.round.match and not self.round.is_last)

    @cached_property
    def members(self) -> set[str]:
        """The browsers that belong here: the host, and those with a seat."""
        return {self.host} | {seat.browser for seat in self.seats if seat.browser}

    @cached_property
    def movers(self) -> dict[int, Seat]:
        """The seats that may move, by their places in the game. Any that has left is omitted."""
        if self.round is None:
            return {}
        places, entrants = sorted(self.round.game.to_move), self.round.entrants
        return {place: seat for place in places if (seat := self.seat(entrants[place].seat_id))}

    @cached_property
    def waiting_for(self) -> set[str]:
        """The browsers that have a move to make."""
        return {s.browser for s in self.movers.values() if s.browser and self.is_played(s)}

    def turn_of(self, browser: str) -> int | None:
        """The place that a browser plays now. Seats that share one play one after another."""
        own = (
            p for p, seat in self.movers.items() if seat.browser == browser and self.is_played(seat)
        )
        return next(own, None)

    def is_played(self, seat: Seat) -> bool:
        """Whether a seat's holder plays it. The host plays a freed one only to keep turns going."""
        return not (seat.freed and self.round and self.round.together)

    def seat(self, seat_id: int | None) -> Seat | None:
        """The seat with this id, if it is still here."""
        return self._seats_by_id.get(seat_id)

    def places_of(self, browser: str, entrants: Sequence[Entrant]) -> list[int]:
        """The places that a browser's seats have in a game."""
        held = {seat.id for seat in self.seats_of(browser) if self.is_played(seat)}
        return [place for place, entrant in enumerate(entrants) if entrant.seat_id in held]

    def seats_of(self, browser: str) -> list[Seat]:
        """The seats that a browser holds."""
        return [seat for seat in self.seats if seat.browser == browser]

    def is_guest(self, seat: Seat) -> bool:
        """Whether a device other than the host's holds this seat."""
        return seat.browser not in (None, self.host)

    def patience_left(self, now: float) -> float:
        """Seconds until the players may stop waiting."""
        return max(0, self.waiting_since + PATIENCE - now)

    def with_seat(self, changed: Seat) -> "Table":
        """Replace the seat with the same id, or add a new one."""
        if self.seat(changed.id) is None:
            return replace(self, seats=(*self.seats, changed), next_seat_id=changed.id + 1)
        seats = tuple(changed if seat.id == changed.id else seat for seat in self.seats)
        return replace(self, seats=seats)

    def telling(self, browser: str, notice: Notice | None) -> "Table":
        """Leave a browser a notice, in place of any that it had."""
        others = tuple(each for each in self.notices if each[0] != browser)
        return replace(self, notices=(*others, (browser, notice)) if notice else others)

    def next_moment(self, press: Press) -> Moment:
        """When the change that a press is making will have happened."""
        return Moment(self.version + 1, press.now)

    def board_changed(self, browser: str) -> Moment:
        """When a browser's board last changed. Joining, and others' boards, do not count."""
        return max([self.cleared, *(seat.board_changed for seat in self.seats_of(browser))])

    def require_host(self, press: Press, refusal: str) -> None:
        """Refuse anyone but the host, in these words."""
        if press.browser != self.host:
            raise Illegal(refusal)

    def require_member(self, press: Press) -> None:
        """Refuse those who only watch."""
        if press.browser not in self.members:
            raise Illegal("You are watching this table, so you cannot play at it.")

    def require_fresh(self, press: Press, since: int | None = None) -> None:
        """Refuse a press from a page older than its browser's board, or than version `since`."""
        same_board = True
        if since is None:
            since, time = self.board_changed(press.browser)
            same_board = press.board_time in (None, time)
        if not (same_board and since <= press.version <= self.version):
            raise Stale(
                "The table had moved on, so that press was not counted. It is up to date now."
            )

    @cached_property
    def _seats_by_id(self) -> dict[int | None, Seat]:
        return {seat.id: seat for seat in self.seats}
