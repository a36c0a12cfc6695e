"""A table as one person sees it at one moment.

The parts of the board's page are each worked out from this, in the modules named for them:
`banner`, `controls`, `company`, `scoreboard` and `score_sheet`. A race has a view of its own.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from app.common.errors import Busy
from app.tables.model.rounds import Round
from app.tables.model.table import Table
from app.tables.views import playback
from app.tables.views.adapter import adapter_for
from app.tables.views.familiar import Familiar, familiar
from app.tables.views.naming import names_of
from app.tables.views.scene import CROWD, Hint, Leftovers, Scene, Showing
from parlour.game import Event
from parlour.messages import Message, _


class View:
    """`seen` and `skip` come from the page's script: see `playback.py`."""

    latecomers_wait = True
    """Whether someone who joins during a match must wait for the next."""

    def __init__(
        self, table: Table, person: str, now: float, seen: str | None = None, skip: bool = False
    ) -> None:
        self.table, self.person, self.now = table, person, now
        self.is_host = person == table.host
        self.is_member = person in table.members
        self.is_shared = len(table.members) > 1
        """Whether people on more than one device belong here."""
        self.in_lobby = table.round is None and bool(table.code) and not table.damaged

        self.round = table.round
        """The latest game, as far as it has been played back."""
        if table.round and seen and not skip:
            self.round = playback.next_to_show(table, table.round, seen)
        self.playing_back = self.round is not table.round
        self.status = "playing" if self.playing_back else table.status
        self.my_turn = person in table.waiting_for and not self.playing_back

        self.turn: int | None = None
        """The player whose move this screen is making or watching."""
        self.log: Sequence[Event] = ()
        """What has happened on the board that is shown."""
        seat_ids = self.round.seat_ids if self.round else ()
        self.names = names_of(table, seat_ids, person)
        self.own = frozenset(table.players_of(person, seat_ids))
        """The players who are this person."""
        self.scene = (
            self._scene_of(self.round) if self.round else adapter_for(table.kind).idle(table.rules)
        )

    def _scene_of(self, played: Round) -> Scene:
        self.turn, self.log = min(played.to_move, default=None), played.log
        mover = None if self.playing_back or self.turn is None else self.table.movers[self.turn]
        showing = Showing(
            played.game,
            self.table.rules,
            self.names,
            pending=mover.pending if mover else frozenset(),
            order_was_drawn=played.match is None or played.match.round == 1,
            called=self.own if self.my_turn and self.is_shared else frozenset(),
        )
        return adapter_for(played.kind).scene(showing)

    @cached_property
    def hosts_players(self) -> Familiar:
        """Those who have played on the host's devices."""
        return familiar(self.table.kind, self.table.host)

    @property
    def has_help(self) -> bool:
        """Whether this screen is to move for a player who has chosen help."""
        if not self.my_turn or self.round is None or self.turn is None:
            return False
        return bool(self.round.lineup.help_of(self.turn))

    @property
    def anyone_has_help(self) -> bool:
        """Whether any player has chosen help, for this game or the next."""
        in_this_game = self.round is not None and bool(self.round.lineup.helps)
        return in_this_game or any(seat.help for seat in self.table.seats)

    @property
    def is_crowd(self) -> bool:
        """Whether there are too many seats to list at full size."""
        return len(self.table.seats) > CROWD

    @property
    def visible(self) -> frozenset[int]:
        """The players whose scores this person may know."""
        return frozenset(range(len(self.names)))

    @property
    def sees_all(self) -> bool:
        """Whether this person may be told who leads."""
        return True

    @property
    def scores(self) -> dict[int, int]:
        """The scores so far in this game."""
        return dict(self.scene.scores)

    @property
    def leftovers(self) -> Mapping[int, Leftovers]:
        """What those who have a score were left with."""
        return self.scene.leftovers

    @property
    def scores_to_add(self) -> dict[int, int]:
        """Those of an unfinished round that already count in what is said of a match."""
        return self.scores if self.round and self.round.to_move else {}

    @property
    def totals(self) -> dict[int, int]:
        """The totals in the match that this person may know."""
        standings = self.round.standings if self.round else None
        return (
            {player: standings.totals[player] for player in sorted(self.visible)}
            if standings
            else {}
        )

    @property
    def interruption(self) -> Message | None:
        """What to say in place of the game's own story, if something has cut that short."""
        return None

    def hint(self) -> Hint | None:
        """The hint that this person has asked for, if it is for the move that they have now."""
        if not (self.my_turn and self.table.options.hints) or self.turn is None:
            return None
        try:
            return self.scene.hint() if self.table.movers[self.turn].shows_hint else None
        except Busy:  # the board must still be shown
            return Hint(_("The server is busy. Press Hint again in a moment."))

    # What the page's script needs, to follow the table

    @property
    def seen(self) -> str:
        """How much of which game this page shows."""
        return f"{self.table.games_begun}.{len(self.log)}"

    @property
    def board_time(self) -> float:
        """When this person's board last changed, which its forms send back."""
        return self.table.board_changed(self.person).time
