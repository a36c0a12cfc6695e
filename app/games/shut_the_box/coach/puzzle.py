"""A Shut the Box puzzle: reading it from a URL, and putting it into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from app.coach.views.coach import Breakdown, Puzzle
from app.common.errors import Malformed
from app.common.names import YOU
from app.common.text import read_number, read_numbers
from app.games.shut_the_box.adapter import SHUT_THE_BOX
from app.games.shut_the_box.play import advice
from app.games.shut_the_box.play.options import SCORING_RULES
from app.games.shut_the_box.play.scene import BoxScene
from app.games.shut_the_box.play.tray import Tray
from app.games.shut_the_box.play.variant import HOUSE_RULES, Variant
from app.tables.model.kind import Pending
from app.tables.views.naming import PlayerName
from app.tables.views.scene import Showing
from parlour.messages import Message, Text, _, ngettext, paragraph
from parlour.shut_the_box.dice import FACES
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import (
    BOX_COUNTS,
    SEATS,
    Boxes,
    BoxGame,
    Combination,
    ShutTheBox,
    Throw,
    Turn,
    combinations,
)
from parlour.shut_the_box.solver import Prospects, Stakes

# The advisor's form has the same fields as a puzzle's URL, and so the same errors.
WRONG_BOX = _("A box must be a whole number from {lowest} to {highest}.")
WRONG_ROLL = _("The roll must be a whole number from {lowest} to {highest}.")
WRONG_TO_BEAT = _("The score to beat must be a whole number from {lowest} to {highest}.")
WRONG_AFTER = _("The number still to play must be a whole number from {lowest} to {highest}.")

_USUAL_RULES = ShutTheBox()
_ONE_DIE_FACTS = {
    "high-shut": _("You may choose one die once every box from 7 up is shut."),
    "low-sum": _("You roll one die once the open boxes total 6 or less."),
}


def read(fields: Mapping[str, str]) -> "BoxPuzzle":
    """The puzzle that a URL describes, such as `open=1,3,5,6,8&roll=11&to_beat=4`."""
    rules = _read_rules(fields)
    open_boxes = frozenset(read_numbers(fields.get("open", ""), WRONG_BOX, 1, rules.boxes))
    if not open_boxes:
        raise Malformed(_("The address must say which boxes are open."))

    dice = rules.dice_allowed(open_boxes)
    roll = None
    if "roll" in fields:
        roll = read_number(fields["roll"], WRONG_ROLL, min(dice), FACES[-1] * max(dice))
        if len(combinations(open_boxes, roll)) < 2:
            raise Malformed(_("Those boxes give no choice of ways to make {roll}.", roll=roll))
    elif len(dice) < 2:
        raise Malformed(_("The address must say what was rolled."))

    to_beat = None
    if "to_beat" in fields:
        to_beat = read_number(fields["to_beat"], WRONG_TO_BEAT, 1, rules.worst_score)
    after = read_number(fields.get("after", "0"), WRONG_AFTER, 0, SEATS[-1] - 1)
    return BoxPuzzle(Position(rules, open_boxes, roll, Stakes(to_beat, after)))


def _read_rules(fields: Mapping[str, str]) -> ShutTheBox:
    boxes = _USUAL_RULES.boxes
    if "boxes" in fields:
        wrong = _("The number of boxes must be a whole number from {lowest} to {highest}.")
        boxes = read_number(fields["boxes"], wrong, BOX_COUNTS[0], BOX_COUNTS[-1])
    words = {name: fields[name] for name in HOUSE_RULES if name in fields and name != "boxes"}
    return ShutTheBox(boxes, **words)


@dataclass(frozen=True)
class _PosedGame(BoxGame):
    """A game that begins in mid-turn, with a score to beat that nobody was seen to make."""

    best_so_far: int | None = None

    @property
    def to_beat(self) -> int | None:
        return self.best_so_far


class BoxPuzzle(Puzzle):
    """Asks which boxes to shut or, before a roll, how many dice to throw.

    An answer is the boxes, such as "6 5", or the number of dice.
    """

    kind = SHUT_THE_BOX

    def __init__(self, position: Position) -> None:
        self.position = position
        self.fields = _fields(position)
        self._reasons: dict[tuple[str, str], Text] = {}
        self.is_on_board = self.needs_check = position.roll is not None

    @cached_property
    def _game(self) -> BoxGame:
        rules, open_boxes, roll, stakes = self.position
        throws = (Throw(open_boxes, _dice_showing(roll, rules, open_boxes)),) if roll else ()
        turn = Turn(0, open_boxes, throws)
        return _PosedGame(rules, (0,), (), turn, (), best_so_far=stakes.to_beat)

    def scene(self, picked: Pending, answer: str | None = None) -> BoxScene:
        """The real board, with the picked boxes flipped or, once it is given, the answer's."""
        flipped = frozenset(self._boxes_of(answer)) if answer else picked & self.position.open
        rules = Variant(**vars(self.position.rules))
        return BoxScene(Showing(self._game, rules, [PlayerName(YOU, is_you=True)], flipped))

    def starred(self, answer: str) -> Combination:
        """The boxes to mark as best, once this answer is given."""
        return self._boxes_of(answer if answer in self.right else self.right[0])

    def _boxes_of(self, answer: str) -> Combination:
        return _choice(answer) if self.position.roll else ()

    def press(self, picked: Pending, piece: int) -> Pending:
        """Flip a box or lift it, as in a game."""
        # In a game, flipping the last box is a whole move. Here there is always another choice.
        return Tray(self._game, picked & self.position.open).flip(piece).pending

    def answer_for(self, picked: Pending) -> str | None:
        """The flipped boxes, if they make the roll."""
        answer = answer_of(sorted(picked, reverse=True))
        return answer if self.position.roll and answer in self.choices else None

    def prompt(self, picked: Pending) -> Text:
        """How much is still to be flipped."""
        if self.position.roll is None:
            return _("Choose how many dice to roll.")
        if self.answer_for(picked):
            return _("Press Check, or lift a box to choose again.")
        return self.scene(picked).prompt(my_turn=True)

    @cached_property
    def _prospects(self) -> dict[str, Prospects]:
        """How good each answer is, best first."""
        ranked = self.position.ranked()
        return {answer_of(choice): ranked[choice] for choice in ranked}

    @cached_property
    def choices(self) -> Mapping[str, Message]:
        """Every legal move, best first."""
        return {answer: advice.label(self.position, _choice(answer)) for answer in self._prospects}

    @cached_property
    def right(self) -> Sequence[str]:
        """The solver's choice, and any that come very near it."""
        best = next(iter(self._prospects.values()))
        return [
            answer
            for answer, prospects in self._prospects.items()
            if self.position.is_as_good(prospects, best)
        ]

    @cached_property
    def facts(self) -> Text:
        """The aim, and any house rules."""
        rules, stakes = self.position.rules, self.position.stakes
        scoring_needs_saying = stakes.to_beat or rules.scoring != _USUAL_RULES.scoring
        return paragraph(
            _aim(stakes),
            SCORING_RULES[rules.scoring] if scoring_needs_saying else None,
            _ONE_DIE_FACTS.get(rules.one_die),
        )

    def reason(self, answer: str, played: str | None = None) -> Text:
        """Why the best choice beats the wrong ones given or, with none, the next best."""
        best = answer if answer in self.right else self.right[0]
        compared = [each for each in dict.fromkeys([answer, played]) if each and each != best]
        if not compared:
            others = [other for other in self.choices if other != best]
            wrong = [other for other in others if other not in self.right]
            compared = (wrong or others)[:1]
        return paragraph(
            advice.instruction(self.position, _choice(best)),
            *(self._why(best, other) for other in compared),
        )

    def _why(self, best: str, other: str) -> Text:
        if (best, other) not in self._reasons:
            self._reasons[best, other] = advice.why(self.position, _choice(best), _choice(other))
        return self._reasons[best, other]

    @cached_property
    def figures(self) -> Breakdown:
        """The same table as the advisor shows."""
        return advice.figures(self.position)


