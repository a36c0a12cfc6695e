"""Shut the Box, as a table sees it."""

from app.errors import Malformed
from app.games.shut_the_box.progress import credit
from app.games.shut_the_box.sums import SumsTray, tray_for
from app.games.shut_the_box.variant import Variant
from app.table.kind import NO_SUCH_BUTTON, Button, Kind, Pending, Reply, Scored
from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import SEATS, BoxGame


def _reply(game: BoxGame, flipped: Pending, button: Button) -> Reply:
    tray = tray_for(game, flipped)
    match button:
        case "box", _:
            return tray.flip(button.number)
        case "action", "roll":
            return tray.roll()
        case "action", "roll-one":
            return tray.roll(dice=1)
        case "action", "stuck" if isinstance(tray, SumsTray):
            return tray.give_up()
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
    Scored(Variant.arranged, Variant.out_at),
    levels={"random": "Easy", "highest": "Tricky", "perfect": "Expert"},
    credit=credit,
)
