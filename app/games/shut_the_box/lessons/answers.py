"""Each roll that a pupil has answered: what it asked of them, and what they tried first."""

from typing import NamedTuple

from app.classes.model.activity import PUPIL
from app.games.shut_the_box.play.sums import SUMS, PracticeGame, tray_for
from app.tables.model.kind import Pending
from parlour.shut_the_box.rules import Boxes, Combination, combinations


class AnsweredRoll(NamedTuple):
    """Among `tries`, one with no boxes is "I can't go"."""

    dice: tuple[int, ...]
    open: Boxes
    shows_total: bool
    """Whether the board added up the dice."""
    tries: tuple[Combination, ...] = ()
    """The wrong ones, in order."""
    shut: Combination = ()

    @property
    def total(self) -> int:
        """What the dice make."""
        return sum(self.dice)

    @property
    def ways(self) -> list[Combination]:
        """Every right answer. There are none at a dead end."""
        return combinations(self.open, self.total)

    @property
    def is_right(self) -> bool:
        """Whether it was right first time."""
        return not self.tries

    @property
    def has_one_box(self) -> bool:
        """Whether a single box makes it."""
        return self.total in self.open

    @property
    def can_copy_total(self) -> bool:
        """Whether a box matches a total that is on show."""
        return self.shows_total and self.has_one_box

    @property
    def can_copy_dice(self) -> bool:
        """Whether each die has an open box of its own."""
        return len(set(self.dice) & self.open) == len(self.dice)

    @property
    def is_real(self) -> bool:
        """Whether it can be made, but by no copy.

        That depends on the position and not on the answer, so real sums are a fair sample.
        """
        return not (self.can_copy_total or self.can_copy_dice) and bool(self.ways)


def answers_in(game: PracticeGame, pending: Pending) -> list[AnsweredRoll]:
    """Each roll that has had any answer, though the game may be unfinished."""
    rolls: list[AnsweredRoll] = []
    open_boxes, shows_total = game.rules.all_boxes, game.helps[PUPIL] != SUMS
    for kind, numbers in game.log:
        if kind == "roll":
            rolls.append(AnsweredRoll(numbers, open_boxes, shows_total))
        elif kind == "miss":
            rolls[-1] = rolls[-1]._replace(tries=(*rolls[-1].tries, numbers))
        elif kind == "shut":
            rolls[-1], open_boxes = rolls[-1]._replace(shut=numbers), open_boxes - set(numbers)
    if tray_for(game, pending).shows_as_made:  # the board has ticked it, though it is not yet shut
        rolls[-1] = rolls[-1]._replace(shut=tuple(pending))
    elif game.log[-1].kind == "roll":
        rolls.pop()
    return rolls
