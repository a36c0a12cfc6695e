"""Playing strategies against each other in bulk, for `parlour simulate` and the app's lab."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.players import BoxPlayer
from parlour.shut_the_box.policies import THROWS, policy_for
from parlour.shut_the_box.positions import Floats, Integers, positions_for
from parlour.shut_the_box.rules import ShutTheBox

LARGEST_SEED = 2**64 - 1
_BLOCK = 2**15  # games at a time: memory stays flat, and the arrays stay in the processor's cache
_Z95 = 1.959964  # standard deviations either side of the mean that hold 95% of a normal curve


@dataclass(frozen=True)
class Performance:
    """How one player did over many games. A shared win is a win."""

    strategy: str
    games: int
    wins: int
    scores: dict[int, int]
    """How many of its turns ended on each score."""

    @property
    def turns(self) -> int:
        """How many turns it had. It gets none in a game where an earlier player shuts the box."""
        return sum(self.scores.values())

    @property
    def win_rate(self) -> float:
        """The share of the games won."""
        return self.wins / self.games

    @property
    def win_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        n, wins = self.games, self.wins
        centre = (wins + _Z95**2 / 2) / (n + _Z95**2)
        half = _Z95 * math.sqrt(wins * (n - wins) / n + _Z95**2 / 4) / (n + _Z95**2)
        return centre - half if wins else 0.0, centre + half if wins < n else 1.0

    @property
    def shut_rate(self) -> float | None:
        """The share of its turns that shut the box, if it had any."""
        return self.scores[0] / self.turns if self.turns else None

    @property
    def mean_score(self) -> float | None:
        """The mean over its turns, if it had any."""
        points = sum(score * turns for score, turns in self.scores.items())
        return points / self.turns if self.turns else None


@dataclass(frozen=True)
class Results:
    """A showing for each player, in the order given, and how often each total opened a turn."""

    showings: list[Performance]
    opening_rolls: dict[int, int]


class Contest:
    """Strategies that play each other, in a new random order for each game."""

    def __init__(self, rules: ShutTheBox, players: Sequence[BoxPlayer | LivePlayer]) -> None:
        self._strategies = [player.name for player in players]
        # Players with the same name are the same strategy, and share one policy.
        by_name = {player.name: player for player in players}
        self._policies = {
            name: policy_for(rules, by_name[name], len(players)) for name in sorted(by_name)
        }
        self._scores: list[int] = positions_for(rules).scores.tolist()
        self._ranks = len(self._scores)

    def simulate(
        self, games: int, seed: int, progress: Callable[[int], object] = lambda games: None
    ) -> Results:
        """Roll and play every turn of that many games. A seed always gives the same results."""
        rng = np.random.default_rng(seed)
        wins = np.zeros(len(self._strategies), np.int64)
        scores = np.zeros((len(wins), self._ranks), np.int64)
        openings = np.zeros(len(THROWS), np.int64)
        play = self._play_in_company if len(wins) > 1 else self._play_alone
        for done in range(0, games, _BLOCK):
            block = min(_BLOCK, games - done)
            for tally, more in zip((wins, scores, openings), play(block, rng), strict=True):
                tally += more
            progress(block)

        rolls: dict[int, int] = defaultdict(int)
        for throw, times in zip(THROWS, openings.tolist(), strict=True):
            rolls[sum(throw)] += times
        rows = zip(self._strategies, wins.tolist(), map(self._by_score, scores), strict=True)
        return Results(
            [Performance(name, games, won, ends) for name, won, ends in rows], dict(rolls)
        )

    def exact_scores(self) -> dict[str, dict[int, float]]:
        """For each strategy, the exact share of its turns that end on each score.

        Perfect's play depends on who went before, so this follows every order of play, a seat at
        a time. `seatings` maps the players still waiting to the chance of each score to beat.
        Orders that leave the same players waiting share an entry, which keeps it small.
        """
        ends = {kind: np.zeros(self._ranks) for kind in self._policies}
        seatings = {tuple(sorted(self._strategies)): np.eye(self._ranks)[-1]}
        for after in reversed(range(len(self._strategies))):
            following: dict[tuple[str, ...], Floats] = defaultdict(lambda: np.zeros(self._ranks))
            for waiting, to_beat in seatings.items():
                for kind in dict.fromkeys(waiting):
                    nth, chance = waiting.index(kind), waiting.count(kind) / len(waiting)
                    self._policies[kind].take_seat(after)
                    score, best = self._policies[kind].exact(to_beat * chance)
                    ends[kind] += score
                    best[0] = 0  # a shut box ends the game
                    following[waiting[:nth] + waiting[nth + 1 :]] += best
            seatings = following
        return {kind: self._by_score(chances / chances.sum()) for kind, chances in ends.items()}

    def _by_score(self, by_rank: Floats | Integers) -> dict[int, Any]:
        return dict(zip(self._scores, by_rank.tolist(), strict=True))

    def _play_alone(self, games: int, rng: np.random.Generator) -> tuple[Integers, ...]:
        (policy,) = self._policies.values()
        scores, openings = policy.play(np.zeros(games, np.uint16), rng)
        return np.array([games]), np.bincount(scores, minlength=self._ranks), openings

    def _play_in_company(self, games: int, rng: np.random.Generator) -> tuple[Integers, ...]:
        """Play a block of games. Count each player's wins and scores, and the opening throws."""
        # `no_turn` is one past the worst rank, and stands for the score of someone who had none.
        seats, no_turn = len(self._strategies), self._ranks
        # seating[place, game] is who plays in that place. NumPy shuffles 8-byte integers fastest,
        # so shuffle a few games at a time that way, and keep the result in single bytes.
        seating = np.empty((seats, games), np.uint8)
        for some in np.array_split(seating, seats, axis=1):
            some[...] = rng.permuted(np.broadcast_to(np.arange(seats)[:, None], some.shape), axis=0)
        kind_of = np.array([list(self._policies).index(name) for name in self._strategies])
        scores = np.full((seats, games), no_turn, np.uint16)
        best = np.full(games, self._ranks - 1, np.uint16)
        tally = np.zeros((seats, no_turn + 1), np.int64)
        openings = np.zeros(len(THROWS), np.int64)
        for place, players in enumerate(seating):
            kinds = kind_of.take(players)
            for number, policy in enumerate(self._policies.values()):
                playing = np.flatnonzero((kinds == number) & (best > 0))
                policy.take_seat(after=seats - place - 1)
                scores[place, playing], opened = policy.play(best.take(playing), rng)
                openings += opened
            best = np.minimum(best, scores[place])
            cells = players.astype(np.intp) * (no_turn + 1) + scores[place]
            tally += np.bincount(cells, minlength=tally.size).reshape(tally.shape)
        wins = np.bincount(seating[scores == best], minlength=seats)
        return wins, tally[:, :no_turn], openings
