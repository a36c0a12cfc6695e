"""A Shut the Box position as a puzzle, in words."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from app.errors import Malformed
from app.games.shut_the_box import advice
from app.games.shut_the_box.kind import SHUT_THE_BOX
from app.text import count, read_number, read_numbers
from app.web.table.coach import Breakdown, Puzzle
from parlour.messages import Message, _
from parlour.shut_the_box.dice import FACES
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import (
    BOX_COUNTS,
    SEATS,
    Boxes,
    Combination,
    ShutTheBox,
    combinations,
)
from parlour.shut_the_box.solver import Prospects, Stakes

_USUAL = ShutTheBox()
_ONE_DIE = {
    "high-shut": "You may choose one die once every box from 7 up is shut.",
    "low-sum": "You roll one die once the open boxes total 6 or less.",
}


def puzzle_address(rules: ShutTheBox, open_boxes: Boxes, roll: int | None, stakes: Stakes) -> str:
    """Where to try a choice from a real game again. With no roll, it is the choice of dice."""
    return BoxPuzzle(Position(rules, open_boxes, roll, stakes)).address


def read(fields: Mapping[str, str]) -> "BoxPuzzle":
    """The puzzle at an address, which has the advisor's fields."""

    def number(name: str, what: Message, lowest: int, highest: int) -> int | None:
        return read_number(fields[name], what, lowest, highest) if name in fields else None

    rules = ShutTheBox(
        number(
            "boxes",
            _("The number of boxes must be a whole number from {lowest} to {highest}."),
            BOX_COUNTS[0],
            BOX_COUNTS[-1],
        )
        or _USUAL.boxes,
        fields.get("one_die", _USUAL.one_die),
        fields.get("scoring", _USUAL.scoring),
    )
    boxes = frozenset(
        read_numbers(
            fields.get("open", ""),
            _("A box must be a whole number from {lowest} to {highest}."),
            1,
            rules.boxes,
        )
    )
    if not boxes:
        raise Malformed("The address must say which boxes are open.")
    dice = rules.dice_allowed(boxes)
    roll = number(
        "roll",
        _("The roll must be a whole number from {lowest} to {highest}."),
        min(dice),
        FACES[-1] * max(dice),
    )
    if roll is None and len(dice) < 2:
        raise Malformed("The address must say what was rolled.")
    if roll and len(combinations(boxes, roll)) < 2:
        raise Malformed(f"Those boxes give no choice of ways to make {roll}.")
    stakes = Stakes(
        number(
            "to_beat",
            _("The score to beat must be a whole number from {lowest} to {highest}."),
            1,
            rules.worst_score,
        ),
        number(
            "after",
            _("The number still to play must be a whole number from {lowest} to {highest}."),
            0,
            SEATS[-1] - 1,
        )
        or 0,
    )
    return BoxPuzzle(Position(rules, boxes, roll, stakes))


class BoxPuzzle(Puzzle):
    """Which boxes, or how many dice?"""

    kind = SHUT_THE_BOX

    def __init__(self, position: Position) -> None:
        self.position = position
        rules, boxes, roll, (to_beat, after) = position
        listed = ",".join(map(str, sorted(boxes)))
        asked = {"open": listed, "roll": roll, "to_beat": to_beat, "after": after} | vars(rules)
        usual = vars(_USUAL)
        self.fields = {name: v for name, v in asked.items() if v and v != usual.get(name)}

    @cached_property
    def _choices(self) -> dict[str, tuple[Combination, Prospects]]:
        ranked = self.position.ranked().items()
        return {" ".join(map(str, choice)): (choice, then) for choice, then in ranked}

    @cached_property
    def choices(self) -> Mapping[str, str]:
        """Best first."""
        return {a: str(advice.label(self.position, c)) for a, (c, _unused) in self._choices.items()}

    @cached_property
    def right(self) -> Sequence[str]:
        """Perfect's choice, and any that come very near it."""
        best = next(iter(self._choices.values()))[1]
        return [
            a
            for a, (_unused, then) in self._choices.items()
            if self.position.is_as_good(then, best)
        ]

    @property
    def facts(self) -> list[str]:
        """The aim, and any house rules."""
        rules, _unused, roll, (to_beat, after) = self.position
        said = [f"You rolled {roll}." if roll else "You are about to roll."]
        if self.position.stakes.alone:
            said.append("You want the lowest score, on average.")
        elif not after:
            said.append(f"You are the last to play, and you win with {to_beat:,} or less.")
        else:
            said.append(f"You want to win, with {count(after, 'perfect player')} still to go.")
            said.append(f"The best score so far is {to_beat:,}." if to_beat else "You are first.")
            said.append("A tie counts as a win.")
        if rules.scoring != _USUAL.scoring or to_beat:
            said.append(rules.scored_by.rule)
        return [*said, _ONE_DIE[rules.one_die]] if rules.one_die in _ONE_DIE else said

    def reason(self, answer: str) -> list[str]:
        """Why the best beats the answer or, if that was right, the next best."""
        best = answer if answer in self.right else self.right[0]
        others = sorted((a for a in self.choices if a != best), key=lambda a: a in self.right)
        other = others[0] if answer == best else answer
        return [
            f"{self.choices[best]}.",
            str(advice.why(self.position, self._choices[best][0], self._choices[other][0])),
        ]

    def figures(self) -> Breakdown:
        """As the advisor has them."""
        return advice.figures(self.position)
