"""Players in the form that the simulator needs: able to play thousands of turns in one call.

A policy is such a player. Most are NumPy tables that say, for each state of a turn and each roll,
which state comes next. A state is a position (see `positions`) or, for a player who heeds the
score to beat, a position together with that score (see `sweep`).

Every score in this module is given as its rank among the possible scores, so that it can index
an array. A docstring that begins with [a, b] says how its array is indexed.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from parlour.errors import Malformed
from parlour.game import Event
from parlour.shut_the_box.dice import FACES
from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.players import AtRandom, BoxPlayer, Highest, Perfect, simple_dice
from parlour.shut_the_box.positions import (
    ONE_DIE,
    TWO_DICE,
    Flags,
    Floats,
    Integers,
    position_of,
    positions_for,
)
from parlour.shut_the_box.rules import TOTALS, BoxGame, ShutTheBox, Throw, Turn
from parlour.shut_the_box.solver import solver_for

THROWS = list(product(FACES, repeat=2))
"""A throw is drawn as an index into this. A player who rolls one die reads only the first."""

# [0 for two dice or 1 for one die, throw]: the total, less 1.
_ROLL_OF = np.array([[sum(throw) - 1 for throw in THROWS], [throw[0] - 1 for throw in THROWS]])
# For drawing two throws from one 16-bit number. See `_throw_twice`.
_PAIRS = len(THROWS) ** 2
_DRAWS_PER_PAIR = 2**16 // _PAIRS
_COLUMNS = (2**16 - 1) // _DRAWS_PER_PAIR + 1


class Ending(NamedTuple):
    """How a turn may end, exactly."""

    score: Floats
    """The chance that the player makes each score."""
    best: Floats
    """The chance that each score is then the one to beat."""


class Policy(ABC):
    """What the simulator asks of a player."""

    @abstractmethod
    def take_seat(self, after: int) -> None:
        """Get ready to play with that many players to come."""

    @abstractmethod
    def play(self, to_beat: Integers, rng: np.random.Generator) -> tuple[Integers, Integers]:
        """Play a turn for each score to beat. Give the scores, and a count of opening throws."""

    @abstractmethod
    def exact(self, to_beat: Floats) -> Ending:
        """How a turn may end, given the chance of each score to beat."""


class _TablePolicy(Policy):
    """A player whose every move can be looked up. A subclass fills in the tables."""

    _moves: Integers
    """[nth, total - 1, state]: the state to which the nth move that it might pick leads."""
    _choices: Integers | None = None
    """[total - 1, state]: how many moves it picks from. None if that is always one."""
    _one_die: Flags
    """[state]: whether it rolls one die."""
    _ended: Flags
    """[state]: whether the turn is over."""
    _rank: Integers
    """[state]: the score, if the turn ends there."""
    _layers: Sequence[Integers]
    """The states with one box open, then those with two, and so on."""
    _starts: Integers
    """[score to beat]: the state in which a turn begins."""

    def play(self, to_beat: Integers, rng: np.random.Generator) -> tuple[Integers, Integers]:
        """Play a turn for each score to beat. Each pass rolls once in every unfinished turn."""
        scores = np.empty(len(to_beat), np.uint16)
        turns, state = np.arange(len(to_beat)), self._starts.take(to_beat)
        row_of = _ROLL_OF * len(self._ended)
        throws = _throw(len(turns), rng)
        openings = np.bincount(throws, minlength=len(THROWS))
        while len(turns):
            # An index into `_moves`, flattened, which is quicker than indexing by three arrays.
            move = row_of.take(self._one_die.take(state) * len(THROWS) + throws) + state
            if self._choices is not None:
                nth = (rng.random(len(move)) * self._choices.take(move)).astype(np.intp)
                move += nth * self._choices.size
            state = self._moves.take(move).astype(np.intp)
            over = self._ended.take(state)
            ended, going = np.flatnonzero(over), np.flatnonzero(~over)
            scores[turns.take(ended)] = self._rank.take(state.take(ended))
            turns, state = turns.take(going), state.take(going)
            throws = _throw(len(turns), rng)
        return scores, openings

    def _ending_chances(self, to_beat: Floats) -> Floats:
        """The chance to end in each state."""
        return np.where(self._ended, self._visiting_chances(to_beat), 0)

    def _visiting_chances(self, to_beat: Floats) -> Floats:
        """The chance to come to each state, found by following every roll forward."""
        reached = np.bincount(self._starts, to_beat, len(self._ended)).astype(float)
        for layer in reversed(self._layers):
            here = layer[reached[layer] > 0]
            moves, flow = self._moves.take(here, axis=-1), self._chances_of_moves(here, reached)
            reached += np.bincount(moves.ravel(), flow.ravel(), len(reached))
        return reached

    def _chances_of_moves(self, here: Integers, reached: Floats) -> Floats:
        """[nth, total - 1, state]: the chance that each move from these states is made."""
        rolls = np.where(self._one_die[here], ONE_DIE[:, None], TWO_DICE[:, None])
        flow: Floats = (reached[here] * rolls)[None]
        if self._choices is not None:
            choices = self._choices[:, here]
            flow = flow / choices * (np.arange(len(self._moves))[:, None, None] < choices)
        return flow

    def _by_score(self, chances: Floats) -> Floats:
        return np.bincount(self._rank, chances, len(self._starts)).astype(float)


class FixedPolicy(_TablePolicy):
    """A player who takes no notice of the others. Its states are the positions."""

    def __init__(self, rules: ShutTheBox, player: BoxPlayer) -> None:
        self._table = table = positions_for(rules)
        self._moves, choices, self._one_die = _tables_of(player, rules)
        self._choices = choices if len(self._moves) > 1 else None
        self._ended = np.arange(2 * table.size) >= table.size
        self._ended[0] = True
        self._rank, self._layers = np.tile(table.rank, 2), table.layers
        self._starts = np.full(len(table.scores), table.start)

    def take_seat(self, after: int) -> None:
        """Every seat is the same to it."""

    def exact(self, to_beat: Floats) -> Ending:
        """Its score does not depend on the one to beat."""
        score = self.score_chances
        new_best = score * (to_beat.sum() - to_beat.cumsum())
        best_stands = to_beat * score[::-1].cumsum()[::-1]
        return Ending(score * to_beat.sum(), new_best + best_stands)

    def play(self, to_beat: Integers, rng: np.random.Generator) -> tuple[Integers, Integers]:
        """Play two throws with each look-up, for speed, unless it chooses at random."""
        if self._choices is not None:
            return super().play(to_beat, rng)
        count, steps, ended = len(to_beat), self._two_throw_steps, self._table.size * _COLUMNS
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
        return ((state - ended) // _COLUMNS).astype(np.uint16), openings

    @cached_property
    def score_chances(self) -> Floats:
        """The chance of each score."""
        return self._by_score(self._ending_chances(self._any_to_beat))

    def move_chances(self) -> tuple[Integers, Floats]:
        """[nth, total - 1, position]: where each move leads, and the chance that it is made."""
        here = np.arange(self._table.size)
        rolling = np.where(self._ended, 0, self._visiting_chances(self._any_to_beat))
        return self._moves.take(here, axis=-1), self._chances_of_moves(here, rolling)

    @property
    def _any_to_beat(self) -> Floats:
        return np.full(len(self._starts), 1 / len(self._starts))

    @cached_property
    def _two_throw_steps(self) -> Integers:
        """A flattened table of where a turn is two throws later.

        It has a row for each position, then a row for each final score, and a column for each
        draw of `_throw_twice`. An entry is the index at which the next row begins, so adding the
        next draw to it gives the next index.
        """
        table = self._table
        over = table.size + np.arange(len(table.scores))
        state_of = np.concatenate([[table.size], np.arange(1, table.size), over[table.rank]])
        rolls = _ROLL_OF[self._one_die[: table.size].astype(np.intp)]
        moved = state_of[self._moves[0, rolls, np.arange(table.size)[:, None]]]
        once = np.vstack([moved, np.repeat(over[:, None], len(THROWS), axis=1)]).astype(np.int32)
        twice = np.repeat(np.arange(len(once), dtype=np.int32)[:, None], _COLUMNS, axis=1)
        for first, landed in enumerate(once.T):
            twice[:, first * len(THROWS) : (first + 1) * len(THROWS)] = once[landed]
        twice *= _COLUMNS
        return twice.ravel()


class PerfectPolicy(_TablePolicy):
    """Perfect with opponents, when it heeds the score to beat and the players to come.

    Its tables for one seat take megabytes, but differ little from the next seat's. So it keeps
    one set, and changes seats by applying the differences.
    """

    def __init__(self, rules: ShutTheBox, seats: int) -> None:
        solver = solver_for(rules)
        sweeper = solver.seat_sweeper()
        self._ended, self._rank, self._layers = sweeper.ended, sweeper.rank, sweeper.layers
        self._starts = sweeper.state_of[positions_for(rules).start]
        self._is_lower = sweeper.rank < sweeper.to_beat
        self._chance_of_lower: list[Floats] = []
        self._differences: list[tuple[_Difference, _Difference]] = []
        for after in range(seats):
            value, move, one_die = solver.solve_seat(after)
            self._chance_of_lower.append(value[self._starts, 1])
            if after:
                self._differences.append(
                    (_Difference(self._moves, move), _Difference(self._one_die, one_die))
                )
            self._moves, self._one_die, self._after = move[None], one_die, after

    def take_seat(self, after: int) -> None:
        """Apply the differences of every seat between the last one taken and this one."""
        for moves, one_die in self._differences[min(after, self._after) : max(after, self._after)]:
            moves.apply(self._moves)
            one_die.apply(self._one_die)
        self._after = after

    def exact(self, to_beat: Floats) -> Ending:
        """The score to beat is either replaced by a lower one, or stays."""
        ends = self._ending_chances(to_beat)
        stands = to_beat * np.maximum(1 - self._chance_of_lower[self._after], 0)
        return Ending(self._by_score(ends), self._by_score(ends * self._is_lower) + stands)


class LivePolicy(Policy):
    """Someone's own strategy that no table can stand in for. It plays its turns one by one."""

    def __init__(self, rules: ShutTheBox, player: LivePlayer, seats: int) -> None:
        self._rules, self._player, self._seats = rules, player, seats
        self._table = positions_for(rules)
        self._boxes_scoring = dict(zip(self._table.rank.tolist(), self._table.open, strict=True))
        self._seat = 0

    def take_seat(self, after: int) -> None:
        """Seats are numbered in their order of play."""
        self._seat = self._seats - 1 - after

    def play(self, to_beat: Integers, rng: np.random.Generator) -> tuple[Integers, Integers]:
        """Play a real turn for each score to beat."""
        ranks = to_beat.tolist()
        games = {rank: self._game_to_beat(rank) for rank in set(ranks)}
        dice = Random(rng.bytes(16))
        turns = self._player.play_turns([games[rank] for rank in ranks], dice)
        scores = self._table.rank.take([position_of(turn.open) for turn in turns])
        openings = np.array([THROWS.index(turn.throws[0].dice) for turn in turns], np.intp)
        return scores, np.bincount(openings, minlength=len(THROWS))

    def exact(self, to_beat: Floats) -> Ending:
        """Refuse, as its moves are not known beforehand."""
        raise Malformed(f"{self._player.name} has no exact figures.")

    def _game_to_beat(self, rank: int) -> BoxGame:
        # The simulator keeps only the best score so far, so every earlier player is given that.
        order = tuple(range(self._seats))
        earlier = tuple(Turn(seat, self._boxes_scoring[rank]) for seat in range(self._seat))
        turn = Turn(self._seat, self._rules.all_boxes)
        return BoxGame(self._rules, order, earlier, turn, (Event("order", order),))


