"""Looking back over a game of Pontoon: who was winning, and where that changed."""

from typing import NamedTuple

from parlour.pontoon.rules import PontoonGame
from parlour.pontoon.solver import winning_squares


class PontoonStep(NamedTuple):
    """The position after a move, or before the first."""

    game: PontoonGame
    leader: int
    """The seat that wins from here with perfect play."""
    missed: tuple[int, ...]
    """If the move threw a win away, the squares that would have kept it. Otherwise empty."""


def review(game: PontoonGame) -> list[PontoonStep]:
    """One step for the opening position, then one for each move."""
    position = PontoonGame(game.values, game.first, rules=game.rules)
    steps = [PontoonStep(position, _leader(position), ())]
    for square in game.taken:
        winning = winning_squares(position)
        position = position.take(square)
        missed = () if square in winning else tuple(winning)
        steps.append(PontoonStep(position, _leader(position), missed))
    return steps


def _leader(game: PontoonGame) -> int:
    if game.turn is None:
        return game.winners[0]
    return game.turn if winning_squares(game) else 1 - game.turn
