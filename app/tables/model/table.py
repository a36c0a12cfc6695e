"""What a table is. These values never change: `replace` makes a changed copy.

Every `Struct` here but `Table` is stored under its own field names, so renaming a field changes
the stored format. See `app.tables.store.records`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.common import names
from app.common.errors import Illegal, Stale
from app.tables.model.kind import Kind, Pending
from app.tables.model.matches import MatchPlan
from app.tables.model.rounds import Round
from parlour.game import Rules
from parlour.messages import Message, _

PATIENCE = 120
"""Seconds without a press after which someone counts as away, and others may go on without them."""

STALE = _("The table had moved on, so that press was not counted. It is up to date now.")


class Press(NamedTuple):
    """A press of a button, with all that an action needs from the outside world."""

    person: str
    version: int
    """The version of the table that their page showed."""
    now: float
    rng: Random
    board_time: float | None = None
    """When the board on their page had last changed, if the page says."""
    give_way: Callable[[], None] = lambda: None
    """For a long job to call now and then, so that other people's presses need not wait for it."""


class Moment(Struct, frozen=True, order=True):
    """When a table changed. A restored back-up reuses versions, so the time is kept too."""

    version: int = 0
    time: float = 0


class Tally(Struct, frozen=True, omit_defaults=True):
    """What a seat has won, and its scores in games played alone."""

    wins: int = 0
    matches: int = 0
    games_alone: int = 0
    total_alone: int = 0
    best_alone: int | None = None


class Seat(Struct, frozen=True, omit_defaults=True):
    """One person's or one computer's seat. It moves to another device only if the host says yes."""

    id: int
    person: str | None = None
    computer: str | None = None
    """For a computer's seat, its strategy."""
    name: str | None = None
    """As it was typed, if one was."""
    is_named_by_host: bool = False
    """Whether the host has changed this guest's name. If so, the guest cannot change it back."""
    number: int = 1
    """Tells apart seats that would otherwise look alike: "Player 2", or "Sam (2)"."""
    help: str = ""
    """One of the kind's `helps`, or none. A change takes effect from the next round."""
    has_stand_in: bool = False
    """Whether a computer is playing for the person, until they take the seat back."""
    tally: Tally = Tally()
    """Of the games before the table's latest. `tally.py` adds that one."""
    pending: Pending = frozenset()
    shows_hint: bool = False
    """Whether its person has asked for a hint since its game last moved on."""
    board_changed: Moment = Moment()
    """A move from a page that is older than this is refused."""
    pressed_at: float = 0
    """When its person last pressed anything here, which tells whether they are away."""
    moved_at: float | None = None


class Options(Struct, frozen=True, omit_defaults=True):
    """What the host has chosen, apart from the game's own rules."""

    plan: MatchPlan = MatchPlan()
    together: bool = False
    """Whether the next round is played by everyone at once."""
    hints: bool = True
    private: bool = False
    """Whether only the top few are named with their scores."""


class SeatRequest(Struct, frozen=True):
    """Someone on a new device says that a seat is theirs, and waits for the host to answer."""

    id: int
    person: str
    seat_id: int
    word: int = 0
    """Which of `joining.WORDS` their page shows, so that the host can tell two askers apart."""


Notice = Literal["made host", "seat moved", "request refused"]


class Visitors(Struct, frozen=True, omit_defaults=True):
    """Who may come in, and who is asking to."""

    inviting: bool = False
    removed: frozenset[str] = frozenset()
    """The people whom the host has removed. They may only watch."""
    requests: tuple[SeatRequest, ...] = ()
    notices: Mapping[str, Notice] = {}
    """What to tell each person about something that another has done, until the next game."""


class LastMove(Struct, frozen=True, tag="move"):
    """Undo would take back this player's move, leaving that many entries in the game's log."""

    player: int
    entries: int


class Abandoned(Struct, frozen=True, tag="new game"):
    """Undo would bring back the game with this number, which New Game ended."""

    number: int
    pending: Mapping[int, Pending]
    tallies: Mapping[int, Tally] = {}
    """As they were then, for the seats whose tallies have since taken in a game that computers
    finished by themselves. Undo drops such games."""


class EndedEarly(Struct, frozen=True, tag="ending"):
    """Undo would take back End the round, and give each seat back what it had pending."""

    entries: int
    pending: Mapping[int, Pending]
    abandoned: Abandoned | None = None
    """What Undo offered before, if nobody had moved since New Game."""


Undoable = LastMove | EndedEarly | Abandoned


