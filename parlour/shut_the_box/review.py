"""Looking back over a game of Shut the Box: what the dice gave, and what the choices cost.

Values are chances to win or, for someone playing alone or when every score counts, minus the
expected score, so that more is always better. Over a turn, start + luck - cost = end.
"""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

from parlour.shut_the_box.low_score import PRECISION
from parlour.shut_the_box.rules import BoxGame, Throw, Turn
from parlour.shut_the_box.solver import Solver, Stakes, solver_for


class Step(NamedTuple):
    """A roll or a move: one entry of the log."""

    kind: Literal["roll", "shut"]
    throw: Throw
    luck: float
    cost: float
    """Of the boxes shut or, for a roll, of the number of dice chosen."""
    value: float
    """Afterward."""


class TurnReview(NamedTuple):
    """One player's turn, step by step."""

    turn: Turn
    stakes: Stakes
    start: float
    steps: list[Step]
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
    def costliest(self) -> Step | None:
        """The worst choice, unless every one was the best."""
        return max((step for step in self.steps if step.cost), key=lambda s: s.cost, default=None)


def review(game: BoxGame) -> list[TurnReview]:
    """Review each finished turn, in the order played."""
    solver, reviews = solver_for(game.rules), []
    for played, turn in enumerate(game.finished):
        then = replace(game, finished=game.finished[:played], current=turn)
        reviews.append(_review_turn(solver, turn, Stakes.of(then)))
    return reviews


def _review_turn(solver: Solver, turn: Turn, stakes: Stakes) -> TurnReview:
    aim = solver.low_score if stakes.alone else solver.aim_to_win(stakes)
    steps = []
    for throw in turn.throws:
        in_hand = aim.with_dice(throw.open, len(throw.dice))
        rolled = aim.after_roll(throw.open, throw.total)
        dice_cost = _difference(aim.before_roll(throw.open), in_hand)
        steps.append(Step("roll", throw, _difference(rolled, in_hand), dice_cost, rolled))
        if throw.shut:
            moved = aim.before_roll(throw.open.difference(throw.shut))
            steps.append(Step("shut", throw, 0, _difference(rolled, moved), moved))
    start = aim.before_roll(solver.rules.all_boxes)
    return TurnReview(turn, stakes, start, steps, aim.at_end(turn.open))


def _difference(a: float, b: float) -> float:
    # Adding the same chances in another order must not look like a mistake.
    return 0 if math.isclose(a, b, rel_tol=1 / PRECISION, abs_tol=1 / PRECISION) else a - b
