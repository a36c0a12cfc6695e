"""Exact Pontoon.

A value wins if it fits under the limit and leaves the other player no value that wins. Only
how many free squares hold each value matters, never where they are.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from app.errors import Malformed
from app.games.pontoon.rules import LIMIT, PontoonGame

MOST_SQUARES = 500
_MOST_POSITIONS = 2_000_000


def winning_values(free: Iterable[int], total: int, limit: int = LIMIT) -> tuple[int, ...]:
    """The free values that win against any defence. A player with no square left loses."""
    counts = Counter(free)
    if counts.total() > MOST_SQUARES:
        raise Malformed(f"Give at most {MOST_SQUARES} squares.")
    return _solve(tuple(sorted(counts.items())), limit - total)


def winning_squares(game: PontoonGame) -> list[int]:
    """The squares that win for the player to move."""
    free = game.free
    winning = winning_values((game.values[square] for square in free), game.total)
    return [square for square in free if game.values[square] in winning]


def best_squares(game: PontoonGame) -> list[int]:
    """The squares that win or, failing that, leave the other player most room for error."""
    if winning := winning_squares(game):
        return winning
    choices = game.safe or game.free
    square_of = {game.values[square]: square for square in choices}
    # Among equals the smallest value goes first: a longer game has more chances of a slip.
    best = max(sorted(square_of), key=lambda value: room_for_error(game.take(square_of[value])))
    return [square for square in choices if game.values[square] == best]


def room_for_error(game: PontoonGame) -> float:
    """The share of the safe squares that lose for the player to move."""
    safe = game.safe
    return 1 - len(winning_squares(game)) / len(safe) if safe else 0


@lru_cache(maxsize=4096)
def _solve(stock: tuple[tuple[int, int], ...], room: int) -> tuple[int, ...]:
    values = [value for value, _ in stock]
    # Kept for this one search: a memo shared by all grids grows past a million entries.
    known: dict[tuple[int, ...], bool] = {}

    def taking_wins(index: int, counts: tuple[int, ...], room: int) -> bool:
        if not counts[index] or values[index] > room:
            return False
        left = (*counts[:index], counts[index] - 1, *counts[index + 1 :])
        if left not in known:
            if len(known) >= _MOST_POSITIONS:
                raise Malformed(f"That game has over {_MOST_POSITIONS:,} positions to search.")
            wins = True
            for reply in reversed(range(len(values))):  # not any(): one stack frame a move
                if taking_wins(reply, left, room - values[index]):
                    wins = False
                    break
            known[left] = wins
        return known[left]

    counts = tuple(count for _, count in stock)
    if sum(value * count for value, count in stock) <= room:
        # Nobody can go over, so whoever takes the last square wins.
        return tuple(values) if sum(counts) % 2 else ()
    return tuple(value for index, value in enumerate(values) if taking_wins(index, counts, room))
