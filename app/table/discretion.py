"""Whose scores a browser may see, at a table that names only the top few."""

from collections.abc import Mapping, Sequence

from app.table.model import Table
from app.table.rounds import Entrant

TOP_FEW = 3


def may_see(
    table: Table, browser: str, entrants: Sequence[Entrant], discreet: bool
) -> frozenset[int]:
    """The places in a game whose scores and reviews a browser may see. The host may see all.

    Games that were played discreetly stay so, and while the table is, all its games are.
    """
    if browser == table.host or not (discreet or (table.discreet and table.together)):
        return frozenset(range(len(entrants)))
    return frozenset(table.places_of(browser, entrants))


def top_few(figures: Mapping[int, int]) -> frozenset[int]:
    """The places with the lowest figures, and any who tie with them, but never the last."""
    ranked = sorted(figures.values())
    if not ranked:
        return frozenset()
    cut = ranked[min(TOP_FEW, len(ranked)) - 1]
    return frozenset(
        p for p, f in figures.items() if f == ranked[0] or (f <= cut and f < ranked[-1])
    )
