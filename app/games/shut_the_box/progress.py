"""A person's turn as their progress stores it, and the points that its mistakes gave away.

Saving a game only writes the turn down. It is judged when the person opens Get better, so that no
move has to wait for the solver.
"""

from collections.abc import Sequence
from typing import Any

from app.table.kind import Credit
from parlour.shut_the_box.costs import cost_of_boxes, cost_of_dice
from parlour.shut_the_box.rules import BoxGame, ShutTheBox
from parlour.shut_the_box.solver import Stakes


def credit(game: BoxGame, player: int, _strategies: Sequence[str | None]) -> Credit | None:
    """A turn counts if it was played to its end. It is compared with those under the same rules."""
    turn = next((turn for turn in game.finished if turn.seat == player), None)
    if turn is None or game.halted:
        return None
    rules = game.rules
    # Each throw is stored as the number of dice, followed by the boxes that were shut.
    throws = [[len(throw.dice), *throw.shut] for throw in turn.throws]
    return Credit(
        group=f"{rules.boxes} {rules.one_die} {rules.scoring}",
        won=player in game.winners,
        score=game.scores[player],
        detail=[Stakes.of_turn(game, player), throws],
    )


def rules_of(group: str) -> ShutTheBox:
    """The house rules that a group of games shares."""
    boxes, one_die, scoring = group.split()
    return ShutTheBox(int(boxes), one_die, scoring)


def given_away(rules: ShutTheBox, detail: Any) -> float:
    """The points that a stored turn's mistakes added to its expected score."""
    stakes, throws = Stakes(*detail[0]), detail[1]
    open_boxes, points = rules.all_boxes, 0.0
    for dice, *shut in throws:
        if len(rules.dice_allowed(open_boxes)) > 1:
            points += cost_of_dice(rules, open_boxes, dice, stakes).points
        if shut:
            points += cost_of_boxes(rules, open_boxes, tuple(shut), stakes).points
            open_boxes = open_boxes.difference(shut)
    return points
