"""What every Get better page needs: the games' coaches, and people's progress."""

from collections.abc import Mapping
from typing import cast

from flask import current_app

from app.coach.store import Progress
from app.coach.views.coach import Coach
from app.web.context import database


def coaches() -> Mapping[str, Coach]:
    """The coach of each game that has one, by the game's slug."""
    return cast(Mapping[str, Coach], current_app.extensions["parlour.coaches"])


def progress() -> Progress:
    """Everyone's stored progress."""
    return Progress(database())
