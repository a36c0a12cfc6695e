"""What one choice in Shut the Box cost, compared with the best that the player could have made.

Reviews, reports and a player's progress all ask here, so they agree on what was a mistake.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from parlour.shut_the_box.low_score import PRECISION
from parlour.shut_the_box.rules import Boxes, Combination, ShutTheBox
from parlour.shut_the_box.solver import Aim, Stakes, solver_for


class Cost(NamedTuple):
    """What a choice lost. Both figures are exactly 0 for a best choice."""

    for_aim: float
    """The chance to win that was lost or, with nobody to beat, the expected score added."""
    points: float
    """The expected score added. It is 0 if `for_aim` is: the best way to win is no mistake."""


def cost_of_dice(rules: ShutTheBox, open_boxes: Boxes, dice: int, stakes: Stakes) -> Cost:
    """The cost of choosing to roll this many dice."""
    if len(rules.dice_allowed(open_boxes)) == 1:
        return Cost(0.0, 0.0)

    def loss(aim: Aim) -> float:
        return difference(aim.before_roll(open_boxes), aim.with_dice(open_boxes, dice))

    return _cost(rules, stakes, loss)


def cost_of_boxes(rules: ShutTheBox, open_boxes: Boxes, shut: Combination, stakes: Stakes) -> Cost:
    """The cost of making a roll with these boxes. `open_boxes` were open before the move."""

    def loss(aim: Aim) -> float:
        best = aim.after_roll(open_boxes, sum(shut))
        return difference(best, aim.before_roll(open_boxes.difference(shut)))

    return _cost(rules, stakes, loss)


def difference(a: float, b: float) -> float:
    """`a - b`, or exactly 0 if they differ only by a rounding error."""
    return 0.0 if math.isclose(a, b, rel_tol=1 / PRECISION, abs_tol=1 / PRECISION) else a - b


def _cost(rules: ShutTheBox, stakes: Stakes, loss: Callable[[Aim], float]) -> Cost:
    solver = solver_for(rules)
    for_aim = loss(solver.aim_for(stakes))
    if for_aim <= 0:
        return Cost(0.0, 0.0)
    return Cost(for_aim, max(loss(solver.low_score), 0.0))
