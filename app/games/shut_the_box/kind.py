"""Shut the Box, as a table sees it."""

from app.errors import Malformed
from app.games.kind import NO_SUCH_BUTTON, Button, Kind, Pending, Reply
from app.games.shut_the_box.players import PLAYERS
from app.games.shut_the_box.rules import SEATS, BoxGame
from app.games.shut_the_box.tray import Tray
from app.games.shut_the_box.variant import Variant


def _reply(game: BoxGame, flipped: Pending, button: Button) -> Reply:
    tray = Tray(game, flipped)
    match button:
        case "box", _:
            return tray.flip(button.number)
        case "action", "roll":
            return tray.roll()
        case "action", "roll-one":
            return tray.roll(dice=1)
    raise Malformed(NO_SUCH_BUTTON)


SHUT_THE_BOX = Kind(
    "shut-the-box",
    "Shut the Box",
    Variant,
    SEATS,
    PLAYERS,
    "highest",
    "box",
    _reply,
    levels={"random": "Easy", "highest": "Tricky", "perfect": "Champion"},
)
