"""A person's turn, as their progress keeps it, and what its choices gave away.

A turn is only written down when it is saved. It is judged when someone asks, so that no move waits
for the solver.
"""

from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Any

from app.table.kind import Credit
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import BoxGame, Combination, ShutTheBox
from parlour.shut_the_box.solver import Stakes, solver_for


def credit(game: BoxGame, place: int, _computers: Sequence[str | None]) -> Credit | None:
    """A whole turn counts, among those with the same house rules."""
    if place not in game.scores or game.halted:
        return None
    played = [turn.seat for turn in game.finished].index(place)
    turn = game.finished[played]
    stakes = Stakes.of(replace(game, finished=game.finished[:played], current=turn))
    throws = [[len(throw.dice), *throw.shut] for throw in turn.throws]
    group = " ".join(map(str, astuple(game.rules)))
    return Credit(group, place in game.winners, game.scores[place], [stakes, throws])


def rules_of(group: str) -> ShutTheBox:
    """The house rules that a group of games shares."""
    boxes, one_die, scoring = group.split()
    return ShutTheBox(int(boxes), one_die, scoring)


def given_away(rules: ShutTheBox, detail: Any) -> float:
    """How much a turn's choices added to its expected score. The best way to win costs nothing."""
    (to_beat, after), throws = detail
    stakes, aim = Stakes(to_beat, after), solver_for(rules).low_score

    def cost(position: Position, choice: Combination, lost: float) -> float:
        if lost < 1e-9 or stakes.alone:
            return max(lost, 0)
        return 0 if choice == next(iter(position.ranked())) else lost

    boxes, points = rules.all_boxes, 0.0
    for dice, *shut in throws:
        if len(rules.dice_allowed(boxes)) > 1:
            lost = aim.before_roll(boxes) - aim.with_dice(boxes, dice)
            points += cost(Position(rules, boxes, None, stakes), (dice,), lost)
        if shut:
            lost = aim.after_roll(boxes, sum(shut)) - aim.before_roll(boxes.difference(shut))
            points += cost(Position(rules, boxes, sum(shut), stakes), tuple(shut), lost)
            boxes = boxes.difference(shut)
    return points
