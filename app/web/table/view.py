"""A table's game as one browser sees it at one moment. Templates read this and decide nothing."""

from functools import cached_property

from app.store.tables import stamp_of
from app.table import undo
from app.table.model import Abandoned, Table
from app.table.rounds import NOTES, UNDO, Round
from app.web.table import scoreboard
from app.web.table.adapter import adapter_for
from app.web.table.company import Company
from app.web.table.scene import Hint, say

_MOST_NEWS = 12  # log entries read aloud at once: about one turn


class View:
    """What to draw, what to say and what to offer.

    `seen` is "game.entries": how much of which game's log the page's script has shown. If
    computers have moved since, the board is drawn one entry further on instead of as it stands,
    and the script asks again. That is all there is to playback, and nothing can show early.
    """

    def __init__(
        self, table: Table, browser: str, now: float, seen: str | None = None, skip: bool = False
    ) -> None:
        self.table, self._browser = table, browser
        self.is_host, self.is_member = browser == table.host, browser in table.members

        self.round, shown = table.round, _entries_shown(table.round, seen)
        if self.round and seen and not skip:
            self.round = _one_entry_on(self.round, max(table.computers_from, shown + 1))
        self.playing_back = self.round is not table.round
        self.status = "playing" if self.playing_back else table.status
        self.my_turn = browser in table.waiting_for and not self.playing_back

        # Whoever has no move to make watches the first who has.
        self.turn = min(self.round.game.to_move, default=None) if self.round else None
        if self.my_turn:
            self.turn = table.turn_of(browser)
        mover = None if self.playing_back or self.turn is None else table.movers[self.turn]
        self.company = Company(table, browser, now, mover)

        adapter, pending = adapter_for(table.kind), mover.pending if mover else frozenset()
        self.scene = adapter.scene(self.round, pending) if self.round else adapter.idle(table.rules)
        self._log = self.round.log if self.round else ()
        self.seen = f"{table.games_begun}.{len(self._log)}"
        self.news = self._told(shown, aloud=True) if seen else ""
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
        """Whose board this is, or who won."""
        if self.round is None:
            if not self.company.in_lobby:
                return self.table.kind.title
            return "Waiting for players" if self.company.has_room else "Ready to play"
        if self.turn is None:
            return self.scene.result()
        if self.scene.interlude:
            return self.scene.interlude.headline
        mine = self.my_turn and self.company.is_shared
        return say(
            self.scene.names[self.turn],
            "Your turn, {name}" if mine else "{name}'s turn",
            "Your turn",
        )

    @property
    def prompt(self) -> str:
        """What to do next, or what is being waited for."""
        if self.table.damaged:
            return "The last game here could not be read. Press New Game to play on."
        if self.company.in_lobby:
            return self.company.lobby_prompt
        if self.playing_back and not self.scene.interlude:
            return "The computer is playing."
        alone = self.status == "over" and scoreboard.against_record(self.table)
        return alone or self.scene.prompt(self.my_turn)

    @property
    def last_event(self) -> str:
        """What has just happened."""
        if isinstance(self.table.undoable, Abandoned) and self.may_undo:
            return "A new game has begun. Undo brings the last one back."
        return self._told(-1) or self.scene.story(1)

    @property
    def colour(self) -> int | None:
        """The place whose colour the banner wears."""
        if self.scene.interlude:
            return self.scene.interlude.place
        return next(iter(self.scene.winners), self.turn)

    @property
    def is_celebrating(self) -> bool:
        """Whether someone has just won, or has played alone and shut the box."""
        return self.status == "over" and (len(self.scene.names) > 1 or self.scene.is_triumph)

    @property
    def sound(self) -> str:
        """What the script plays on reaching this position."""
        return "win" if self.is_celebrating else self.scene.sound

    @property
    def may_start(self) -> bool:
        """Whether to offer New Game."""
        return self.is_host or (self.is_member and (self.status == "over" or self.table.damaged))

    @cached_property
    def may_undo(self) -> bool:
        """Whether to offer Undo. A New Game can be undone even while a computer plays."""
        in_time = not self.playing_back or isinstance(self.table.undoable, Abandoned)
        return in_time and undo.is_offered(self.table, self._browser)

    @property
    def undo_label(self) -> str:
        """Between two devices, it is the opponent who offers."""
        return "Let them take that back" if undo.is_a_favour(self.table, self._browser) else "Undo"

    @property
    def players(self) -> list[scoreboard.PlayerRow]:
        """The scoreboard. On one shared screen, no seat is pointed out as yours."""
        you = self._browser if self.company.is_shared else None
        return scoreboard.rows(self.table, self.round, self.scene, you)

    def _told(self, since: int, aloud: bool = False) -> str:
        kinds = [event.kind for event in self._log[since:]]
        if kinds[-1:] == [UNDO]:
            return "That move was taken back."
        return self.scene.story(min(sum(kind not in NOTES for kind in kinds), _MOST_NEWS), aloud)


def _entries_shown(played: Round | None, seen: str | None) -> int:
    game, _, entries = (seen or "").partition(".")
    if played and game == str(played.number) and entries.isdecimal() and len(entries) < 7:
        return int(entries)
    return 0


def _one_entry_on(played: Round, entries: int) -> Round:
    while entries < len(played.log) and played.log[entries].kind in NOTES:
        entries += 1
    return played.rewound(entries) if entries < len(played.log) else played
