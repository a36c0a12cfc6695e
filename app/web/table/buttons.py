"""Which action a posted form asks for. Whether it is allowed is for the table to say."""

from collections.abc import Callable
from functools import partial

from flask import request

from app.errors import Malformed
from app.service import Action, Sender
from app.table import joining, play, seating, starting, undo
from app.table.kind import NO_SUCH_BUTTON, Button
from app.table.model import Abandoned, Press, Table
from app.web.plumbing.context import person, service


def _undo(table: Table, press: Press) -> Table:
    if isinstance(table.undoable, Abandoned):
        return undo.undo(table, press, service().store.game(table.code, table.undoable.number))
    return undo.undo(table, press)


_ACTIONS: dict[str, Action] = {
    "finish": play.finish,
    "stay": starting.stay,
    "undo": _undo,
    "invite": seating.invite,
    "close": seating.close_invitations,
    "readmit": seating.readmit,
    "leave": seating.leave,
}
SEAT_ACTIONS: dict[str, Callable[..., Table]] = {
    "remove": seating.remove,
    "free": seating.free,
    "stand-in": seating.stand_in,
    "take-back": seating.resume,
    "grant": partial(joining.answer_claim, granted=True),
    "deny": partial(joining.answer_claim, granted=False),
    "hand-over": seating.hand_over,
}


def pressed() -> Action:
    """The action of the one button that the form names. Any that is not the table's is a move."""
    names = {"action", *(kind.piece for kind in service().store.kinds.values())}
    match [Button(name, value) for name in names for value in request.form.getlist(name)]:
        case [("action", "join")]:
            seat_id = _seat_id() if request.form.get("seat") else None
            return partial(joining.join, name=request.form.get("name", ""), seat_id=seat_id)
        case [("action", "new")]:
            together = {"turns": False, "together": True}.get(request.form.get("play", ""))
            return partial(starting.new_game, together=together)
        case [("action", "claim")]:
            return partial(joining.claim, name=request.form.get("name", ""))
        case [("action", name)] if name in SEAT_ACTIONS:
            return partial(SEAT_ACTIONS[name], seat_id=_seat_id())
        case [("action", name)] if name in _ACTIONS:
            return _ACTIONS[name]
        case [button]:
            return partial(play.move, button=button)
    raise Malformed(NO_SUCH_BUTTON)


def sender() -> Sender:
    """This browser, and what its page showed. A form without a version is stale."""
    form = request.form
    return Sender(person(), form.get("version", -1, type=int), form.get("board", type=float))


def _seat_id() -> int:
    return Button("seat", "/".join(request.form.getlist("seat"))).number
