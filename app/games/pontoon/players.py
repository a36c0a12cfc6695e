"""Computer players for Pontoon."""

from random import Random

from app.games.base import Player
from app.games.pontoon.rules import LIMIT, PontoonGame, Take
from app.games.pontoon.solver import best_squares


class Easy(Player[PontoonGame]):
    """Picks at random, but never goes over when it need not."""

    name = "easy"

    def choose(self, game: PontoonGame, rng: Random) -> Take:
        """Take any safe square."""
        return Take(rng.choice(game.safe or game.free))


class Perfect(Player[PontoonGame]):
    """Wins whenever it can be done, and otherwise leaves most room for error."""

    name = "perfect"

    def choose(self, game: PontoonGame, rng: Random) -> Take:
        """Take one of the best squares."""
        return Take(rng.choice(best_squares(game)))


class Medium(Player[PontoonGame]):
    """Never misses 21, but before that thinks ahead only half of the time."""

    name = "medium"

    def choose(self, game: PontoonGame, rng: Random) -> Take:
        """Play as Perfect or as Easy."""
        can_finish = any(game.total + game.values[square] == LIMIT for square in game.free)
        level = Perfect() if can_finish or rng.random() < 0.5 else Easy()
        return level.choose(game, rng)


PLAYERS = {player.name: player for player in (Easy(), Medium(), Perfect())}
