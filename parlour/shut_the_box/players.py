"""Computer players for Shut the Box."""

from abc import abstractmethod
from random import Random

from parlour.errors import Malformed
from parlour.game import Player, require_turn
from parlour.luck import LUCK
from parlour.shut_the_box.rules import (
    Boxes,
    BoxGame,
    Combination,
    Move,
    Roll,
    Shut,
    ShutTheBox,
    Stuck,
    combinations,
)
from parlour.shut_the_box.solver import Stakes, solver_for


def simple_dice(rules: ShutTheBox, open_boxes: Boxes) -> int:
    """A rule of thumb: one die, where allowed, once the open boxes total 6 or less."""
    allowed = rules.dice_allowed(open_boxes)
    return min(allowed) if sum(open_boxes) <= 6 else max(allowed)


class Unpredictable(Malformed):
    """A player does not always answer the same way, so no table can stand in for it."""


class _NoChance(Random):
    """Refuses to draw, so that one random choice is never recorded as what a player always does."""

    def random(self) -> float:
        raise Unpredictable("It chooses at random, and has no shortlist.")


_NO_CHANCE = _NoChance()


class BoxPlayer(Player[BoxGame]):
    """The base of a Shut the Box player. Override `choose_boxes`, and perhaps `choose_dice`."""

    def choose(self, game: BoxGame, rng: Random = LUCK) -> Move:
        """Shut boxes for the roll, or roll."""
        if not isinstance(game, BoxGame):
            raise Malformed(f"{type(self).__name__} plays only a game from ShutTheBox().start().")
        require_turn(game, None)
        if total := game.to_make:
            return Shut(self.choose_boxes(game, total, rng)) if game.options else Stuck()
        return Roll(self.choose_dice(game))

    def choose_dice(self, game: BoxGame) -> int:
        """How many dice to roll."""
        return simple_dice(game.rules, game.open)

    @abstractmethod
    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Combination:
        """Which boxes to shut."""

    def shortlist(self, game: BoxGame, total: int) -> list[Combination]:
        """The combinations that it picks from, each with the same chance.

        A player that uses chance can override this, to be rated exactly and not by an estimate.
        """
        return [self.choose_boxes(game, total, _NO_CHANCE)]


class Highest(BoxPlayer):
    """Shuts the highest box that it can, then the highest next box, and so on."""

    name = "highest"

    def choose_boxes(self, game: BoxGame, total: int, rng: Random = LUCK) -> Combination:
        """The combination with the highest boxes."""
        return max(combinations(game.open, total))


class AtRandom(BoxPlayer):
    """Takes each legal combination with the same chance."""

    name = "random"

    def choose_boxes(self, game: BoxGame, total: int, rng: Random = LUCK) -> Combination:
        """Any combination."""
        return rng.choice(self.shortlist(game, total))

    def shortlist(self, game: BoxGame, total: int) -> list[Combination]:
        """Every combination."""
        return combinations(game.open, total)


class Perfect(BoxPlayer):
    """Maximises its chance to win, taking those still to play to be perfect too.

    Alone, or when scores go toward a match total, it aims at the lowest expected score.
    """

    name = "perfect"

    def choose_dice(self, game: BoxGame) -> int:
        """The number of dice that is best for its aim."""
        return solver_for(game.rules).best_dice(game.open, Stakes.of(game))

    def choose_boxes(self, game: BoxGame, total: int, rng: Random = LUCK) -> Combination:
        """The combination that is best for its aim."""
        return solver_for(game.rules).rank_moves(game.open, total, Stakes.of(game))[0].boxes


PLAYERS = {player.name: player for player in (Highest(), AtRandom(), Perfect())}
