"""Shut the Box puzzles: positions in which one move is clearly best.

The app must be able to say why, so the best move is also the one after which most rolls succeed.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from parlour import effort
from parlour.draws import Draws
from parlour.shut_the_box.dice import FACES, chances
from parlour.shut_the_box.positions import positions_for
from parlour.shut_the_box.rules import Boxes, Combination, ShutTheBox, combinations
from parlour.shut_the_box.solver import Aim, Prospects, Stakes, solver_for


def throws(dice: int) -> dict[int, int]:
    """How many of the 6 rolls of one die, or of the 36 of two, make each total."""
    return {total: round(len(FACES) ** dice * chance) for total, chance in chances(dice).items()}


class Position(NamedTuple):
    """A choice of boxes for a roll or, with no roll, of how many dice to throw."""

    rules: ShutTheBox
    open: Boxes
    roll: int | None
    stakes: Stakes

    def ranked(self) -> dict[Combination, Prospects]:
        """Each choice, Perfect's first. A number of dice is a tuple of that one number."""
        solver = solver_for(self.rules)
        if self.roll is None:
            return {(dice,): then for dice, then in solver.rank_dice(self.open, self.stakes)}
        return dict(solver.rank_moves(self.open, self.roll, self.stakes))

    def is_as_good(self, choice: Prospects, best: Prospects) -> bool:
        """Whether a choice is so near the best that nobody could be asked to tell them apart."""
        if self.stakes.alone:
            return choice.score <= best.score * 1.005
        return choice.win >= best.win * 0.995

    def left_by(self, choice: Combination) -> Boxes:
        """The boxes that are open after a choice."""
        return self.open.difference(choice) if self.roll else self.open

    def dice_after(self, choice: Combination) -> int:
        """How many dice are thrown next. After shutting boxes, that is the number advised."""
        return self.dice_for(self.left_by(choice)) if self.roll else choice[0]

    def dice_for(self, boxes: Boxes) -> int:
        """How many dice Perfect would throw, for the same stakes, with these boxes open."""
        return solver_for(self.rules).best_dice(boxes, self.stakes)

    def rolls_that_fit(self, choice: Combination) -> int:
        """After a choice, how many of the next rolls let the turn go on."""
        return self.rolls_down_to(self.rules.worst_score, choice)

    def rolls_that_reach(self, choice: Combination) -> int:
        """After a choice, how many of the next rolls can match or beat the score to beat.

        It is 0 if there is no such score, or if the choice itself reaches it.
        """
        to_beat = self.stakes.to_beat
        if to_beat is None or self.rules.score(self.left_by(choice)) <= to_beat:
            return 0
        return self.rolls_down_to(to_beat, choice)

    def rolls_down_to(self, score: int, choice: Combination) -> int:
        """After a choice, how many of the next rolls can be played to that score or less."""

        def will_do(total: int) -> bool:
            moves = combinations(left, total)
            return any(self.rules.score(left.difference(move)) <= score for move in moves)

        left = self.left_by(choice)
        rolls = throws(self.dice_after(choice))
        return sum(count for total, count in rolls.items() if will_do(total))


class _Level(NamedTuple):
    """What a puzzle must be like, at one level of difficulty."""

    choices: tuple[int, ...]
    """How many legal moves it may have."""
    lead: float
    """How far the best move must beat the next: in points or, with a score to beat, in chance."""
    to_beat: Sequence[int | None] = (None,)
    surprise: bool = False
    """Whether the obvious move is wrong: the highest boxes or, with a score to beat, the best
    move for the score."""


_LEVELS = {
    1: _Level((2,), lead=2),
    2: _Level((3, 4), lead=1),
    3: _Level((2, 3, 4), lead=0.1, to_beat=range(2, 16)),
    4: _Level((2, 3, 4), lead=0.5, surprise=True),
    5: _Level((2, 3, 4), lead=0.05, to_beat=range(2, 9), surprise=True),
}
_USUAL = ShutTheBox()


def make(level: int, draws: Draws) -> Position:
    """A puzzle under the usual rules, at a level from 1 to 5."""
    to_beat = draws.choice(_LEVELS[level].to_beat)
    return draws.choice(effort.run(lambda: _every_puzzle(level, to_beat), heavy=False))


@cache  # there are few levels, so this stays small
def _every_puzzle(level: int, to_beat: int | None) -> list[Position]:
    # No roll shuts the 1 alone. Any other boxes can be left open in real play.
    can_arise = (boxes for boxes in positions_for(_USUAL).open if boxes != _USUAL.all_boxes - {1})
    positions = (
        Position(_USUAL, boxes, roll, Stakes(to_beat))
        for boxes, roll in product(can_arise, chances(2))
    )
    return [position for position in positions if _suits(_LEVELS[level], position)]


def _suits(level: _Level, position: Position) -> bool:
    moves = combinations(position.open, position.roll or 0)
    if len(moves) not in level.choices:
        return False

    def best_for(aim: Aim) -> tuple[Combination, float]:
        worth = {move: aim.before_roll(position.open.difference(move)) for move in moves}
        # Rounded, so that machines whose arithmetic differs in the last place agree.
        best, second = sorted(moves, key=lambda move: -round(worth[move], 9))[:2]
        return best, round(worth[best] - worth[second], 9)

    solver, alone = solver_for(_USUAL), position.stakes.alone
    best, lead = best_for(solver.aim_for(position.stakes))
    if lead < level.lead:
        return False
    obvious = max(moves) if alone else best_for(solver.low_score)[0]
    count = position.rolls_that_fit if alone else position.rolls_that_reach
    if (best != obvious) != level.surprise:
        return False
    most = count(best)
    return most > 0 and all(most > count(move) for move in moves if move != best)
