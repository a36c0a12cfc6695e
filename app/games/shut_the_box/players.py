"""Computer players for Shut the Box."""

from abc import abstractmethod
from random import Random

from app.games.base import Player
from app.games.shut_the_box.rules import Boxes, BoxGame, Combination, ShutTheBox, combinations
from app.games.shut_the_box.solver import Stakes, solver_for


def simple_dice(rules: ShutTheBox, open_boxes: Boxes) -> int:
    """A rule of thumb: one die, where allowed, once the open boxes total 6 or less."""
    allowed = rules.dice_allowed(open_boxes)
    return min(allowed) if sum(open_boxes) <= 6 else max(allowed)


class BoxPlayer(Player[BoxGame]):
    """Rolls when it must, and leaves the choices to its subclass."""

    def play(self, game: BoxGame, rng: Random) -> BoxGame:
        """Shut boxes for the roll, or roll."""
        if total := game.to_make:
            return game.shut(self.choose_boxes(game, total, rng))
        return game.roll(rng, self.choose_dice(game))

    def choose_dice(self, game: BoxGame) -> int:
        """How many dice to roll."""
        return simple_dice(game.rules, game.open)

    @abstractmethod
    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Combination:
        """Which boxes to shut."""


class Highest(BoxPlayer):
    """Shuts the highest box that it can, then the highest next box, and so on."""

    name = "highest"

    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Combination:
        """The combination with the highest boxes."""
        return max(combinations(game.open, total))


class AtRandom(BoxPlayer):
    """Takes each legal combination with the same chance."""

    name = "random"

    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Combination:
        """Any combination."""
        return rng.choice(combinations(game.open, total))


class Perfect(BoxPlayer):
    """Maximises its chance to win, taking those still to play to be perfect too."""

    name = "perfect"

    def choose_dice(self, game: BoxGame) -> int:
        """The number of dice with the best chance to win."""
        return solver_for(game.rules).rank_dice(game.open, Stakes.of(game))[0].dice

    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Combination:
        """The combination with the best chance to win."""
        return solver_for(game.rules).rank_moves(game.open, total, Stakes.of(game))[0].boxes


PLAYERS = {player.name: player for player in (Highest(), AtRandom(), Perfect())}