def _fields(position: Position) -> dict[str, object]:
    """A position as query parameters. Those that have their usual value are left out."""
    fields: dict[str, object] = {"open": ",".join(map(str, sorted(position.open)))}
    if position.roll:
        fields["roll"] = position.roll
    if position.stakes.to_beat:
        fields["to_beat"] = position.stakes.to_beat
    if position.stakes.after:
        fields["after"] = position.stakes.after
    for name, value in vars(position.rules).items():
        if value != getattr(_USUAL_RULES, name):
            fields[name] = value
    return fields


def answer_of(choice: Sequence[int]) -> str:
    """Boxes, highest first, or a number of dice, written as an answer."""
    return " ".join(map(str, choice))


def _dice_showing(roll: int, rules: ShutTheBox, open_boxes: Boxes) -> tuple[int, ...]:
    """Some dice that make a roll. A puzzle knows only the total."""
    if roll == 1 or rules.dice_allowed(open_boxes) == (1,):
        return (roll,)
    return roll - roll // 2, roll // 2


def _choice(answer: str) -> Combination:
    return tuple(map(int, answer.split()))


def _aim(stakes: Stakes) -> Text:
    if stakes.alone:
        return _("You want the lowest score, on average.")
    if not stakes.after:
        return _("You play last. A tie wins, so you need {score} or less.", score=stakes.to_beat)
    rivals = ngettext(
        "You want to win, with {count} perfect player still to go.",
        "You want to win, with {count} perfect players still to go.",
        stakes.after,
    )
    if stakes.to_beat:
        so_far = _("The best score so far is {score}.", score=stakes.to_beat)
    else:
        so_far = _("You are first.")
    return paragraph(rivals, so_far, _("A tie counts as a win."))
