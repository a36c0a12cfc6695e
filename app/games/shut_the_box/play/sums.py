"""The two kinds of help with the sums. With both, wrong answers are logged, and cost nothing.

At the easier level the board adds up the dice, and refuses a flip that cannot help. At the harder
one the player does the sums, and a turn with no move left goes on until they say so.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from typing import Self

from app.common.errors import Illegal
from app.games.shut_the_box.play.tray import Tray
from app.tables.model.kind import Reply
from parlour.game import Event, require_turn
from parlour.luck import LUCK
from parlour.messages import Message, _
from parlour.shut_the_box.rules import BoxGame, Combination, Miss, Move, Stuck

ADDING, SUMS = "on", "sums"
"""The easier level and the harder one, as they are stored."""


@dataclass(frozen=True)
class PracticeGame(BoxGame):
    """A game in which someone has help, so that its log holds wrong answers too."""

    helps: tuple[str, ...] = ()
    """Each seat's level, or "" for none."""

    @property
    def misses(self) -> list[Combination]:
        """The wrong answers to this roll, the latest first."""
        return [e.numbers for e in takewhile(lambda e: e.kind == "miss", reversed(self.log))]

    @property
    def is_dead_end(self) -> bool:
        """Whether nothing makes the roll. Only someone who does the sums is left to find that."""
        return self.to_make is not None and not self.options

    def legal_moves(self, seat: int | None = None) -> Sequence[Move]:
        """At a dead end, only saying so."""
        if self.is_dead_end and seat in (None, self.turn):
            return [Stuck()]
        return super().legal_moves(seat)

    def apply(self, move: Move, rng: Random = LUCK, seat: int | None = None) -> Self:
        """Make a move, record a wrong answer, or say "I can't go"."""
        require_turn(self, seat)
        if isinstance(move, Miss):
            return self.after(Event("miss", move.boxes))
        if isinstance(move, Stuck):
            return self.after(Event("stuck", ()))
        return super().apply(move, rng, seat)

    def after(self, event: Event) -> Self:
        """Follow one entry of a log."""
        if event.kind == "miss" and self.to_make:
            return replace(self, log=(*self.log, event))
        if event.kind == "stuck" and self.is_dead_end:
            return self._logged(event, self._turn_under_way(), ends=True)
        return super().after(event)

    def _ends_turn(self, total: int) -> bool:
        return help_in(self) != SUMS and super()._ends_turn(total)


def help_in(game: BoxGame, seat: int | None = None) -> str:
    """The help that a seat has: unless one is given, whoever is playing or played last."""
    if not isinstance(game, PracticeGame):
        return ""
    return game.helps[(game.current or game.finished[-1]).seat if seat is None else seat]


@dataclass(frozen=True)
class AddingTray(Tray):
    """The easier level. A refused flip is logged as the boxes that were down, then that box."""

    game: PracticeGame

    def flip(self, box: int) -> Reply:
        """Flip a box down, lift it again, or record that it does not fit."""
        if self.game.to_make and box in self.upright - self.fitting:
            return Reply((Miss((*self._shut(self.flipped).boxes, box)),), self.flipped)
        return super().flip(box)

    @property
    def wrong_answer(self) -> Combination | None:
        """The refused flip, until another box is flipped down."""
        misses = self.game.misses
        return misses[0] if misses and self.flipped.issubset(misses[0][:-1]) else None

    @property
    def refusal(self) -> Message | None:
        """Why that flip was refused."""
        if not (tried := self.wrong_answer):
            return None
        return Tray(self.game, frozenset(tried[:-1])).why_not(tried[-1])


@dataclass(frozen=True)
class SumsTray(Tray):
    """The harder level. Any open box can be flipped, and nothing is checked until Check."""

    game: PracticeGame

    @property
    def shows_as_made(self) -> bool:
        """Never: that is for the player to work out."""
        return False

    @property
    def wrong_answer(self) -> Combination | None:
        """The last answer, if it was wrong, until the player begins another."""
        misses = self.game.misses
        return misses[0] if misses and not self.flipped else None

    def flip(self, box: int) -> Reply:
        """Flip a box down, or lift it again."""
        if self.game.to_make and box in self.upright:
            return Reply(pending=self.flipped | {box})
        return super().flip(box)

    def roll(self, dice: int | None = None) -> Reply:
        """Check the flipped boxes. If they are right, shut them and roll again."""
        if self.game.to_make is None:
            return super().roll(dice)
        if not self.flipped:
            raise Illegal(_("Flip boxes that add up to the dice, or press “I can't go”."))
        if self.needed:
            return Reply((Miss(self._shut(self.flipped).boxes),))
        return super().roll(dice) if self.upright else Reply((self._shut(self.flipped),))

    def give_up(self) -> Reply:
        """Say "I can't go"."""
        if self.game.to_make is None:
            raise Illegal(_("Roll the dice first."))
        return Reply((Stuck() if self.game.is_dead_end else Miss(),))


def tray_for(game: BoxGame, flipped: frozenset[int]) -> Tray:
    """The tray for whoever is playing."""
    if isinstance(game, PracticeGame) and (level := help_in(game)):
        return SumsTray(game, flipped) if level == SUMS else AddingTray(game, flipped)
    return Tray(game, flipped)
