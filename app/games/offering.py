"""What a game brings to the app. Each game's `offering.py` has one of these.

Its templates are in `templates/games/<slug>/`, as in `shut-the-box`, with hyphens.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.classes.model.activity import Activity
from app.coach.views.coach import Coach
from app.tables.views.adapter import Adapter


class Offering(NamedTuple):
    """A game is played, and may also be coached and taught."""

    adapter: Adapter
    """Its rules, its board and its review."""
    coach: Coach | None = None
    """Its puzzles, principles and progress."""
    lessons: Sequence[Activity] = ()
    """What a teacher can set a class. A game that has any has a `lessons.html` too."""
