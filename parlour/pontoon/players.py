"""Computer players for Pontoon."""

from abc import abstractmethod
from random import Random

from parlour.errors import Malformed
from parlour.game import Player, require_turn
from parlour.luck import LUCK
from parlour.pontoon.rules import PontoonGame, Take
from parlour.pontoon.solver import best_squares


class PontoonPlayer(Player[PontoonGame]):
    """The base of a Pontoon player. Override `choose_square`."""

    def choose(self, game: PontoonGame, rng: Random = LUCK) -> Take:
        """Take a square."""
        if not isinstance(game, PontoonGame):
            raise Malformed(f"{type(self).__name__} plays only a game from Pontoon().start().")
        require_turn(game, None)
        return Take(self.choose_square(game, rng))

    @abstractmethod
    def choose_square(self, game: PontoonGame, rng: Random) -> int:
        """Which free square to take."""


class Easy(PontoonPlayer):
    """Picks at random, but never goes over when it need not."""

    name = "easy"

    def choose_square(self, game: PontoonGame, rng: Random = LUCK) -> int:
        """Take any safe square."""
        return rng.choice(game.safe or game.free)


class PontoonPerfect(PontoonPlayer):
    """Wins whenever it can be done, and otherwise makes a slip by the other player likeliest."""

    name = "perfect"

    def choose_square(self, game: PontoonGame, rng: Random = LUCK) -> int:
        """Take one of the best squares."""
        return rng.choice(best_squares(game))


class Medium(PontoonPlayer):
    """Never misses the limit, but before that thinks ahead only half of the time."""

    name = "medium"

    def choose_square(self, game: PontoonGame, rng: Random = LUCK) -> int:
        """Play as Perfect or as Easy."""
        room = game.rules.limit - game.total
        can_finish = any(game.values[square] == room for square in game.free)
        level = PontoonPerfect() if can_finish or rng.random() < 0.5 else Easy()
        return level.choose_square(game, rng)


PLAYERS = {player.name: player for player in (Easy(), Medium(), PontoonPerfect())}
