"""Finding the winning moves in Pontoon, by searching every way that a game can go.

A value wins if it fits under the limit and leaves the other player no value that wins. Only
how many free squares hold each value matters, never where they are.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from operator import mul

from parlour.errors import Malformed
from parlour.pontoon.rules import LIMIT, PontoonGame

# `parlour solve pontoon` takes any values and any limit. These keep its time and memory in bounds.
MOST_SQUARES = 500
_MOST_POSITIONS = 2_000_000
_FEW_VALUES = 50  # with more different values, each position costs more, so fewer are allowed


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
    """The winning values. `stock` pairs each value with its count. `room` is limit less total."""
    values, counts = [value for value, _ in stock], [count for _, count in stock]
    if sum(map(mul, values, counts)) <= room:
        # Nobody can go over, so whoever takes the last square wins.
        return tuple(values) if sum(counts) % 2 else ()
    most = _MOST_POSITIONS * _FEW_VALUES // max(len(values), _FEW_VALUES)
    # To be a quick dictionary key, a position is packed into one number, `taken`. It has a digit
    # for each value, which counts the squares taken. `units` gives each digit's place value.
    units = list(accumulate((count + 1 for count in counts), mul, initial=1))
    # Whether moving to a position wins. Shared between searches, it would grow without end.
    known: dict[int, bool] = {}

    def taking_wins(index: int, taken: int, room: int) -> bool:
        taken, room = taken + units[index], room - values[index]
        if taken not in known:
            if len(known) >= most:
                raise Malformed(f"That game has over {most:,} positions to search.")
            counts[index] -= 1
            wins = True
            # With any(), each move would take two stack frames, and long games would overflow.
            for reply in reversed(range(bisect_right(values, room))):
                if counts[reply] and taking_wins(reply, taken, room):
                    wins = False
                    break
            counts[index] += 1
            known[taken] = wins
        return known[taken]

    fitting = range(bisect_right(values, room))
    return tuple(values[index] for index in fitting if taking_wins(index, 0, room))
