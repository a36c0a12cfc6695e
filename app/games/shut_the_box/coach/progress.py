"""A person's turn as their progress stores it, and the points that its mistakes gave away.

Saving a game only writes the turn down. It is judged when the person opens Get better, so that no
move has to wait for the solver.
"""

from collections.abc import Iterator
from typing import Any

from app.coach.model.games import Credit
from parlour.shut_the_box.costs import cost_of_boxes, cost_of_dice
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import BoxGame, Combination, ShutTheBox
from parlour.shut_the_box.solver import Stakes


def credit_for(game: BoxGame, player: int) -> Credit | None:
    """A turn counts if it was played to its end. It is compared with those under the same rules."""
    turn = next((turn for turn in game.finished if turn.seat == player), None)
    if turn is None or game.halted:
        return None
    rules = game.rules
    # Each throw is stored as the number of dice, followed by the boxes that were shut.
    throws = [[len(throw.dice), *throw.shut] for throw in turn.throws]
    return Credit(
        # This is stored, so a new house rule adds its word only when it is not as usual.
        group=f"{rules.boxes} {rules.one_die} {rules.scoring}",
        won=player in game.winners,
        score=game.scores[player],
        detail=[Stakes.of_turn(game, player), throws],
    )


def rules_of(group: str) -> ShutTheBox:
    """The house rules that a group of games shares."""
    boxes, *words = group.split()
    return ShutTheBox(int(boxes), *words)


def choices_in(rules: ShutTheBox, detail: Any) -> Iterator[tuple[Position, Combination]]:
    """Each position of a stored turn, with the boxes or the number of dice that were chosen."""
    stakes, throws = Stakes(*detail[0]), detail[1]
    open_boxes = rules.all_boxes
    for dice, *shut in throws:
        if len(rules.dice_allowed(open_boxes)) > 1:
            yield Position(rules, open_boxes, None, stakes), (dice,)
        if shut:
            yield Position(rules, open_boxes, sum(shut), stakes), tuple(shut)
            open_boxes = open_boxes.difference(shut)


def given_away(rules: ShutTheBox, detail: Any) -> float:
    """The points that a stored turn's mistakes added to its expected score."""
    points = 0.0
    for position, choice in choices_in(rules, detail):
        if position.roll:
            points += cost_of_boxes(rules, position.open, choice, position.stakes).points
        else:
            points += cost_of_dice(rules, position.open, choice[0], position.stakes).points
    return points
