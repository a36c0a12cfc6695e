"""Perfect play in Shut the Box, for any number of players. Start with `solver_for(rules)`.

A shared win counts as a win. So a player wins if their score is no worse than the best so far,
and it then "stands": nobody who plays later scores lower. The chance of that depends only on the
later seats, so the game is solved a seat at a time, from the last to the first.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from parlour import effort
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.low_score import PRECISION, solve_low_score
from parlour.shut_the_box.positions import (
    Flags,
    Floats,
    Integers,
    position_of,
    positions_for,
)
from parlour.shut_the_box.rules import Boxes, BoxGame, Combination, ShutTheBox, combinations
from parlour.shut_the_box.sweep import Solution, Sweeper

# Solving more positions times seats than this counts as heavy work (see `effort`). It allows 64
# seats with 9 boxes, 32 with 10, and 8 with 12.
_LIGHT_WORK = 2**15


class Stakes(NamedTuple):
    """What a player is up against: the best score so far, and how many are still to play."""

    to_beat: int | None = None
    after: int = 0

    @classmethod
    def of(cls, game: BoxGame) -> "Stakes":
        """The stakes of the player whose turn it is. Playing for a match total, there are none."""
        return cls() if game.everyone_plays else cls(game.to_beat, game.to_come)

    @classmethod
    def of_turn(cls, game: BoxGame, seat: int) -> "Stakes":
        """The stakes under which a seat played its finished turn."""
        if game.everyone_plays:
            return cls()
        position = game.order.index(seat)
        earlier_scores = [game.rules.score(turn.open) for turn in game.finished[:position]]
        return cls(min(earlier_scores, default=None), len(game.order) - position - 1)

    @property
    def alone(self) -> bool:
        """Whether there is nobody to beat, so that only the score matters."""
        return self.to_beat is None and not self.after


class Prospects(NamedTuple):
    """The best chance to win, the best chance to shut the box, and the lowest expected score.

    Each assumes play for that aim only, so one player cannot usually have all three.
    """

    win: float
    shut: float
    score: float


class BoxChoice(NamedTuple):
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
    """Indexed by position. The second half is the ended positions."""

    def before_roll(self, open_boxes: Boxes) -> float:
        """The worth of having these boxes open, and being about to roll."""
        return float(self._worth[position_of(open_boxes)])

    def with_dice(self, open_boxes: Boxes, dice: int) -> float:
        """The worth of being about to roll this many dice."""
        return sum(p * self.after_roll(open_boxes, total) for total, p in chances(dice).items())

    def after_roll(self, open_boxes: Boxes, total: int) -> float:
        """The worth of having rolled this total, if the best move follows."""
        left = [open_boxes.difference(boxes) for boxes in combinations(open_boxes, total)]
        return max(map(self.before_roll, left)) if left else self.at_end(open_boxes)

    def at_end(self, open_boxes: Boxes) -> float:
        """The worth of ending the turn with these boxes open."""
        return float(self._worth[len(self._worth) // 2 + position_of(open_boxes)])


class Solver:
    """Perfect play under one set of house rules."""

    def __init__(self, rules: ShutTheBox) -> None:
        self.rules = rules
        self._table = positions_for(rules)
        self._lowest = solve_low_score(self._table)
        self._sweeper = Sweeper(self._table, self._lowest, every_score=False)
        self.low_score = Aim(-self._lowest.expected)
        """The aim of a low score. A position's worth is its expected score, negated."""
        # _stands[k][rank] is the chance that none of k perfect players beats that score. Only
        # this short row is kept from solving a seat, so memory barely grows with the seats.
        self._stands = {0: np.ones(len(self._table.scores))}

    def aim_for(self, stakes: Stakes) -> Aim:
        """What a player with these stakes is after: a win or, with nobody to beat, a low score."""
        return self.low_score if stakes.alone else self.aim_to_win(stakes)

    def aim_to_win(self, stakes: Stakes) -> Aim:
        """The chance to win, alone or shared."""
        to_beat = self.rules.worst_score if stakes.to_beat is None else stakes.to_beat
        good_enough = int(np.count_nonzero(self._table.scores <= to_beat))
        return _aim_to_win(self, good_enough, stakes.after)

    def aim_to_shut(self) -> Aim:
        """The chance to shut the box, which is the chance to match a score of 0."""
        return self.aim_to_win(Stakes(to_beat=0))

    def prospects(self, open_boxes: Boxes, stakes: Stakes) -> Prospects:
        """The prospects before a roll."""
        return _before_roll(self._aims(stakes), open_boxes)

    def rank_moves(self, open_boxes: Boxes, total: int, stakes: Stakes) -> list[BoxChoice]:
        """The legal moves for a roll, Perfect's choice first."""
        aims = self._aims(stakes)
        moves = [
            BoxChoice(boxes, _before_roll(aims, open_boxes.difference(boxes)))
            for boxes in combinations(open_boxes, total)
        ]
        return sorted(moves, key=_best_first)

    def rank_dice(self, open_boxes: Boxes, stakes: Stakes) -> list[DiceChoice]:
        """The numbers of dice that may be rolled, Perfect's choice first."""
        aims = self._aims(stakes)
        choices = [
            DiceChoice(dice, _prospects(*(aim.with_dice(open_boxes, dice) for aim in aims)))
            for dice in self.rules.dice_allowed(open_boxes)
        ]
        return sorted(choices, key=_best_first)

    def best_dice(self, open_boxes: Boxes, stakes: Stakes) -> int:
        """How many dice Perfect rolls. There is seldom a choice, and then nothing to work out."""
        allowed = self.rules.dice_allowed(open_boxes)
        return allowed[0] if len(allowed) == 1 else self.rank_dice(open_boxes, stakes)[0].dice

    def solve_alone(self) -> tuple[Integers, Flags]:
        """Perfect's play with no opponents, as tables for the simulator.

        The first gives the position that it moves to, by [position, total - 1]. The second gives
        whether it rolls one die, by [position].
        """
        sweeper = self._sweeper
        states = sweeper.state_of[: self._table.size, 0]
        # With nothing to win, every choice is a tie, which the expected score settles.
        _, move, one_die = sweeper.solve(np.zeros(len(sweeper.rank)))
        return sweeper.position[move[:, states].T], one_die[states]

    def seat_sweeper(self) -> Sweeper:
        """The sweeper that `solve_seat` uses, which says what each of its states means."""
        return _seat_sweeper(self)

    def solve_seat(self, after: int) -> Solution:
        """Perfect's play with `after` players to come, against each score to beat.

        Its `value` has two columns: the chance to win, and the chance to beat that score outright.
        """
        stands, sweeper = self._chance_to_stand(after), self.seat_sweeper()
        rank, to_beat = sweeper.rank, sweeper.to_beat
        seat = sweeper.solve(stands[rank] * (rank <= to_beat), rank < to_beat)
        beaten = seat.value[sweeper.state_of[self._table.start], 1]
        self._stands[after + 1] = stands * np.maximum(1 - beaten, 0)
        return seat

    def _chance_to_stand(self, after: int) -> Floats:
        while after not in self._stands:
            self.solve_seat(len(self._stands) - 1)
        return self._stands[after]

    def _make_seat_sweeper(self) -> Sweeper:
        return Sweeper(self._table, self._lowest, every_score=True)

    def _solve_aim(self, good_enough: int, after: int) -> Aim:
        def solve() -> Aim:
            rank, states = self._sweeper.rank, self._sweeper.state_of[:, 0]
            win = self._chance_to_stand(after)[rank] * (rank < good_enough)
            return Aim(self._sweeper.solve(win).value.take(states))

        return effort.run(solve, heavy=(after + 1) * self._table.size > _LIGHT_WORK)

    def _aims(self, stakes: Stakes) -> tuple[Aim, Aim, Aim]:
        return self.aim_to_win(stakes), self.aim_to_shut(), self.low_score