class Table(Struct, frozen=True, dict=True):
    """A code, some seats, and the latest of a series of games."""

    code: str
    kind: Kind
    rules: Rules
    host: str
    options: Options = Options()
    seats: tuple[Seat, ...] = ()
    former_seats: tuple[Seat, ...] = ()
    """Those who have left. Past games need their names, and they may come back."""
    visitors: Visitors = Visitors()

    games_begun: int = 0
    round: Round | None = None
    """The latest game. There is none in a lobby."""
    damaged: bool = False
    """Whether the latest game is stored but cannot be read."""
    undoable: Undoable | None = None

    version: int = 0
    changed_at: float = 0
    cleared: Moment = Moment()
    """When the last game was cleared away, for a new one or for a lobby."""

    @property
    def status(self) -> Literal["ready", "playing", "over"]:
        """Where the latest game has got to."""
        if self.round is None:
            return "ready"
        return "playing" if self.round.to_move else "over"

    @property
    def is_in_match(self) -> bool:
        """Whether a match has begun and not yet ended."""
        return bool(self.round and self.round.match and not self.round.is_last)

    @property
    def abandoned(self) -> Abandoned | None:
        """The game that New Game ended, for as long as it can be brought back."""
        step = self.undoable.abandoned if isinstance(self.undoable, EndedEarly) else self.undoable
        return step if isinstance(step, Abandoned) else None

    # Seats and people

    @cached_property
    def members(self) -> set[str]:
        """The people who belong here: the host, and those with a seat."""
        return {self.host} | {seat.person for seat in self.seats if seat.person}

    @property
    def next_seat_id(self) -> int:
        """An id that no seat has had."""
        return max((seat.id for seat in self.seats + self.former_seats), default=-1) + 1

    def seat(self, seat_id: int) -> Seat:
        """A present or former seat. One that left too long ago to be remembered has no name."""
        return self._seats_by_id.get(seat_id) or Seat(seat_id, number=seat_id + 1)

    def is_seated(self, seat_id: int) -> bool:
        """Whether a seat is still at the table."""
        return seat_id in self._present_ids

    def seats_of(self, person: str) -> list[Seat]:
        """The seats that a person holds. People who share a screen are one person here."""
        return [seat for seat in self.seats if seat.person == person]

    def is_guest(self, seat: Seat) -> bool:
        """Whether a seat is played on a device other than the host's."""
        return seat.person not in (None, self.host)

    def name_of(self, seat: Seat) -> names.Label:
        """What a seat is called."""
        robot = self.kind.robot(seat.computer) if seat.computer else None
        return names.label(seat.name, robot, seat.number)

    def with_seats(self, *changed: Seat) -> "Table":
        """Replace the seats, present or former, that have the same ids as these."""
        by_id = {seat.id: seat for seat in changed}
        seats = tuple(by_id.get(seat.id, seat) for seat in self.seats)
        former = tuple(by_id.get(seat.id, seat) for seat in self.former_seats)
        return replace(self, seats=seats, former_seats=former)

    def with_visitors(self, **changes: object) -> "Table":
        """Change some fields of `visitors`."""
        return replace(self, visitors=replace(self.visitors, **changes))

    def with_notice(self, person: str, notice: Notice | None) -> "Table":
        """Leave a person a notice, or none, in place of any that they had."""
        notices = {other: told for other, told in self.visitors.notices.items() if other != person}
        return self.with_visitors(notices={**notices, person: notice} if notice else notices)

    def without_last_move(self) -> "Table":
        """Once a seat has changed hands, the last move can no longer be taken back."""
        return replace(self, undoable=None) if isinstance(self.undoable, LastMove) else self

    # Whose move it is

    @cached_property
    def movers(self) -> dict[int, Seat]:
        """The seat of each player who may move."""
        if self.round is None:
            return {}
        seat_ids = self.round.seat_ids
        return {player: self.seat(seat_ids[player]) for player in sorted(self.round.to_move)}

    @cached_property
    def waiting_for(self) -> set[str]:
        """The people who have a move to make."""
        return {seat.person for seat in self.movers.values() if seat.person}

    def turn_of(self, person: str) -> int | None:
        """The player that a person is to move for. Those sharing a screen go one after another."""
        return next((p for p, seat in self.movers.items() if seat.person == person), None)

    def players_of(self, person: str, seat_ids: Sequence[int]) -> list[int]:
        """Which of a game's players are, or were, this person."""
        held = {seat.id for seat in self.seats + self.former_seats if seat.person == person}
        return [player for player, seat_id in enumerate(seat_ids) if seat_id in held]

    # What a press must satisfy

    def next_moment(self, press: Press) -> Moment:
        """When the change that a press is making will have happened."""
        return Moment(self.version + 1, press.now)

    def board_changed(self, person: str) -> Moment:
        """When a person's board last changed. Other people joining or renaming does not count."""
        return max([self.cleared, *(seat.board_changed for seat in self.seats_of(person))])

    def require_host(self, person: str, refusal: Message) -> None:
        """Refuse anyone but the host, in these words."""
        if person != self.host:
            raise Illegal(refusal)

    def require_member(self, person: str) -> None:
        """Refuse those who only watch."""
        if person not in self.members:
            raise Illegal(_("You are watching this table, so you cannot play at it."))

    def require_same_board(self, press: Press) -> None:
        """Refuse a press from a page whose board has changed since, as after a double click."""
        changed = self.board_changed(press.person)
        is_recent = changed.version <= press.version <= self.version
        if not is_recent or press.board_time not in (None, changed.time):
            raise Stale(STALE)

    def is_same_game(self, press: Press) -> bool:
        """Whether a press comes from a page drawn since the latest game, or the lobby, began."""
        return self.cleared.version <= press.version <= self.version

    @cached_property
    def _seats_by_id(self) -> dict[int, Seat]:
        return {seat.id: seat for seat in self.seats + self.former_seats}

    @cached_property
    def _present_ids(self) -> set[int]:
        return {seat.id for seat in self.seats}