class _Difference:
    """The difference between two tables. Applying it turns either into the other."""

    def __init__(self, one: Integers | Flags, other: Integers | Flags) -> None:
        bits = np.bitwise_xor(one, other).ravel()
        self._where = np.flatnonzero(bits != 0).astype(np.int32)
        self._bits = bits[self._where]

    def apply(self, table: Integers | Flags) -> None:
        table.put(self._where, table.take(self._where) ^ self._bits)


def policy_for(rules: ShutTheBox, player: BoxPlayer | LivePlayer, seats: int) -> Policy:
    """How a player plays at a table with that many seats."""
    if isinstance(player, LivePlayer):
        return LivePolicy(rules, player, seats)
    if type(player) is Perfect and seats > 1:
        return PerfectPolicy(rules, seats)
    return FixedPolicy(rules, player)


@lru_cache(maxsize=8)
def _tables_of(player: BoxPlayer, rules: ShutTheBox) -> tuple[Integers, Integers, Flags]:
    """The `_moves`, `_choices` and `_one_die` tables of a player who plays alone."""
    if type(player) is Perfect:  # the solver answers every question at once
        moves, one_die = solver_for(rules).solve_alone()
        shortlists, lengths = moves[..., None], np.ones_like(moves)
    elif type(player) in (Highest, AtRandom):  # the table lists every move, the highest first
        table = positions_for(rules)
        shortlists = table.moves
        lengths = np.ones_like(table.choices) if type(player) is Highest else table.choices
        one_die = np.array([simple_dice(rules, boxes) == 1 for boxes in table.open])
    else:
        shortlists, lengths, one_die = _ask_every_choice(player, rules)
    ended = (0, len(one_die))  # padding for the ended positions, which have no moves
    return (
        np.pad(shortlists[..., : lengths.max()].T, [(0, 0), (0, 0), ended]).copy(),
        np.pad(lengths.T, [(0, 0), ended]).copy(),
        np.pad(one_die, ended),
    )


