"""The solver's inner loop: the best chance to win from each point in one player's turn.

A position is worth the average, over the rolls, of the best position that each roll can lead to.
Working from few open boxes to many, everything that a move leads to is already known.

One such pass is a "sweep". It can solve for every score to beat at once, by visiting "states": a
state is a position together with a score to beat. Neighbouring scores to beat share a state if the
position cannot end on any of them, which saves most of the work. With only 2 and 5 open, say, it
makes no difference whether the score to beat is 3 or 4.

`positions` explains positions, ranks and layers. A docstring that begins with [a, b] says how its
array is indexed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parlour.shut_the_box.low_score import PRECISION, LowScore
from parlour.shut_the_box.positions import (
    ONE_DIE,
    TWO_DICE,
    Flags,
    Floats,
    Integers,
    Positions,
)
from parlour.shut_the_box.rules import TOTALS

_STATE_BITS = 20  # a rounded chance takes 40 more, and together they must fit in 63
_BATCH = 1024  # states at a time, so that the working arrays stay in the processor's cache


class Solution(NamedTuple):
    """Best play from each state."""

    value: Floats
    """[state, nth]: the expected value of the nth payoff that was given to `Sweeper.solve`."""
    move: Integers
    """[total - 1, state]: the state that the best move leads to."""
    one_die: Flags
    """[state]: whether to roll one die."""


class _Batch(NamedTuple):
    """Some states from one layer, with their moves laid out for NumPy.

    A row is one total rolled in one state. Every row has a first move, and some have more.
    """

    states: Integers
    first: Integers
    """Where each row's first move leads."""
    rows: Integers
    """The row of each further move."""
    further: Integers
    """Where each further move leads."""


class Sweeper:
    """Solves turns under one set of house rules: against one score to beat, or against each."""

    def __init__(self, table: Positions, low_score: LowScore, every_score: bool) -> None:
        self._table, self._low_score = table, low_score
        # States are numbered from the worst expected score to the best, which settles ties.
        order = low_score.worst_first
        begins = (
            _where_states_begin(table)[order] if every_score else np.ones((len(order), 1), np.bool_)
        )
        self.state_of: Integers = np.empty(begins.shape, np.int32)
        """[position, rank of the score to beat]: the state."""
        self.state_of[order] = begins.cumsum(dtype=np.int32).reshape(begins.shape) - 1
        nth, self.to_beat = np.divmod(np.flatnonzero(begins), begins.shape[1])
        self.position: Integers = order[nth]
        """[state]: its position."""
        self.rank: Integers = table.rank[self.position % table.size]
        """[state]: the rank of its score, if the turn were to end there."""
        open_boxes = np.where(self.position < table.size, np.bitwise_count(self.position), 0)
        self.layers: Sequence[Integers] = [
            np.flatnonzero(open_boxes == n + 1) for n in range(len(table.layers))
        ]
        self.ended: Flags = open_boxes == 0
        self._batches = [
            self._batch(layer[start : start + _BATCH])
            for layer in self.layers
            for start in range(0, len(layer), _BATCH)
        ]

    def solve(self, *payoffs: Floats | Flags) -> Solution:
        """Find the play that makes the most of the first payoff, and what it makes of the others.

        A payoff says what each state is worth if the turn ends there, from 0 to 1. Equal choices
        are settled by the expected score, then by shutting the highest boxes.
        """
        value = np.stack(payoffs, axis=-1, dtype=float)
        move = np.zeros((len(TOTALS), len(value)), np.int32)
        one_die = np.zeros(len(value), np.bool_)
        # A key is a value with its state in the low bits, so that a plain maximum finds the best
        # move, breaks ties and says where the move leads.
        key = _rounded(value[:, 0]) << _STATE_BITS | np.arange(len(value))

        for here, first, rows, further in self._batches:
            best = key.take(first)
            np.maximum.at(best, rows, key.take(further))
            best &= (1 << _STATE_BITS) - 1
            move[:, here] = chosen = best.astype(np.intp, copy=False).reshape(len(TOTALS), -1)
            outcomes = value.take(chosen, axis=0)
            worth = np.einsum("t,tsm->sm", TWO_DICE, outcomes)
            positions = self.position[here]
            if self._table.may_roll_one[positions].any():
                with_one = np.einsum("t,tsm->sm", ONE_DIE, outcomes)
                gain = _rounded(with_one[:, 0]) - _rounded(worth[:, 0])
                one_die[here] = self._rolls_one(positions, gain)
                worth = np.where(one_die[here, None], with_one, worth)
            value[here] = worth
            key[here] = _rounded(worth[:, 0]) << _STATE_BITS | here
        return Solution(value, move, one_die)

    def _rolls_one(self, positions: Integers, gain: Integers) -> Flags:
        """Whether to roll one die, given how much better it does than two."""
        better = np.where(gain == 0, self._low_score.one_die[positions], gain > 0)
        table = self._table
        return np.where(table.may_roll_two[positions], table.may_roll_one[positions] & better, True)

    def _batch(self, here: Integers) -> _Batch:
        table = self._table
        roll = (self.position[here] * len(TOTALS) + np.arange(len(TOTALS))[:, None]).ravel()
        to_beat = np.tile(self.to_beat[here], len(TOTALS))

        def leads_to(moves: Integers, to_beat: Integers) -> Integers:
            positions = table.moves.take(moves).astype(np.intp)
            cells: Integers = positions * self.state_of.shape[1] + to_beat
            return self.state_of.take(cells)

        first, more = roll * table.moves.shape[-1], table.choices.take(roll) - 1
        rows = np.repeat(np.arange(len(roll)), more)
        further = (first + 1 + more - more.cumsum()).take(rows) + np.arange(len(rows))
        return _Batch(
            here,
            leads_to(first, to_beat),
            rows.astype(np.uint16),
            leads_to(further, to_beat.take(rows)),
        )


def _where_states_begin(table: Positions) -> Flags:
    """[position, rank of the score to beat]: whether a new state begins there.

    One begins at each score on which the position can end, and another just above it.
    """
    ends_on = table.rank[:, None] == np.arange(len(table.scores))
    can_end_on = ends_on.copy()
    for box in range(table.rules.boxes):
        pairs = can_end_on.reshape(-1, 2, len(table.scores) << box)  # without that box, and with it
        pairs[:, 1] |= pairs[:, 0]
    endings = np.vstack([can_end_on, ends_on])
    begins = np.ones_like(endings)
    begins[:, 1:] = endings[:, 1:] | endings[:, :-1]
    return begins


def _rounded(chances: Floats) -> Integers:
    # Not NumPy's default integer, which has only 32 bits on some machines.
    return np.rint(chances * PRECISION).astype(np.int64)
