"""Pontoon, as a table sees it."""

from collections.abc import Sequence

from app.common.errors import Malformed
from app.tables.model.kind import NO_SUCH_BUTTON, Button, Credit, Kind, Pending, Reply
from parlour.messages import _
from parlour.pontoon.players import PLAYERS
from parlour.pontoon.rules import USUAL, Pontoon, PontoonGame, Take

FRIEND = "friend"
"""The group of games against a person. Any other is named after a robot's strategy."""


def _reply(_game: PontoonGame, _pending: Pending, button: Button) -> Reply:
    if button.name != "square":
        raise Malformed(NO_SUCH_BUTTON)
    return Reply((Take(button.number),))


def _credit(game: PontoonGame, player: int, strategies: Sequence[str | None]) -> Credit | None:
    """Only games under the usual rules count toward progress."""
    if game.rules != USUAL:
        return None
    # The coach looks through these later for the player's mistakes.
    moves = {"values": list(game.values), "taken": list(game.taken), "began": game.first == player}
    return Credit(strategies[1 - player] or FRIEND, player in game.winners, detail=moves)


PONTOON = Kind(
    slug="pontoon",
    title=_("Pontoon"),
    rules=Pontoon,
    seats=range(2, 3),
    computers=PLAYERS,
    robot_names={
        "easy": _("Easy Robot"),
        "medium": _("Tricky Robot"),
        "perfect": _("Expert Robot"),
    },
    stand_in="medium",
    piece="square",
    reply=_reply,
    takes_back=True,
    credit=_credit,
)
