"""The computer players as tables, which play many turns at once."""

from functools import cached_property, lru_cache
from itertools import product

import numpy as np

from app.games.shut_the_box.analysis.positions import (
    ONE_DIE,
    TWO_DICE,
    Flags,
    Floats,
    Integers,
    position_of,
    positions_for,
)
from app.games.shut_the_box.analysis.solver import solver_for
from app.games.shut_the_box.dice import FACES
from app.games.shut_the_box.players import BoxPlayer, Perfect
from app.games.shut_the_box.rules import TOTALS, BoxGame, ShutTheBox, Throw, Turn

THROWS = list(product(FACES, repeat=2))
"""A throw is drawn as an index into this. A player who rolls one die reads only the first."""

_ROLL_OF = np.array([[sum(throw) - 1 for throw in THROWS], [throw[0] - 1 for throw in THROWS]])
_PAIRS = len(THROWS) ** 2
_PER_PAIR = 2**16 // _PAIRS
_COLUMNS = (2**16 - 1) // _PER_PAIR + 1


class Policy:
    """How one player plays with `after` players to come, or with None, all alone."""

    def __init__(self, rules: ShutTheBox, player: BoxPlayer, after: int | None) -> None:
        self._table = positions_for(rules)
        # These are indexed by a plan last: the score to beat for Perfect in company, otherwise 0.
        self._move: Integers
        self._at_random = False
        if minds_the_stakes(player):
            seat = solver_for(rules).solve_seat(after or 0)
            plans = slice(-1, None) if after is None else slice(None)
            self._move, self._one_die = seat.move[..., plans].copy(), seat.one_die[..., plans]
        else:
            self._shortlists, self._choices, self._one_die = _ask(player, rules)
            self._move = self._shortlists[..., :1].copy()
            self._at_random = bool(self._choices.max() > 1)
        self._plans = self._move.shape[-1]

    def play(self, to_beat: Integers, rng: np.random.Generator) -> tuple[Integers, Integers]:
        """Play a turn for each score to beat. Give the scores, and a count of opening throws."""
        if self._plans == 1 and not self._at_random:
            return self._play_two_throws_a_step(len(to_beat), rng)
        table = self._table
        scores = np.empty(len(to_beat), np.uint8)
        turns = np.arange(len(to_beat))
        plan = np.minimum(to_beat, self._plans - 1)
        position = np.full(len(turns), table.start)
        throws = _throw(len(turns), rng)
        openings = np.bincount(throws, minlength=len(THROWS))
        while len(turns):
            one_die = self._one_die.ravel().take(position * self._plans + plan)
            row = position * len(TOTALS) + _ROLL_OF.take(one_die * len(THROWS) + throws)
            if self._at_random:
                choice = (rng.random(len(row)) * self._choices.take(row)).astype(np.intp)
                moved = self._shortlists.take(row * self._shortlists.shape[-1] + choice)
            else:
                moved = self._move.take(row * self._plans + plan)
            ended = np.flatnonzero(moved >= table.size)
            scores[turns.take(ended)] = table.score.take(position.take(ended))
            going = np.flatnonzero(moved < table.size)
            turns, plan = turns.take(going), plan.take(going)
            position = moved.take(going).astype(np.intp)
            throws = _throw(len(turns), rng)
        return scores, openings

    def exact_scores(self) -> Floats:
        """[to_beat, score]: the chance of each score, found by following every roll forward."""
        table, plans = self._table, self._plans
        reached = np.zeros((2 * table.size, plans))
        reached[table.start] = 1
        for layer in reversed(table.layers):
            rolls = np.where(self._one_die[layer, None], ONE_DIE[:, None], TWO_DICE[:, None])
            flow, moves = reached[layer, None] * rolls, self._move[layer].astype(np.intp)
            if self._at_random:
                moves = self._shortlists[layer].astype(np.intp)
                choices = self._choices[layer, :, None]
                flow = flow / choices * (np.arange(moves.shape[-1]) < choices)
            cells = (moves * plans + np.arange(plans)).ravel()
            reached += np.bincount(cells, flow.ravel(), reached.size).reshape(reached.shape)
        size = table.rules.worst_score + 1
        by_score = np.zeros((size, plans))
        np.add.at(by_score, table.score, reached[table.size :])
        by_score[0] += reached[0]
        return np.broadcast_to(by_score.T, (size, size))

    def _play_two_throws_a_step(
        self, count: int, rng: np.random.Generator
    ) -> tuple[Integers, Integers]:
        steps, ended = self._two_throw_steps, self._table.size * _COLUMNS
        pairs = rng.integers(_PAIRS, size=count, dtype=np.uint16).astype(np.intp)
        openings = np.bincount(pairs, minlength=_PAIRS).reshape(len(THROWS), -1).sum(axis=1)
        state = steps[self._table.start * _COLUMNS :].take(pairs)
        # Nine turns in ten are over within six throws. Until then, carrying the ended ones
        # along costs less than picking them out.
        for _ in range(2):
            state = steps.take(state + _throw_twice(count, rng))
        going = np.flatnonzero(state < ended)
        while len(going):
            state[going] = moved = steps.take(state.take(going) + _throw_twice(len(going), rng))
            going = going.compress(moved < ended)
        return ((state - ended) // _COLUMNS).astype(np.uint8), openings

    @cached_property
    def _two_throw_steps(self) -> Integers:
        """A state plus a draw from `_throw_twice` indexes the state two throws later.

        A state is `_COLUMNS` times a position or, once the turn is over, times `size` + score.
        """
        table = self._table
        over = table.size + np.arange(table.rules.worst_score + 1)
        state_of = np.concatenate([[table.size], np.arange(1, table.size), over[table.score]])
        rolls = _ROLL_OF[self._one_die[:, 0].astype(np.intp)]
        moved = state_of[np.take_along_axis(self._move[..., 0], rolls, axis=1)]
        once = np.vstack([moved, np.repeat(over[:, None], len(THROWS), axis=1)]).astype(np.int32)
        twice = np.repeat(np.arange(len(once), dtype=np.int32)[:, None], _COLUMNS, axis=1)
        twice[:, :_PAIRS] = once[once].reshape(len(once), _PAIRS)
        return (twice * _COLUMNS).ravel()


def minds_the_stakes(player: BoxPlayer) -> bool:
    """Whether this is Perfect, for whom the solver answers every question at once."""
    return type(player) is Perfect


@lru_cache(maxsize=16)
def _ask(player: BoxPlayer, rules: ShutTheBox) -> tuple[Integers, Integers, Flags]:
    """Put every choice to a player alone at the box.

    Give its shortlists and their lengths, laid out as `Positions.moves` and `choices` are, and
    where it rolls one die.
    """

    def alone(position: int, *throws: Throw) -> BoxGame:
        return BoxGame(rules, (0,), (), Turn(0, table.open[position], throws), ())

    table = positions_for(rules)
    shortlists, lengths = table.moves.copy(), table.choices.copy()
    for position, roll in np.argwhere(table.choices > 1).tolist():
        total = TOTALS[roll]
        thrown = Throw(table.open[position], (total // 2, total - total // 2))
        shortlist = player.shortlist(alone(position, thrown), total)
        lengths[position, roll] = len(shortlist)
        for nth, boxes in enumerate(shortlist):
            shortlists[position, roll, nth] = position ^ position_of(boxes)
    one_die = ~table.may_roll_two
    for position in np.flatnonzero(table.may_roll_one & table.may_roll_two)[1:].tolist():
        one_die[position] = player.choose_dice(alone(position)) == 1
    return shortlists, lengths, one_die[:, None]


def _throw(count: int, rng: np.random.Generator) -> Integers:
    return rng.integers(len(THROWS), size=count, dtype=np.uint16)


def _throw_twice(count: int, rng: np.random.Generator) -> Integers:
    """Draw pairs of throws from 16 raw bits each, several times faster than `rng.integers`.

    65,536 is no multiple of 1,296. The draws left over come out as `_PAIRS` or more and, like
    cocked dice, leave the turn as it was, so every real pair is exactly as likely.
    """
    raw = np.asarray(rng.bit_generator.random_raw(count // 4 + 1))
    return raw.view(np.uint16)[:count] // _PER_PAIR
