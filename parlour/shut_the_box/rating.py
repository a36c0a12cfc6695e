"""How good a strategy is when it plays alone, and where it loses most."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from parlour.game import Player
from parlour.luck import LUCK
from parlour.shut_the_box.answers import USUAL, best_boxes, expected_score, shut_chance
from parlour.shut_the_box.costs import cost_of_boxes, cost_of_dice
from parlour.shut_the_box.functions import StrategyFunction
from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.low_score import solve_low_score
from parlour.shut_the_box.players import BoxPlayer
from parlour.shut_the_box.policies import FixedPolicy
from parlour.shut_the_box.positions import positions_for
from parlour.shut_the_box.rules import TOTALS, Boxes, BoxGame, Combination, ShutTheBox, Turn
from parlour.shut_the_box.solver import Stakes
from parlour.shut_the_box.strategies import as_player, prepare

SAMPLE_TURNS = 20_000
"""How many turns are played for an estimate."""

_MOST_MISTAKES = 10
_BATCH = 1000  # turns between reports of progress


class Mistake(NamedTuple):
    """A move that is not the best for the score."""

    open: tuple[int, ...]
    roll: int
    chose: Combination
    best: Combination
    chance: float
    """The chance that a turn has this move in it."""
    cost: float
    """What it adds to the mean score: its chance, times what it loses if the rest is best play."""


class Rating(NamedTuple):
    """A strategy's mean score, its chance to shut the box, and its ten costliest mistakes."""

    mean_score: float
    shut_rate: float
    costliest: list[Mistake]

    # These are not fields, because programs unpack a rating into three names.
    @property
    def exact(self) -> bool:
        """Whether the figures were computed. If not, they were estimated by playing."""
        return True

    @property
    def margin(self) -> float:
        """How far `mean_score` may be from the truth, at 95% confidence."""
        return 0.0

    @property
    def shut_margin(self) -> float:
        """The same for `shut_rate`."""
        return 0.0


class Estimate(Rating):
    """The rating of a strategy whose choices cannot be foreseen, from a sample of its turns."""

    exact = False
    margin = shut_margin = math.nan  # each estimate is given its own


def rate(strategy: StrategyFunction | Player[BoxGame] | type, rules: ShutTheBox = USUAL) -> Rating:
    """Rate a function of `(open, roll, options)`, a player or a class: exactly, if that can be."""
    return rate_prepared(prepare(as_player(strategy), rules), rules)


def rate_prepared(
    player: BoxPlayer | LivePlayer,
    rules: ShutTheBox,
    advance: Callable[[int], None] = lambda _turns: None,
) -> Rating:
    """Rate a player that is built in or prepared. An estimate tells `advance` of its turns."""
    if isinstance(player, LivePlayer):
        return _estimate(player, rules, advance)
    policy = FixedPolicy(rules, player)
    mean = policy.score_chances @ positions_for(rules).scores
    return Rating(float(mean), float(policy.score_chances[0]), _exact_mistakes(policy, rules))


def _exact_mistakes(policy: FixedPolicy, rules: ShutTheBox) -> list[Mistake]:
    table = positions_for(rules)
    expected = solve_low_score(table).expected
    moves, chances = policy.move_chances()
    chosen, best = expected[moves], expected[table.moves].min(axis=-1).T
    # Equally good moves can differ by a rounding error.
    costs = np.where(np.isclose(chosen, best, rtol=1e-12, atol=0), 0, chances * (chosen - best))
    mistakes = []
    for index in np.argsort(-costs, axis=None, kind="stable")[:_MOST_MISTAKES]:
        if cost := float(costs.flat[index]):
            _, roll, position = np.unravel_index(index, costs.shape)
            boxes, total = table.open[position], TOTALS[roll]
            chose = tuple(sorted(boxes - table.open[moves.flat[index]], reverse=True))
            mistakes.append(_mistake(rules, boxes, total, chose, float(chances.flat[index]), cost))
    return mistakes


def _estimate(player: LivePlayer, rules: ShutTheBox, advance: Callable[[int], None]) -> Estimate:
    # The dice get their own generator, in case the strategy calls random.seed.
    rng = Random(LUCK.getrandbits(64))
    turns: list[Turn] = []
    while batch := min(_BATCH, SAMPLE_TURNS - len(turns)):
        turns += player.play_turns([BoxGame.begun(rules, (0,))] * batch, rng)
        advance(batch)
    # On average a turn ends as well as best play does, less what its choices cost. Those costs
    # vary far less than the scores, so averaging them gives a closer estimate.
    points_lost = _cost_of_each(turns, rules, Stakes())
    shut_chance_lost = _cost_of_each(turns, rules, Stakes(to_beat=0))
    estimate = Estimate(
        expected_score(rules=rules) + fmean(points_lost),
        max(shut_chance(rules=rules) - fmean(shut_chance_lost), 0.0),
        _sampled_mistakes(turns, rules),
    )
    estimate.margin = 1.96 * stdev(points_lost) / math.sqrt(len(turns))
    estimate.shut_margin = 1.96 * stdev(shut_chance_lost) / math.sqrt(len(turns))
    return estimate


def _cost_of_each(turns: list[Turn], rules: ShutTheBox, stakes: Stakes) -> list[float]:
    @cache
    def cost_of_throw(open_boxes: Boxes, dice: int, shut: Combination) -> float:
        cost = 0.0
        if len(rules.dice_allowed(open_boxes)) > 1:
            cost += cost_of_dice(rules, open_boxes, dice, stakes).for_aim
        if shut:
            cost += cost_of_boxes(rules, open_boxes, shut, stakes).for_aim
        return cost

    return [
        sum([cost_of_throw(boxes, len(dice), shut) for boxes, dice, shut in turn.throws])
        for turn in turns
    ]


def _sampled_mistakes(turns: list[Turn], rules: ShutTheBox) -> list[Mistake]:
    moves = Counter(
        (throw.open, throw.shut) for turn in turns for throw in turn.throws if throw.shut
    )
    mistakes = []
    for (boxes, chose), times in moves.items():
        if points := cost_of_boxes(rules, boxes, chose, Stakes()).points:
            chance = times / len(turns)
            mistakes.append((boxes, sum(chose), chose, chance, chance * points))
    costliest = sorted(mistakes, key=lambda mistake: -mistake[-1])[:_MOST_MISTAKES]
    return [_mistake(rules, *mistake) for mistake in costliest]


def _mistake(
    rules: ShutTheBox, boxes: Boxes, roll: int, chose: Combination, chance: float, cost: float
) -> Mistake:
    best = best_boxes(boxes, roll, rules=rules)
    return Mistake(tuple(sorted(boxes)), roll, chose, best, chance, cost)
