"""One of a table's games: who played it, by what rules, and all that happened in it.

A round's log only grows. It holds the game's own entries and two kinds of note, each about the
last few entries that still stand: that they were taken back, or that a stand-in made them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from app.table.matches import Field, Match, Standing
from parlour.game import Event, Game, Rules

UNDO, STAND_IN = NOTES = "undo", "stand-in"


class Entrant(NamedTuple):
    """A seat as one game remembers it."""

    seat_id: int
    name: str
    computer: str | None
    browser: str | None = None
    """The device that last played it, if that is known."""
    left: bool = False
    """Whether they gave up their seat before the game, or its match, was over."""
    late: bool = False
    """Whether they missed a round of its match, and so are not ranked in it."""
    withdrawn: bool = False
    """Whether they should never have been in it, and so are not shown."""


class TakenBack(NamedTuple):
    """What an undo removed, and how many of the game's entries it left."""

    after: int
    events: tuple[Event, ...]


class _Reading(NamedTuple):
    standing: list[Event]
    by_stand_in: set[int]
    taken_back: list[TakenBack]


@dataclass(frozen=True)
class Round:
    """A game at a table. The game's seats are the places in `entrants`."""

    number: int
    rules: Rules
    entrants: tuple[Entrant, ...]
    game: Game
    log: tuple[Event, ...]
    match: Match | None = None
    together: bool = False
    discreet: bool = False
    """Whether only the top few may be named with their scores."""

    @classmethod
    def replay(
        cls,
        number: int,
        rules: Rules,
        entrants: tuple[Entrant, ...],
        log: Sequence[Event],
        **how: Any,
    ) -> "Round":
        """Rebuild a round from its log."""
        game = rules.replay(len(entrants), _read(log).standing)
        return cls(number, rules, entrants, game, tuple(log), **how)

    @cached_property
    def winners(self) -> tuple[int, ...]:
        """The winning places, once the game is over."""
        outcome = self.game.outcome
        return outcome.winners if outcome else ()

    @cached_property
    def field(self) -> Field:
        """Its players, as a match ranks them."""
        left = {place for place, entrant in enumerate(self.entrants) if entrant.left}
        late = {place for place, entrant in enumerate(self.entrants) if entrant.late}
        return Field(len(self.entrants), left, late)

    @cached_property
    def standing(self) -> Standing | None:
        """Where its match stands, if it is part of one."""
        return self.match.standing(self.field, self.game.outcome) if self.match else None

    @property
    def is_last(self) -> bool:
        """Whether it is over, and so is any match."""
        return self.standing.is_over if self.standing else not self.game.to_move

    @property
    def by_stand_in(self) -> set[int]:
        """Which entries of the game's own log a stand-in made."""
        return _read(self.log).by_stand_in

    @property
    def taken_back(self) -> list[TakenBack]:
        """Each undo, in order."""
        return _read(self.log).taken_back

    def moved_to(self, game: Game, by_stand_in: bool = False) -> "Round":
        """The round once its game has reached this later position."""
        made = game.log[len(self.game.log) :]
        note = (Event(STAND_IN, (len(made),)),) if by_stand_in else ()
        return replace(self, game=game, log=self.log + made + note)

    def extended(self, entries: Sequence[Event]) -> "Round":
        """The round with more of its log. Only an undo makes it start from the beginning."""
        log, game = (*self.log, *entries), self.game
        if any(event.kind == UNDO for event in entries):
            return self._replayed(log)
        for event in entries:
            game = game if event.kind in NOTES else game.after(event)
        return replace(self, game=game, log=log)

    def undone_to(self, entries: int) -> "Round":
        """The round with all but that many of its game's entries taken back."""
        return self.extended([Event(UNDO, (len(self.game.log) - entries,))])

    def rewound(self, entries: int) -> "Round":
        """The round as it stood after that many entries of its own log."""
        return self._replayed(self.log[:entries])

    def game_at(self, entries: int) -> "Round":
        """The round after that many of its game's entries, as if no other had been made."""
        return self._replayed(self.game.log[:entries])

    def _replayed(self, log: Sequence[Event]) -> "Round":
        game = self.rules.replay(len(self.entrants), _read(log).standing)
        return replace(self, game=game, log=tuple(log))


def _read(log: Sequence[Event]) -> _Reading:
    standing, by_stand_in, taken_back = reading = _Reading([], set(), [])
    for event in log:
        if event.kind not in NOTES:
            standing.append(event)
            continue
        start = len(standing) - event.numbers[0]
        if event.kind == STAND_IN:
            by_stand_in.update(range(start, len(standing)))
        else:
            by_stand_in.difference_update(range(start, len(standing)))
            taken_back.append(TakenBack(start, tuple(standing[start:])))
            del standing[start:]
    return reading
