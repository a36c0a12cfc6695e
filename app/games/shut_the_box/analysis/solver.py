"""Exact Shut the Box, for any number of players.

A shared win counts as a win, so a turn that ends on a score no worse than the best so far is
worth the chance that nobody to come scores lower. That chance needs only the later seats, so one
pass for each seat, from the last backward, solves the game.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np

from app.games.shut_the_box.analysis.positions import Floats, position_of, positions_for
from app.games.shut_the_box.analysis.sweep import PRECISION, Solution, Sweeper
from app.games.shut_the_box.dice import chances
from app.games.shut_the_box.rules import Boxes, BoxGame, Combination, ShutTheBox, combinations


class Stakes(NamedTuple):
    """What a player is up against: the best score so far, and how many are still to play."""

    to_beat: int | None = None
    after: int = 0

    @classmethod
    def of(cls, game: BoxGame) -> "Stakes":
        """The stakes of the player whose turn it is."""
        return cls(game.to_beat, game.to_come)

    @property
    def alone(self) -> bool:
        """Whether there is nobody to beat, so that only the score matters."""
        return self.to_beat is None and not self.after


class Prospects(NamedTuple):
    """The best that can be reached for each of three aims, each pursued on its own."""

    win: float
    shut: float
    score: float


class Move(NamedTuple):
    """Boxes to shut, and the prospects afterward."""

    boxes: Combination
    prospects: Prospects


class DiceChoice(NamedTuple):
    """A number of dice to roll, and the prospects with it."""

    dice: int
    prospects: Prospects


@dataclass(frozen=True)
class Aim:
    """What each position is worth to a player with one aim. More is better."""

    _worth: Floats

    def before_roll(self, open_boxes: Boxes) -> float:
        """With these boxes open and the dice in hand."""
        return float(self._worth[position_of(open_boxes)])

    def with_dice(self, open_boxes: Boxes, dice: int) -> float:
        """Having chosen how many dice to roll."""
        return sum(p * self.after_roll(open_boxes, total) for total, p in chances(dice).items())

    def after_roll(self, open_boxes: Boxes, total: int) -> float:
        """Having rolled, and about to make the best move if there is one."""
        left = [open_boxes.difference(boxes) for boxes in combinations(open_boxes, total)]
        return max(map(self.before_roll, left)) if left else self.at_end(open_boxes)

    def at_end(self, open_boxes: Boxes) -> float:
        """Once the turn has ended."""
        return float(self._worth[len(self._worth) // 2 + position_of(open_boxes)])


class Solver:
    """Perfect play under one set of house rules."""

    def __init__(self, rules: ShutTheBox) -> None:
        self.rules = rules
        self._sweeper = Sweeper(positions_for(rules))
        self._scores = np.arange(rules.worst_score + 1)
        self._lowest = self._sweeper.solve(-self._scores[:, None, None].astype(float))
        self.low_score = Aim(self._lowest.value.ravel())
        """Minus the expected score."""
        # _stands[k][score] is the chance that none of k perfect players beats that score. These
        # short rows are all that is kept of a seat's pass, so memory barely grows with seats.
        self._stands = [np.ones(len(self._scores))]
        self._extending = Lock()

    def aim_to_win(self, stakes: Stakes) -> Aim:
        """The chance to win, alone or shared."""
        worst = self.rules.worst_score
        to_beat = worst if stakes.to_beat is None else min(stakes.to_beat, worst)
        return _aim_to_win(self, to_beat, stakes.after)

    def aim_to_shut(self) -> Aim:
        """The chance to shut the box, which is the chance to match a score of 0."""
        return self.aim_to_win(Stakes(to_beat=0))

    def prospects(self, open_boxes: Boxes, stakes: Stakes) -> Prospects:
        """The prospects before a roll."""
        return _prospects(*(aim.before_roll(open_boxes) for aim in self._aims(stakes)))

    def rank_moves(self, open_boxes: Boxes, total: int, stakes: Stakes) -> list[Move]:
        """The legal moves for a roll, Perfect's choice first."""
        moves = [
            Move(boxes, self.prospects(open_boxes.difference(boxes), stakes))
            for boxes in combinations(open_boxes, total)
        ]
        return sorted(moves, key=_merit)

    def rank_dice(self, open_boxes: Boxes, stakes: Stakes) -> list[DiceChoice]:
        """The numbers of dice that may be rolled, Perfect's choice first."""
        aims = self._aims(stakes)
        choices = [
            DiceChoice(dice, _prospects(*(aim.with_dice(open_boxes, dice) for aim in aims)))
            for dice in self.rules.dice_allowed(open_boxes)
        ]
        return sorted(choices, key=_merit)

    def solve_seat(self, after: int) -> Solution:
        """Perfect's play with `after` players to come: one plan for each score to beat.

        Measure 0 is the chance to win, and measure 1 the chance to score lower than the best.
        """
        score, to_beat = self._scores[:, None], self._scores[None, :]
        win = np.where(score <= to_beat, self._chance_to_stand(after)[:, None], 0)
        return self._sweeper.solve(np.stack([win, score < to_beat], axis=-1), self._lowest)

    def _chance_to_stand(self, after: int) -> Floats:
        if after >= len(self._stands):
            with self._extending:  # threads that want the same seat wait for one answer
                while after >= len(self._stands):
                    seat = self.solve_seat(len(self._stands) - 1)
                    beaten = seat.value[position_of(self.rules.all_boxes), :, 1]
                    self._stands.append(self._stands[-1] * np.maximum(1 - beaten, 0))
        return self._stands[after]

    def _solve_aim(self, to_beat: int, after: int) -> Aim:
        win = np.where(self._scores <= to_beat, self._chance_to_stand(after), 0)
        return Aim(self._sweeper.solve(win[:, None, None], self._lowest).value.ravel())

    def _aims(self, stakes: Stakes) -> tuple[Aim, Aim, Aim]:
        return self.aim_to_win(stakes), self.aim_to_shut(), self.low_score


@cache  # bounded: there are nine sets of house rules
def solver_for(rules: ShutTheBox) -> Solver:
    """The shared solver for a set of house rules."""
    return Solver(rules)


# One cache for all the solvers: at most 256 x 64 KB.
_aim_to_win = lru_cache(maxsize=256)(Solver._solve_aim)


def _prospects(win: float, shut: float, low_score: float) -> Prospects:
    # The dice's chances add up to a rounding error either side of 1.
    return Prospects(1.0 if win > 1 - 1e-14 else win, shut, abs(low_score))


def _merit(choice: Move | DiceChoice) -> tuple[int, int]:
    # Sorting is stable, so full ties keep the highest boxes, or two dice, in front.
    return -round(choice.prospects.win * PRECISION), round(choice.prospects.score * PRECISION)
