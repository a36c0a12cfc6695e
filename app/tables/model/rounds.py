"""One of a table's games: who played it, by what rules, and all that happened in it.

A round's log only grows. It holds the game's own entries and two kinds of note. Each note is about
the last few entries: that they were taken back, or that a stand-in made them.
"""

from collections.abc import Container, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.tables.model.kind import Kind
from app.tables.model.matches import Match, Standings
from app.tables.race.boards import OPENING, Boards
from parlour.game import Event, Game, Outcome, Rules

UNDO, STAND_IN = NOTES = "undo", "stand-in"


class Lineup(Struct, frozen=True, omit_defaults=True):
    """Who is in a round, and what it is part of."""

    seat_ids: tuple[int, ...]
    """The seat of player 0, of player 1, and so on. Names are looked up at the table."""
    match: Match | None = None
    private: bool = False
    """Whether it was played with only the top few named. See `race/privacy.py`."""
    hinted: frozenset[int] = frozenset()
    """The players who asked for a hint, so that the game does not count toward their progress."""
    helps: tuple[str, ...] = ()
    """The help that each player had when it was dealt. It is empty if nobody had any."""

    def help_of(self, player: int) -> str:
        """One of the kind's `helps`, or "". A latecomer has none until the next round."""
        return self.helps[player] if player < len(self.helps) else ""


class TakenBack(NamedTuple):
    """What one undo removed."""

    entries_kept: int
    events: tuple[Event, ...]


class Record(NamedTuple):
    """The game on one board, with what the round's notes say about it. Reviews read these."""

    game: Game
    by_stand_in: frozenset[int]
    """Which entries of `game.log` a stand-in made."""
    taken_back: Sequence[TakenBack] = ()


