"""Which action a posted form asks for. Whether it is allowed is for the table to say."""

from contextlib import suppress
from functools import partial

from flask import request

from app.errors import Malformed
from app.service import Action
from app.table import play, seating
from app.text import read_number

_LARGEST_NUMBER = 2**31 - 1

_ACTIONS: dict[str, Action] = {
    "new": play.new_game,
    "roll": play.roll_dice,
    "roll-one": partial(play.roll_dice, dice=1),
    "invite": seating.invite,
    "close": seating.close_invitations,
    "readmit": seating.readmit,
    "leave": seating.leave,
}
_SEAT_ACTIONS = {
    "remove": seating.remove,
    "free": seating.free,
    "stand-in": seating.stand_in,
    "take-back": seating.take_back,
    "hand-over": seating.hand_over,
}


def pressed() -> Action:
    """The action of the one button that the form names."""
    form = request.form
    buttons = [field for field in ("square", "box", "action") if field in form]
    with suppress(Malformed):
        match buttons, form.get("action"):
            case ["square"], _:
                return partial(play.take_square, square=_number("square"))
            case ["box"], _:
                return partial(play.flip_box, box=_number("box"))
            case ["action"], "join":
                seat_id = _number("seat") if form.get("seat") else None
                return partial(seating.join, name=form.get("name", ""), seat_id=seat_id)
            case ["action"], name if name in _SEAT_ACTIONS:
                return partial(_SEAT_ACTIONS[name], seat_id=_number("seat"))
            case ["action"], name if name in _ACTIONS:
                return _ACTIONS[name]
    raise Malformed("That is not one of this page's buttons.")


def _number(field: str) -> int:
    sent = request.form.getlist(field)
    return read_number(sent[0] if len(sent) == 1 else "", field, 0, _LARGEST_NUMBER)
