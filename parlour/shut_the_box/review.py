"""Looking back over a game of Shut the Box: what the dice gave, and what the choices cost.

A position's value is the player's chance to win. With nobody to beat, it is their expected score,
negated so that more is still better. Over a turn, start + luck - cost = end.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from parlour.shut_the_box.costs import cost_of_boxes, cost_of_dice, difference
from parlour.shut_the_box.rules import BoxGame, ShutTheBox, Throw, Turn
from parlour.shut_the_box.solver import Stakes, solver_for


class BoxStep(NamedTuple):
    """A roll or a move: one entry of the log."""

    kind: Literal["roll", "shut"]
    throw: Throw
    luck: float
    """How much the roll raised the value. It is negative for a bad roll, and 0 for a move."""
    cost: float
    """The value lost by the choice of boxes or, for a roll, by the number of dice chosen."""
    value: float
    """What the position was worth after this step."""
    points: float
    """What the choice added to the expected score. It is 0 whenever `cost` is."""


class TurnReview(NamedTuple):
    """One player's turn, step by step, with its value at the `start` and at the `end`."""

    turn: Turn
    stakes: Stakes
    start: float
    steps: list[BoxStep]
    end: float

    @property
    def luck(self) -> float:
        """What the dice gave, or took."""
        return sum(step.luck for step in self.steps)

    @property
    def cost(self) -> float:
        """What the player's choices gave away."""
        return sum(step.cost for step in self.steps)

    @property
    def costliest(self) -> BoxStep | None:
        """The worst choice, unless every one was the best."""
        return max((step for step in self.steps if step.cost), key=lambda s: s.cost, default=None)


def review(game: BoxGame) -> Iterator[TurnReview]:
    """Review each finished turn, in the order played."""
    for turn in game.finished:
        yield _review_turn(game.rules, turn, Stakes.of_turn(game, turn.seat))


def _review_turn(rules: ShutTheBox, turn: Turn, stakes: Stakes) -> TurnReview:
    aim = solver_for(rules).aim_for(stakes)
    steps = []
    for throw in turn.throws:
        dice = len(throw.dice)
        value = aim.after_roll(throw.open, throw.total)
        luck = difference(value, aim.with_dice(throw.open, dice))
        cost = cost_of_dice(rules, throw.open, dice, stakes)
        steps.append(BoxStep("roll", throw, luck, cost.for_aim, value, cost.points))
        if throw.shut:
            value = aim.before_roll(throw.open.difference(throw.shut))
            cost = cost_of_boxes(rules, throw.open, throw.shut, stakes)
            steps.append(BoxStep("shut", throw, 0, cost.for_aim, value, cost.points))
    return TurnReview(turn, stakes, aim.before_roll(rules.all_boxes), steps, aim.at_end(turn.open))
