"""Practice in which the player does the sums: wrong answers are logged, and cost nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from typing import Self

from app.errors import Illegal
from app.games.shut_the_box.tray import Tray
from app.table.kind import Reply
from parlour.game import Event, require_turn
from parlour.luck import LUCK
from parlour.messages import _
from parlour.shut_the_box.rules import BoxGame, Combination, Miss, Move, Stuck


@dataclass(frozen=True)
class SumsGame(BoxGame):
    """A turn with no move left goes on until its player says so."""

    @property
    def is_dead_end(self) -> bool:
        """Whether nothing makes the roll."""
        return self.to_make is not None and not self.options

    @property
    def misses(self) -> list[Combination]:
        """The wrong answers to this roll, the latest first."""
        return [e.numbers for e in takewhile(lambda e: e.kind == "miss", reversed(self.log))]

    def legal_moves(self, seat: int | None = None) -> Sequence[Move]:
        """At a dead end, only saying so."""
        if self.is_dead_end and seat in (None, self.turn):
            return [Stuck()]
        return super().legal_moves(seat)

    def apply(self, move: Move, rng: Random = LUCK, seat: int | None = None) -> Self:
        """Make a move, or record a wrong answer."""
        require_turn(self, seat)
        match move:
            case Stuck():
                return self.after(Event("stuck", ()))
            case Miss(boxes):
                return self.after(Event("miss", boxes))
        return super().apply(move, rng, seat)

    def after(self, event: Event) -> Self:
        """Follow one entry of a log."""
        if event.kind == "miss" and self.to_make:
            return replace(self, log=(*self.log, event))
        if event.kind == "stuck" and self.is_dead_end:
            return self._logged(event, self._turn_under_way(), ends=True)
        return super().after(event)

    def _ends_turn(self, total: int) -> bool:
        return False


@dataclass(frozen=True)
class SumsTray(Tray):
    """Any open box can be flipped, and nothing is checked until Roll."""

    game: SumsGame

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
    """The tray that a game is played with."""
    return SumsTray(game, flipped) if isinstance(game, SumsGame) else Tray(game, flipped)