@cache  # there are few sets of house rules, so this stays small
def solver_for(rules: ShutTheBox) -> Solver:
    """The shared solver for a set of house rules."""
    return effort.run(lambda: _make_solver(rules), heavy=False)


# Two requests can both miss the cache above and queue. With this, the second finds the work done.
_make_solver = cache(Solver)
# These caches are outside the class, so that their limits hold for all the solvers together.
_seat_sweeper = lru_cache(maxsize=2)(Solver._make_seat_sweeper)  # up to 25 MB each
_aim_to_win = lru_cache(maxsize=256)(Solver._solve_aim)  # up to 64 KB each


def _before_roll(aims: Iterable[Aim], open_boxes: Boxes) -> Prospects:
    return _prospects(*(aim.before_roll(open_boxes) for aim in aims))


def _prospects(win: float, shut: float, low_score: float) -> Prospects:
    # A certain win is a sum of chances, which can miss 1 by a rounding error.
    return Prospects(1.0 if win > 1 - 1e-14 else win, shut, abs(low_score))


def _best_first(choice: BoxChoice | DiceChoice) -> tuple[int, int]:
    # Sorting is stable, so full ties keep the highest boxes, or two dice, in front.
    return -round(choice.prospects.win * PRECISION), round(choice.prospects.score * PRECISION)
