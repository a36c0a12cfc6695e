"""How good a strategy is alone at the box, exactly, and where it loses most."""

from typing import NamedTuple

import numpy as np

from parlour.errors import Malformed
from parlour.shut_the_box.answers import USUAL, best_boxes
from parlour.shut_the_box.low_score import solve_low_score
from parlour.shut_the_box.players import AtRandom, BoxPlayer, Highest, Perfect
from parlour.shut_the_box.policies import Habit
from parlour.shut_the_box.positions import positions_for
from parlour.shut_the_box.rehearsal import FunctionPlayer, Rehearsed, Strategy
from parlour.shut_the_box.rules import TOTALS, Combination, ShutTheBox

_LISTED = 10


class Mistake(NamedTuple):
    """A move that is not the best for the score."""

    open: tuple[int, ...]
    roll: int
    chose: Combination
    best: Combination
    chance: float
    """That a turn has this move in it."""
    cost: float
    """What it adds to the mean score: its chance, times what it loses if the rest is best play."""


class Rating(NamedTuple):
    """A strategy's mean score, its chance to shut the box, and its ten costliest mistakes."""

    mean_score: float
    shut_rate: float
    costliest: list[Mistake]


def rate(strategy: Strategy | BoxPlayer, rules: ShutTheBox = USUAL) -> Rating:
    """Rate a function of `(open, roll, options)`, or a player, by following every roll."""
    habit = Habit(rules, _checked(strategy, rules))
    mean = habit.exact_score @ positions_for(rules).scores
    return Rating(float(mean), float(habit.exact_score[0]), _costliest(habit, rules))


def _checked(strategy: Strategy | BoxPlayer, rules: ShutTheBox) -> BoxPlayer:
    if isinstance(strategy, BoxPlayer):
        trusted = type(strategy) in (Highest, AtRandom, Perfect, Rehearsed)
        return strategy if trusted else Rehearsed(strategy, rules)
    if isinstance(strategy, type) or not callable(strategy):
        raise Malformed("Rate a function, or a Shut the Box player such as Highest().")
    return Rehearsed(FunctionPlayer(strategy), rules)


def _costliest(habit: Habit, rules: ShutTheBox) -> list[Mistake]:
    table = positions_for(rules)
    expected = solve_low_score(table).expected
    moves, chances = habit.traffic()
    chosen, best = expected[moves], expected[table.moves].min(axis=-1).T
    # Equally good moves can differ by a rounding error.
    costs = np.where(np.isclose(chosen, best, rtol=1e-12, atol=0), 0, chances * (chosen - best))
    mistakes = []
    for index in np.argsort(-costs, axis=None, kind="stable")[:_LISTED]:
        if cost := float(costs.flat[index]):
            _, roll, position = np.unravel_index(index, costs.shape)
            boxes, total = table.open[position], TOTALS[roll]
            chose = tuple(sorted(boxes - table.open[moves.flat[index]], reverse=True))
            better, chance = best_boxes(boxes, total, rules=rules), float(chances.flat[index])
            mistakes.append(Mistake(tuple(sorted(boxes)), total, chose, better, chance, cost))
    return mistakes
