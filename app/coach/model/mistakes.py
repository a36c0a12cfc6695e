"""My mistakes: positions that come back after a day, then three, then a week.

One that is answered rightly all three times has been learnt, and goes. A wrong answer starts it
again. A day is a number from `date.toordinal`, by the player's own calendar.
"""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

WAITS = (1, 3, 7)
"""The days until a mistake comes back, by how many times running it has been put right."""

MOST_KEPT = 5000
"""How many mistakes are kept, and how many days of the daily five."""


class KeptMistake(NamedTuple):
    """A wrong answer to a position, and when to ask again."""

    played: str
    due: int
    times_right: int = 0


Mistakes = Mapping[str, KeptMistake]
"""By `Puzzle.query`, oldest first."""


class Misplay(NamedTuple):
    """A wrong move or answer, as it was made."""

    day: int
    query: str
    played: str


def with_misplays(mistakes: Mistakes, misplays: Iterable[Misplay]) -> Mistakes:
    """Add mistakes. One that is made again starts again, but is not put off if it was due."""
    kept = dict(mistakes)
    for day, query, played in sorted(misplays, key=attrgetter("day")):
        due = day + WAITS[0]
        if earlier := kept.pop(query, None):
            due = min(due, earlier.due)
        kept[query] = KeptMistake(played, due)
    if len(kept) > MOST_KEPT:
        # The oldest of the least practised go.
        for query in sorted(kept, key=lambda query: kept[query].times_right)[:-MOST_KEPT]:
            del kept[query]
    return kept


def with_answer(mistakes: Mistakes, query: str, answer: str, is_right: bool, day: int) -> Mistakes:
    """Answer a mistake that has come back. One that is not due stays as it is."""
    if query in mistakes and mistakes[query].due > day:
        return mistakes
    others = {other: mistake for other, mistake in mistakes.items() if other != query}
    if not is_right:
        return with_misplays(others, [Misplay(day, query, answer)])
    if query not in mistakes:
        return mistakes
    times_right = mistakes[query].times_right + 1
    if times_right == len(WAITS):
        return others
    later = KeptMistake(mistakes[query].played, day + WAITS[times_right], times_right)
    return {**mistakes, query: later}


def due_on(mistakes: Mistakes, day: int) -> list[str]:
    """The mistakes that have come back by a day, those that have waited longest first."""
    due = [query for query, mistake in mistakes.items() if mistake.due <= day]
    return sorted(due, key=lambda query: mistakes[query].due)
