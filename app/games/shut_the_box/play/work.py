"""What each player did in a finished game, leaving out whatever a stand-in did for them.

This is stored with the game's result, so that a report need not replay the game. It holds the
choices and not their cost, so that the game's last move need not wait for the solver.
"""

import math
from functools import lru_cache
from typing import cast

from msgspec import Struct

from app.games.shut_the_box.play.sums import help_in
from app.tables.model.rounds import Record
from parlour.shut_the_box.costs import cost_of_boxes, cost_of_dice
from parlour.shut_the_box.rules import Boxes, BoxGame, Combination, ShutTheBox, combinations
from parlour.shut_the_box.solver import Stakes


class Sum(Struct, frozen=True, omit_defaults=True):
    """A roll that a player had to add up and answer."""

    total: int
    wrong_sums: tuple[Combination, ...] = ()
    """The boxes of each try that did not make the total."""
    wrong_cant_go: int = 0
    """How often they said "I can't go" when they could."""

    @property
    def misses(self) -> int:
        """How many mistakes they made, of either kind."""
        return len(self.wrong_sums) + self.wrong_cant_go


class Choice(Struct, frozen=True, omit_defaults=True):
    """What a player chose when there was more than one way to go on: boxes, or else dice."""

    open: Boxes
    shut: Combination = ()
    dice: int = 0


class TurnWork(Struct, frozen=True, omit_defaults=True):
    """One player's turn."""

    rules: ShutTheBox
    score: int
    rolls: tuple[tuple[int, ...], ...] = ()
    sums: tuple[Sum, ...] = ()
    choices: tuple[Choice, ...] = ()
    to_beat: int | None = None
    to_come: int = 0
    helped: bool = False
    """Whether a stand-in played any of it."""
    halted: bool = False

    @property
    def given_away(self) -> float:
        """The points that their mistakes added to their expected score."""
        stakes = Stakes(self.to_beat, self.to_come)
        return math.fsum(_cost(self.rules, choice, stakes) for choice in self.choices)


@lru_cache(maxsize=8192)  # choices repeat: without it, a spreadsheet takes a fifth longer
def _cost(rules: ShutTheBox, choice: Choice, stakes: Stakes) -> float:
    if choice.shut:
        return cost_of_boxes(rules, choice.open, choice.shut, stakes).points
    return cost_of_dice(rules, choice.open, choice.dice, stakes).points


def work_of(record: Record, player: int) -> TurnWork | None:
    """A player's work, unless they had no turn."""
    game = cast(BoxGame, record.game)
    turn = next((turn for turn in game.finished if turn.seat == player), None)
    if turn is None:
        return None
    entries = dict(game.entries_by_seat.get(player, []))  # by their places in the log

    rolls, choices, nth_throw = [], [], -1
    mistakes: dict[int, list[Combination]] = {}  # for each throw that the player answered at all
    for entry, (kind, numbers) in entries.items():
        nth_throw += kind == "roll"
        if entry in record.by_stand_in:
            continue
        throw = turn.throws[nth_throw]
        if kind == "roll":
            rolls.append(throw.dice)
            if len(game.rules.dice_allowed(throw.open)) > 1:
                choices.append(Choice(throw.open, dice=len(throw.dice)))
            continue
        mistakes.setdefault(nth_throw, [])
        if kind == "miss":
            mistakes[nth_throw].append(numbers)
        elif kind == "shut" and len(combinations(throw.open, throw.total)) > 1:
            choices.append(Choice(throw.open, shut=throw.shut))

    # A wrong "I can't go" is logged as a try with no boxes.
    sums = tuple(
        Sum(turn.throws[nth].total, tuple(filter(None, tries)), tries.count(()))
        for nth, tries in mistakes.items()
    )
    to_beat, to_come = Stakes.of_turn(game, player)
    return TurnWork(
        rules=game.rules,
        score=game.scores[player],
        rolls=tuple(rolls),
        sums=sums if help_in(game, player) else (),
        choices=tuple(choices),
        to_beat=to_beat,
        to_come=to_come,
        helped=not record.by_stand_in.isdisjoint(entries),
        halted=game.halted,
    )
