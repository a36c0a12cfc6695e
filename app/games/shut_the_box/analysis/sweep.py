"""Best play for one turn, found backward from its end.

A position is worth the average, over the rolls, of the best position that each roll can lead to.
Working from few open boxes to many, everything that a move leads to is already known.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.games.shut_the_box.analysis.positions import (
    ONE_DIE,
    TWO_DICE,
    Flags,
    Floats,
    Integers,
    Positions,
)
from app.games.shut_the_box.rules import TOTALS

PRECISION = 1e12
"""Values are equal if they round to the same whole number when multiplied by this."""

_TIE_BITS = 13  # room for every position on 12 boxes, in play and ended
_BATCH = 128  # positions at a time, so that the working arrays stay in the processor's cache


class Solution(NamedTuple):
    """Best play, side by side for several plans. Each plan has its own payoffs."""

    value: Floats
    """[position, plan, measure], with ended positions too."""
    move: Integers
    """[position, total - 1, plan]: the position that the best move leads to."""
    one_die: Flags
    """[position, plan]: whether to roll one die."""


class _Batch(NamedTuple):
    """Positions from one layer. There is a row for each position and total."""

    positions: Integers
    first: Integers
    """Where each row's first move leads."""
    others: Sequence[tuple[Integers, Integers]]
    """The rows that have a second move and where it leads, then a third, and so on."""


class Sweeper:
    """Solves turns under one set of house rules."""

    def __init__(self, positions: Positions) -> None:
        self._positions = positions
        self._batches = [
            self._batch(layer[start : start + _BATCH])
            for layer in positions.layers
            for start in range(0, len(layer), _BATCH)
        ]

    def solve(self, payoff: Floats, ties: Solution | None = None) -> Solution:
        """Maximise measure 0 of `payoff[score, plan, measure]`, and track the others on the way.

        Equal choices are settled by the values of `ties`, then by shutting the highest boxes.
        """
        table = self._positions
        _, plans, measures = payoff.shape
        value = np.empty((2 * table.size, plans, measures))
        value[table.size :] = payoff[table.score]
        value[0] = payoff[0]
        flat_value = value.reshape(-1, measures)
        move = np.empty((table.size, len(TOTALS), plans), np.uint16)
        move[0] = table.size
        one_die = np.zeros((table.size, plans), np.bool_)

        # A key is a value with its position's rank in the low bits, so that a plain maximum finds
        # the best move, breaks ties and says where the move leads. Shutting the highest boxes
        # leaves the lowest-numbered position.
        second = _rounded(ties.value[:, 0, 0]) if ties else np.zeros(len(value))
        by_rank = np.lexsort((-np.arange(len(value)), second))
        key = np.repeat(np.argsort(by_rank)[:, None], plans, axis=1)
        key[0] += _rounded(value[0, :, 0]) << _TIE_BITS

        for here, first, others in self._batches:
            best = key[first]
            for rows, leads_to in others:
                best[rows] = np.maximum(best[rows], key[leads_to])
            best &= (1 << _TIE_BITS) - 1
            chosen = by_rank.take(best).reshape(len(here), len(TOTALS), plans)
            move[here] = chosen
            outcomes = flat_value.take(chosen * plans + np.arange(plans), axis=0)
            worth = np.einsum("t,ntpm->npm", TWO_DICE, outcomes)
            if table.may_roll_one[here].any():
                with_one = np.einsum("t,ntpm->npm", ONE_DIE, outcomes)
                gain = _rounded(with_one[..., 0]) - _rounded(worth[..., 0])
                better = (gain > 0) | ((gain == 0) & (ties.one_die[here] if ties else False))
                one_die[here] = table.may_roll_one[here, None] & (
                    better | ~table.may_roll_two[here, None]
                )
                worth = np.where(one_die[here, :, None], with_one, worth)
            value[here] = worth
            key[here] += _rounded(worth[..., 0]) << _TIE_BITS
        return Solution(value, move, one_die)

    def _batch(self, here: Integers) -> _Batch:
        choices = self._positions.choices[here].ravel()
        moves = self._positions.moves[here].reshape(len(choices), -1).astype(np.intp)
        rows = [np.flatnonzero(choices > nth) for nth in range(choices.max())]
        others = [(rows[nth], moves[rows[nth], nth]) for nth in range(1, len(rows))]
        return _Batch(here, moves[:, 0].copy(), others)


def _rounded(values: Floats) -> Integers:
    return np.rint(values * PRECISION).astype(np.int64)
