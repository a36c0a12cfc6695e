"""The solver's answers as plain functions, which `import parlour` offers.

Each assumes the best play for the thing that it measures: a low score, a shut box or a win.
"""

from collections.abc import Iterable

from parlour.errors import Malformed
from parlour.shut_the_box.rules import SEATS, TOTALS, Boxes, Combination, ShutTheBox
from parlour.shut_the_box.solver import Stakes, solver_for

USUAL = ShutTheBox()


def expected_score(open: Iterable[int] | None = None, *, rules: ShutTheBox = USUAL) -> float:
    """The lowest mean score from these open boxes, or from all of them, before a roll."""
    return abs(solver_for(rules).low_score.before_roll(_boxes(open, rules)))


def shut_chance(open: Iterable[int] | None = None, *, rules: ShutTheBox = USUAL) -> float:
    """The best chance to shut these open boxes, or all of them, before a roll."""
    return solver_for(rules).aim_to_shut().before_roll(_boxes(open, rules))


def win_chance(
    open: Iterable[int] | None = None,
    *,
    to_beat: int | None = None,
    to_come: int = 0,
    rules: ShutTheBox = USUAL,
) -> float:
    """The best chance to win or tie, given the best score so far and the players to come."""
    return solver_for(rules).prospects(_boxes(open, rules), _stakes(to_beat, to_come)).win


def best_boxes(
    open: Iterable[int],
    roll: int,
    *,
    to_beat: int | None = None,
    to_come: int = 0,
    rules: ShutTheBox = USUAL,
) -> Combination:
    """The boxes that Perfect shuts, highest first. There are none if nothing makes the roll."""
    if roll not in TOTALS:
        raise Malformed("A roll is from 1 to 12.")
    moves = solver_for(rules).rank_moves(_boxes(open, rules), roll, _stakes(to_beat, to_come))
    return moves[0].boxes if moves else ()


def _boxes(open: Iterable[int] | None, rules: ShutTheBox) -> Boxes:
    boxes = rules.all_boxes if open is None else frozenset(open)
    if not boxes <= rules.all_boxes:
        raise Malformed(f"Under these rules the boxes are the numbers from 1 to {rules.boxes}.")
    return boxes


def _stakes(to_beat: int | None, to_come: int) -> Stakes:
    if to_come not in range(SEATS[-1]):
        raise Malformed(f"There can be 0 to {SEATS[-1] - 1} players to come.")
    if to_beat is not None and to_beat < 0:
        raise Malformed("The score to beat cannot be below 0.")
    return Stakes(to_beat, to_come)
