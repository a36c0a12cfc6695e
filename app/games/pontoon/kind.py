"""Pontoon, as a table sees it."""

from collections.abc import Sequence

from app.errors import Malformed
from app.table.kind import NO_SUCH_BUTTON, Button, Credit, Kind, Pending, Reply
from parlour.pontoon.players import PLAYERS
from parlour.pontoon.rules import Pontoon, PontoonGame, Take


def _reply(_game: PontoonGame, _pending: Pending, button: Button) -> Reply:
    if button.name != "square":
        raise Malformed(NO_SUCH_BUTTON)
    return Reply((Take(button.number),))


def _credit(game: PontoonGame, place: int, computers: Sequence[str | None]) -> Credit | None:
    opponent = computers[1 - place]
    return Credit(opponent, place in game.winners) if opponent else None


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
    levels={"medium": "Tricky", "perfect": "Expert"},
    credit=_credit,
)