class Round(Struct, frozen=True, dict=True):
    """A game at a table."""

    kind: Kind
    number: int
    rules: Rules
    lineup: Lineup
    game: Game
    log: tuple[Event, ...]
    finished_at: float | None = None

    @classmethod
    def start(
        cls, kind: Kind, number: int, rules: Rules, lineup: Lineup, together: bool, rng: Random
    ) -> "Round":
        """Deal a new round. A match decides who plays, and in what order."""
        players = len(lineup.seat_ids)
        order = lineup.match.playing(players) if lineup.match else None
        game: Game
        if together and kind.has_scores:
            game = Boards.begin(kind, _in_force(kind, rules, lineup), order or range(players))
        else:
            game = _in_force(kind, rules, lineup).start(players, rng, order)
        return cls(kind, number, rules, lineup, game, game.log)

    @classmethod
    def replay(
        cls, kind: Kind, number: int, rules: Rules, lineup: Lineup, log: Sequence[Event]
    ) -> "Round":
        """Rebuild a round from its log."""
        players, entries = len(lineup.seat_ids), _read_notes(log).entries
        game: Game
        if entries[0].kind == OPENING and kind.has_scores:
            game = Boards.replay(kind, _in_force(kind, rules, lineup), players, entries)
        else:
            game = _in_force(kind, rules, lineup).replay(players, entries)
        return cls(kind, number, rules, lineup, game, tuple(log))

    # Who is in it, and how it stands

    @property
    def seat_ids(self) -> tuple[int, ...]:
        """The seat of each player."""
        return self.lineup.seat_ids

    @property
    def match(self) -> Match | None:
        """The match that this is a round of, if any."""
        return self.lineup.match

    @cached_property
    def to_move(self) -> frozenset[int]:
        """The players who may move. There are none once it is over."""
        return self.game.to_move

    @cached_property
    def outcome(self) -> Outcome | None:
        """How it ended, once it has."""
        return self.game.outcome

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who won, once it is over."""
        return self.outcome.winners if self.outcome else ()

    @cached_property
    def standings(self) -> Standings | None:
        """Where its match stands, if it is part of one."""
        if self.match is None:
            return None
        return self.match.standings(len(self.seat_ids), self.outcome, self.kind.rank)

    @property
    def champions(self) -> tuple[int, ...]:
        """The players who won the match, if this round ended one."""
        return self.standings.champions if self.standings else ()

    @property
    def is_last(self) -> bool:
        """Whether it is over, and so is any match."""
        return self.standings.is_over if self.standings else not self.to_move

    def player_in(self, seat_id: int) -> int | None:
        """Which player a seat is, if it is in this round."""
        return self.seat_ids.index(seat_id) if seat_id in self.seat_ids else None

    def has_moved(self, player: int) -> bool:
        """Whether any move has been made for a player."""
        return player in self.game.movers

    # What it allows, which differs when everyone plays at once

    @property
    def boards(self) -> Boards | None:
        """The players' own boards, if they all play at once. Taking turns, they share `game`."""
        return self.game if isinstance(self.game, Boards) else None

    @property
    def host_starts_next(self) -> bool:
        """Whether the next round waits for the host, so that the quickest cannot rush the rest."""
        return self.boards is not None

    def board_of(self, player: int) -> Game:
        """The board that a player plays on."""
        return self.boards.boards[player] if self.boards else self.game

    def takes_part(self, player: int) -> bool:
        """Whether a player plays this round. In a match, some may be out or have left."""
        if self.boards:
            return player in self.boards.boards
        return self.match is None or player not in self.match.out

    def record_of(self, player: int) -> Record:
        """The game on a player's board, and the notes about it."""
        notes = self._notes
        if self.boards is None:
            return Record(self.game, frozenset(notes.by_stand_in), notes.taken_back)
        board = self.board_of(player)
        if not notes.by_stand_in:
            return Record(board, frozenset())
        # The player's moves in the round's log are the last entries of their board's own log.
        moves = [entry for entry, mover in enumerate(self.game.movers) if mover == player]
        on_board = enumerate(moves, len(board.log) - len(moves))
        return Record(
            board, frozenset(own for own, entry in on_board if entry in notes.by_stand_in)
        )

    # Its log

    def counts_for(self, player: int) -> bool:
        """Whether its end adds to a player's progress: they played unaided, and count once."""
        had_help = player in self.stood_in_for or player in self.lineup.hinted
        has_played = self.takes_part(player) and player in self._moved
        return has_played and not had_help and player not in self._ruled_out_by_undo

    @cached_property
    def _moved(self) -> set[int | None]:
        return set(self.game.movers)

    @cached_property
    def _ruled_out_by_undo(self) -> set[int]:
        if self.kind.takes_back:
            return set(range(len(self.seat_ids))) if self._notes.taken_back else set()
        # Only End the round can have been undone. Whoever had finished was counted at that end.
        ends = [self.rewound(n).outcome for n, event in enumerate(self.log) if event.kind == UNDO]
        counted = {p for end in ends if end for p in end.scores if p not in end.cut_short}
        return counted | self.changed_their_move

    @cached_property
    def changed_their_move(self) -> set[int]:
        """The players who had a move undone, so may have read its review, and then made another."""
        return {
            player
            for n, event in enumerate(self.log)
            if event.kind == UNDO
            for player, moves in self.rewound(n)._moves.items()
            if self._moves.get(player, [])[: len(moves)] != moves
        }

    @cached_property
    def _moves(self) -> dict[int, list[Event]]:
        moves: dict[int, list[Event]] = {}
        for event, mover in zip(self.game.log, self.game.movers, strict=True):
            if mover is not None:
                moves.setdefault(mover, []).append(event)
        return moves

    @cached_property
    def stood_in_for(self) -> set[int | None]:
        """The players for whom a stand-in made any move."""
        movers = self.game.movers
        return {movers[entry] for entry in self._notes.by_stand_in}

    def length_before_computers(self, computers: Container[int | None]) -> int:
        """How long the log was when a person last acted. Computers and stand-ins made the rest."""
        # Walk back from the end. A stand-in's note comes after the entries that it is about, so
        # it says how many of the next ones to pass over.
        length, movers, by_stand_in = len(self.log), list(self.game.movers), 0
        for event in reversed(self.log):
            if event.kind == STAND_IN:
                by_stand_in = event.numbers[0]
            elif event.kind != UNDO and (by_stand_in or movers[-1] in computers):
                by_stand_in = max(by_stand_in - 1, 0)
                movers.pop()
            else:
                break
            length -= 1
        return length

    def with_match(self, match: Match | None) -> "Round":
        """The same round, after someone has left its match or come back to it."""
        return replace(self, lineup=replace(self.lineup, match=match))

    def left_by(self, players: Sequence[int]) -> "Round":
        """The same round, with these players dropping out of its match."""
        if self.match is None:
            return self
        return self.with_match(replace(self.match, leaving=self.match.leaving.union(players)))

    def moved_to(self, game: Game, by_stand_in: bool = False) -> "Round":
        """The round once its game has reached this later position."""
        made = game.log[len(self.game.log) :]
        note = (Event(STAND_IN, (len(made),)),) if by_stand_in else ()
        return replace(self, game=game, log=self.log + made + note)

    def extended(self, entries: Sequence[Event]) -> "Round":
        """The round with more of its log. Only an undo makes it replay from the beginning."""
        log, game = (*self.log, *entries), self.game
        if any(event.kind == UNDO for event in entries):
            return Round.replay(self.kind, self.number, self.rules, self.lineup, log)
        for event in entries:
            if event.kind not in NOTES:
                game = game.after(event)
        return replace(self, game=game, log=log)

    def undone_to(self, entries: int) -> "Round":
        """The round with all but that many of its game's entries taken back."""
        return self.extended([Event(UNDO, (len(self.game.log) - entries,))])

    def rewound(self, length: int) -> "Round":
        """The round as it stood when its log was that long."""
        return Round.replay(self.kind, self.number, self.rules, self.lineup, self.log[:length])

    @cached_property
    def _notes(self) -> "_Notes":
        return _read_notes(self.log)


class _Notes(NamedTuple):
    entries: list[Event]
    """The game's own entries that have not been taken back."""
    by_stand_in: set[int]
    taken_back: list[TakenBack]


def _read_notes(log: Sequence[Event]) -> _Notes:
    notes = _Notes([], set(), [])
    for event in log:
        if event.kind not in NOTES:
            notes.entries.append(event)
            continue
        first = len(notes.entries) - event.numbers[0]
        noted = range(first, len(notes.entries))
        if event.kind == STAND_IN:
            notes.by_stand_in.update(noted)
        else:
            notes.by_stand_in.difference_update(noted)
            notes.taken_back.append(TakenBack(first, tuple(notes.entries[first:])))
            del notes.entries[first:]
    return notes


def _in_force(kind: Kind, rules: Rules, lineup: Lineup) -> Rules:
    for_total = bool(lineup.match and lineup.match.plan.is_by_total)
    return kind.for_round(rules, lineup.helps, for_total)
