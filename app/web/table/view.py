"""A table's game as one browser sees it at one moment. Templates read this and decide nothing."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from app.store.records import milestone_of, stamp_of
from app.table import discretion, starting, undo
from app.table.model import Abandoned, Table
from app.table.rounds import NOTES, UNDO, Round
from app.web.table import scoreboard, sheet
from app.web.table.adapter import adapter_for
from app.web.table.company import Company
from app.web.table.scene import CROWD, Hint, Viewpoint, say
from app.web.table.sheet import Sheet
from parlour.game import Event

_MOST_NEWS = 12  # log entries read aloud at once: about one turn
_CLASS_POLL = 1500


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
        self.together = bool(table.round and table.round.together)

        self.round, shown = table.round, _entries_shown(table.round, seen)
        if self.round and seen and not skip and not self.together:
            self.round = _one_entry_on(self.round, max(table.computers_from, shown + 1))
        self.playing_back = self.round is not table.round
        self.status = "playing" if self.playing_back else table.status
        self.my_turn = browser in table.waiting_for and not self.playing_back

        # In turns, whoever has no move to make watches the one who has.
        first = min(self.round.game.to_move, default=None) if self.round else None
        self.turn = table.turn_of(browser) if self.my_turn or self.together else first
        waited_for = first if self.turn is None and not self.is_host else self.turn
        mover = None if self.playing_back or waited_for is None else table.movers[waited_for]
        self.company = Company(table, browser, now, mover)

        self._own, self._visible = list[int](), frozenset[int]()
        self._log: Sequence[Event] = ()
        if self.round:
            self._own = table.places_of(browser, self.round.entrants)
            self._visible = discretion.may_see(
                table, browser, self.round.entrants, self.round.discreet
            )
            seen_from = self._viewpoint(self.round)
            self.scene = adapter_for(table.kind).scene(self.round, seen_from)
            if not self.together:
                self._log = self.round.log
            elif seen_from.place is not None:
                self._log = self.round.game.board(seen_from.place).log
        else:
            self.scene = adapter_for(table.kind).idle(table.rules)
        self.seen = f"{table.games_begun}.{len(self._log)}"
        self.news = self._told(shown, aloud=True) if seen else ""
        self.hint: Hint | None = None

    def show_hint(self) -> None:
        """Mark the best move."""
        self.hint = self.scene.hint()

    @property
    def stamp(self) -> str:
        """What the script polls with. Someone busy at their own board hears of no one else's."""
        if self.together and self.my_turn:
            return milestone_of(self.table)
        return stamp_of(self.table.version, self.table.changed_at)

    @property
    def poll(self) -> int | None:
        """Milliseconds between polls, for the many phones of a class, which can wait."""
        return _CLASS_POLL if self.together and self.status == "playing" and self._own else None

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
        if self.scene.interlude:
            return self.scene.interlude.headline
        if self._has_champion:
            return sheet.finish(self.round, self.scene.names)
        if self.turn is None:
            return self.scene.result() if self.status == "over" else self.scene.heading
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
        if self._has_champion and not self.scene.interlude and len(self.scene.names) > 1:
            return f"The last round: {self.scene.result()}"
        alone = self.status == "over" and scoreboard.against_record(self.table)
        return alone or self.scene.prompt(self.my_turn)

    @property
    def last_event(self) -> str:
        """What has just happened."""
        if isinstance(self.table.undoable, Abandoned) and self.may_undo:
            return "A new game has begun. Undo brings the last one back."
        return self._told(-1) or self.scene.story(1)

    @property
    def nudge(self) -> str:
        """What to tell a player who has just answered wrongly. Others need not hear it."""
        return self.scene.nudge if self.my_turn else ""

    @property
    def colour(self) -> int | None:
        """The place whose colour the banner wears."""
        if self.scene.interlude:
            return self.scene.interlude.place
        return next(iter(self.champions or self.scene.winners), self.turn)

    @property
    def is_celebrating(self) -> bool:
        """Whether someone has just won, or has played alone and shut the box."""
        if self.status != "over":
            return False
        if self.scene.interlude:
            return self.scene.interlude.place in (self.champions or self.scene.winners)
        return len(self.scene.names) > 1 or self.scene.is_triumph

    @property
    def sound(self) -> str:
        """What the script plays on reaching this position."""
        return "win" if self.is_celebrating else self.scene.sound

    @property
    def may_start(self) -> bool:
        """Whether to offer New Game."""
        anyone = self.table.damaged or (self.status == "over" and not self.together)
        return self.is_host or (self.is_member and anyone)

    @property
    def may_finish(self) -> bool:
        """Whether to offer End the round."""
        return self.is_host and self.together and self.status == "playing"

    @property
    def start_label(self) -> str:
        """What New Game does once a game is over."""
        if self.round is None or self.round.match is None:
            return "New Game"
        if self.round.is_last:
            return "Rematch"
        return "Play it out" if starting.runs_by_itself(self.table) else "Next round"

    @property
    def champions(self) -> tuple[int, ...]:
        """The places that have won the match, if there is one and it is over."""
        return self.round.standing.champions if self.round and self.round.standing else ()

    @property
    def totals(self) -> str:
        """Each place's total in the match, as far as this browser may know it."""
        standing = self.round.standing if self.round else None
        return self._listed(dict(enumerate(standing.totals))) if standing else ""

    @property
    def scores(self) -> str:
        """Each place's score in this game, as far as this browser may know it."""
        return self._listed(self.scene.scores)

    @property
    def match_line(self) -> str:
        """Where the match stands, and what this player needs."""
        if self.round is None or self.round.match is None:
            return ""
        if self._has_champion and self.scene.interlude:
            return sheet.finish(self.round, self.scene.names)
        mine = self._own[0] if len(self._own) == 1 and self.company.is_shared else None
        place = self.turn if self.my_turn or mine is None else mine
        return sheet.progress(self.round, self.scene.names, place, self._visible)

    @cached_property
    def sheet(self) -> Sheet | None:
        """The score sheet, between a match's rounds and after its last."""
        if self.round is None or self.round.match is None or self.status != "over":
            return None
        shown = self._visible
        if self.round.discreet and self.is_host:
            shown = discretion.top_few(sheet.ranked(self.round)).union(self._own)
        return (
            sheet.sheet_of(self.table.code, self.round, self.scene.names, shown) if shown else None
        )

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

    @property
    def lists_players(self) -> bool:
        """Whether there is a scoreboard. A class has its wall, and a pupil their own box."""
        if self.round and self.together:
            few = len(self.round.entrants) <= CROWD and not self.round.discreet
            return few and self.status == "over" and not self.sheet
        return bool(self.table.code) and (
            not self.sheet or len(self.table.seats) > len(self.sheet.lines)
        )

    @property
    def is_crowd(self) -> bool:
        """Whether there are too many to list at full size."""
        return len(self.table.seats) > CROWD

    @property
    def _has_champion(self) -> bool:
        return bool(self.round and self.round.match and self.round.is_last)

    def _viewpoint(self, played: Round) -> Viewpoint:
        pending = {} if self.playing_back else {p: s.pending for p, s in self.table.movers.items()}
        place, named = self.turn, self._visible
        if place is None and self.together:
            with_boards = [p for p in self._own if played.game.board(p) is not played.game]
            place = next(reversed(with_boards), None)
        if played.discreet and self.is_host:
            outcome = played.game.outcome
            named = discretion.top_few(outcome.scores if outcome else {}).union(self._own)
        sees_all = len(self._visible) == len(played.entrants)
        return Viewpoint(place, pending, named, self._own, sees_all)

    def _listed(self, figures: Mapping[int, int]) -> str:
        places = range(len(self.scene.names))
        return " ".join(str(figures.get(p, "-")) if p in self._visible else "-" for p in places)

    def _told(self, since: int, aloud: bool = False) -> str:
        kinds = [event.kind for event in self._log[since:]]
        if kinds[-1:] == [UNDO]:
            return "That move was taken back."
        return self.nudge or self.scene.story(
            min(sum(kind not in NOTES for kind in kinds), _MOST_NEWS), aloud
        )


def _entries_shown(played: Round | None, seen: str | None) -> int:
    game, _, entries = (seen or "").partition(".")
    if played and game == str(played.number) and entries.isdecimal() and len(entries) < 7:
        return int(entries)
    return 0


def _one_entry_on(played: Round, entries: int) -> Round:
    while entries < len(played.log) and played.log[entries].kind in NOTES:
        entries += 1
    return played.rewound(entries) if entries < len(played.log) else played
