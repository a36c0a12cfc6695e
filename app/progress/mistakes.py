"""My mistakes: positions that come back after a day, then three, then a week.

One that is answered rightly all three times has been learnt, and goes. A wrong answer starts it
again. A day is a number from `date.toordinal`, by the player's own calendar.
"""

from collections.abc import Mapping
from typing import NamedTuple

WAITS = (1, 3, 7)
"""The days until a mistake comes back, by how many times running it has been put right."""

MOST_KEPT = 30


class Mistake(NamedTuple):
    """A wrong answer to a position, and when to ask again."""

    played: str
    due: int
    times_right: int = 0


Mistakes = Mapping[str, Mistake]
"""By `Puzzle.query`, oldest first."""


def with_mistake(mistakes: Mistakes, query: str, played: str, day: int) -> Mistakes:
    """Add a mistake made on a day. If there is no room, the oldest of the least practised goes."""
    kept = {other: mistake for other, mistake in mistakes.items() if other != query}
    if len(kept) >= MOST_KEPT:
        del kept[min(kept, key=lambda other: kept[other].times_right)]
    return {**kept, query: Mistake(played, day + WAITS[0])}


def with_answer(mistakes: Mistakes, query: str, answer: str, is_right: bool, day: int) -> Mistakes:
    """Answer a mistake that has come back. One that is not due stays as it is."""
    if query not in due_on(mistakes, day):
        return mistakes
    if not is_right:
        return with_mistake(mistakes, query, answer, day)
    times_right = mistakes[query].times_right + 1
    if times_right == len(WAITS):
        return {other: mistake for other, mistake in mistakes.items() if other != query}
    later = Mistake(mistakes[query].played, day + WAITS[times_right], times_right)
    return {**mistakes, query: later}


def due_on(mistakes: Mistakes, day: int) -> list[str]:
    """The mistakes that have come back by a day, those that have waited longest first."""
    due = [query for query, mistake in mistakes.items() if mistake.due <= day]
    return sorted(due, key=lambda query: mistakes[query].due)
