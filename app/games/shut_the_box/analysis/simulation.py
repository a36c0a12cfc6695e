"""Playing strategies against each other, many games at a time."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from app.errors import Malformed
from app.games.shut_the_box.analysis.policies import THROWS, Policy, minds_the_stakes
from app.games.shut_the_box.analysis.positions import Floats, Integers
from app.games.shut_the_box.players import PLAYERS, BoxPlayer
from app.games.shut_the_box.rules import SEATS, ShutTheBox
from app.text import split_list

LARGEST_SEED = 2**64 - 1
_BLOCK = 2**15  # games at a time: memory stays flat, and the arrays stay in the processor's cache
_Z95 = 1.959964


@dataclass(frozen=True)
class Record:
    """How one player did. A shared win is a win."""

    strategy: str
    games: int
    wins: int
    scores: list[int]
    """How many of its turns ended on each score."""

    @property
    def turns(self) -> int:
        """Fewer than the games, when someone earlier shuts the box."""
        return sum(self.scores)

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
        points = sum(score * turns for score, turns in enumerate(self.scores))
        return points / self.turns if self.turns else None


@dataclass(frozen=True)
class Results:
    """A record for each player, in the order given, and how often each total opened a turn."""

    records: list[Record]
    opening_rolls: dict[int, int]


def read_strategies(typed: str, most: int = SEATS[-1]) -> list[BoxPlayer]:
    """The players that a list names."""
    names = split_list(typed.casefold())
    if not 1 <= len(names) <= most or not set(names).issubset(PLAYERS):
        raise Malformed(f"Name 1 to {most} players, each one of: {', '.join(PLAYERS)}.")
    return [PLAYERS[name] for name in names]


class Contest:
    """Some strategies at one table, seated afresh for each game."""

    def __init__(self, rules: ShutTheBox, players: Sequence[BoxPlayer]) -> None:
        self._rules = rules
        self._strategies = [player.name for player in players]
        self._players = {player.name: player for player in players}
        self._kinds = sorted(self._players)
        self._scores = rules.worst_score + 1
        self._policies: dict[tuple[str, int], Policy] = {}

    def simulate(
        self, games: int, seed: int, progress: Callable[[int], object] = lambda games: None
    ) -> Results:
        """Roll and play every turn of that many games. A seed always gives the same results."""
        rng = np.random.default_rng(seed)
        wins = np.zeros(len(self._strategies), np.int64)
        scores = np.zeros((len(wins), self._scores), np.int64)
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
        rows = zip(self._strategies, wins.tolist(), scores.tolist(), strict=True)
        return Results([Record(name, games, won, ends) for name, won, ends in rows], dict(rolls))

    def exact_scores(self) -> dict[str, Floats]:
        """For each strategy, the exact share of its turns that end on each score.

        Perfect's play depends on who went before, so this follows every seating. Those that
        leave the same players waiting are merged, each with the chances of its best score so far.
        """
        ends = {kind: np.zeros(self._scores) for kind in self._kinds}
        best_of = np.minimum.outer(np.arange(self._scores), np.arange(self._scores)).ravel()
        seatings = {tuple(sorted(self._strategies)): np.eye(self._scores)[-1]}
        for after in reversed(range(len(self._strategies))):
            exact = {kind: self._policy(kind, after).exact_scores() for kind in self._kinds}
            following: dict[tuple[str, ...], Floats] = defaultdict(lambda: np.zeros(self._scores))
            for waiting, to_beat in seatings.items():
                for nth, kind in enumerate(waiting):
                    joint = to_beat[:, None] * exact[kind] / len(waiting)
                    ends[kind] += joint.sum(axis=0)
                    joint[:, 0] = 0  # a shut box ends the game
                    rest = waiting[:nth] + waiting[nth + 1 :]
                    following[rest] += np.bincount(best_of, joint.ravel())
            seatings = following
        return {kind: chances / chances.sum() for kind, chances in ends.items()}

    def _play_alone(self, games: int, rng: np.random.Generator) -> tuple[Integers, ...]:
        scores, openings = self._policy(self._kinds[0], 0).play(np.zeros(games, np.uint8), rng)
        return np.array([games]), np.bincount(scores, minlength=self._scores), openings

    def _play_in_company(self, games: int, rng: np.random.Generator) -> tuple[Integers, ...]:
        seats = len(self._strategies)
        seating = rng.permuted(np.repeat(np.arange(seats)[:, None], games, axis=1), axis=0)
        kind_of = np.array([self._kinds.index(strategy) for strategy in self._strategies])
        no_turn = self._scores
        scores = np.full((seats, games), no_turn, np.uint8)
        best = np.full(games, self._rules.worst_score, np.uint8)
        openings = np.zeros(len(THROWS), np.int64)
        for place, players in enumerate(seating):
            kinds = kind_of.take(players)
            for number, kind in enumerate(self._kinds):
                playing = np.flatnonzero((kinds == number) & (best > 0))
                policy = self._policy(kind, after=seats - place - 1)
                scores[place, playing], opened = policy.play(best.take(playing), rng)
                openings += opened
            best = np.minimum(best, scores[place])
        wins = np.bincount(seating[scores == best], minlength=seats)
        cells = (seating * (no_turn + 1) + scores).ravel()
        tally = np.bincount(cells, minlength=seats * (no_turn + 1)).reshape(seats, -1)
        return wins, tally[:, :no_turn], openings

    def _policy(self, strategy: str, after: int) -> Policy:
        player = self._players[strategy]
        if not minds_the_stakes(player):
            after = 0  # only Perfect cares where it sits
        if (strategy, after) not in self._policies:
            alone = len(self._strategies) == 1
            self._policies[strategy, after] = Policy(self._rules, player, None if alone else after)
        return self._policies[strategy, after]