def _ask_every_choice(player: BoxPlayer, rules: ShutTheBox) -> tuple[Integers, Integers, Flags]:
    table = positions_for(rules)
    shortlists, lengths = table.moves.copy(), table.choices.copy()
    one_die = ~table.may_roll_two
    for position, game in choices_in(rules):
        if total := game.to_make:
            shortlist = player.shortlist(game, total)
            lengths[position, total - 1] = len(shortlist)
            for nth, boxes in enumerate(shortlist):
                shortlists[position, total - 1, nth] = position ^ position_of(boxes)
        else:
            one_die[position] = player.choose_dice(game) == 1
    return shortlists, lengths, one_die


def choices_in(rules: ShutTheBox) -> Iterator[tuple[int, BoxGame]]:
    """Every choice of boxes or of dice that a player alone can face, with its position."""

    def alone(position: int, *throws: Throw) -> tuple[int, BoxGame]:
        return position, BoxGame(rules, (0,), (), Turn(0, table.open[position], throws), ())

    table = positions_for(rules)
    for position, roll in np.argwhere(table.choices > 1).tolist():
        total = TOTALS[roll]
        yield alone(position, Throw(table.open[position], (total // 2, total - total // 2)))
    yield from map(alone, np.flatnonzero(table.may_roll_one & table.may_roll_two)[1:].tolist())


def _throw(count: int, rng: np.random.Generator) -> Integers:
    return rng.integers(len(THROWS), size=count, dtype=np.uint16)


def _throw_twice(count: int, rng: np.random.Generator) -> Integers:
    """Draw pairs of throws from 16 raw bits each, several times faster than `rng.integers`.

    The 65,536 values do not divide evenly among the 1,296 pairs. Those left over come out as
    `_PAIRS` or more, and count as no throw at all, so every real pair is exactly as likely.
    """
    raw = np.asarray(rng.bit_generator.random_raw(count // 4 + 1))
    return raw.view(np.uint16)[:count] // _DRAWS_PER_PAIR
