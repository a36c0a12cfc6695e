"""Pontoon, as a table sees it."""

from app.errors import Malformed
from app.games.kind import NO_SUCH_BUTTON, Button, Kind, Pending, Reply
from app.games.pontoon.players import PLAYERS
from app.games.pontoon.rules import Pontoon, PontoonGame, Take


def _reply(_game: PontoonGame, _pending: Pending, button: Button) -> Reply:
    if button.name != "square":
        raise Malformed(NO_SUCH_BUTTON)
    return Reply((Take(button.number),))


PONTOON = Kind(
    "pontoon",
    "Pontoon",
    Pontoon,
    range(2, 3),
    PLAYERS,
    "medium",
    "square",
    _reply,
    takes_back=True,
    levels={"medium": "Tricky", "perfect": "Champion"},
)
