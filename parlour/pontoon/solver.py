"""Finding the winning moves in Pontoon, by searching every way that a game can go.

A value wins if it fits under the limit and leaves the other player no value that wins. Only
how many free squares hold each value matters, never where they are. Those counts are the
"stock", and the limit less the total is the "room".
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import accumulate
from math import prod
from operator import mul, or_

from parlour.errors import Malformed
from parlour.pontoon.rules import LIMIT, PontoonGame

# `parlour solve pontoon` takes any values and any limit. These keep its time and memory in bounds.
MOST_SQUARES = 500
_MOST_POSITIONS = 2_000_000
_FEW_VALUES = 50  # with more different values, each position costs more, so fewer are allowed

# Within these, `_solve_all_at_once` takes a few milliseconds. Every grid of 25 squares is.
_SMALL_STOCKS = 200_000
_SMALL_ROOM = 100

Stock = tuple[tuple[int, int], ...]
"""Each value, in order, with how many free squares hold it."""


def winning_values(free: Iterable[int], total: int, limit: int = LIMIT) -> tuple[int, ...]:
    """The free values that win against any defence. A player with no square left loses."""
    counts = Counter(free)
    if counts.total() > MOST_SQUARES:
        raise Malformed(f"Give at most {MOST_SQUARES} squares.")
    return _solve(tuple(sorted(counts.items())), limit - total)


def winning_squares(game: PontoonGame) -> list[int]:
    """The squares that win for the player to move."""
    free = game.free
    winning = winning_values((game.values[square] for square in free), game.total, game.rules.limit)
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
def _solve(stock: Stock, room: int) -> tuple[int, ...]:
    is_small = room <= _SMALL_ROOM and prod(count + 1 for _, count in stock) <= _SMALL_STOCKS
    return _solve_all_at_once(stock, room) if is_small else _search(stock, room)


def _solve_all_at_once(stock: Stock, room: int) -> tuple[int, ...]:
    """Work backward from the limit, for every stock that could be left.

    The stocks are numbered, with a digit for each value that counts its free squares. A set of
    stocks is then one long integer, with a bit for each, and a shift moves them all at once.
    """
    stocks = 1  # how many there are, with the values counted so far
    place: dict[int, int] = {}  # what one more square of each value adds to a stock's number
    holding: dict[int, int] = {}  # for each value, the stocks that have a square of it
    for value, count in stock:
        for lower, held in holding.items():
            holding[lower] = sum(held << (stocks * digit) for digit in range(count + 1))
        holding[value] = ((1 << (stocks * count)) - 1) << stocks
        place[value] = stocks
        stocks *= count + 1

    every_stock = (1 << stocks) - 1
    lost = [every_stock]  # for each amount of room, the stocks with which the mover loses
    wins_with: dict[int, int] = {}
    for left in range(1, room + 1):
        wins_with = {
            value: holding[value] & (lost[left - value] << place[value])
            for value in holding
            if value <= left
        }
        lost.append(reduce(or_, wins_with.values(), 0) ^ every_stock)
    # The stock that was asked about has every square, so it is the last.
    return tuple(value for value, won in wins_with.items() if won >> (stocks - 1))


def _search(stock: Stock, room: int) -> tuple[int, ...]:
    """Try moves one by one, which suits the many values or high limits of `parlour solve`."""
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
