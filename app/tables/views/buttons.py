"""Which action a posted form asks for. Whether it is allowed is for the action itself to say."""

from collections.abc import Callable
from functools import partial

from flask import request

from app.common.errors import Malformed
from app.tables.model import joining, ladder, play, seats, solo, starting, undo
from app.tables.model.kind import NO_SUCH_BUTTON, Button
from app.tables.model.table import Abandoned, Press, Table
from app.tables.race import together
from app.tables.service import Action, Sender
from app.tables.views.access import service
from app.tables.views.familiar import familiar
from app.web.context import person
from parlour.messages import _


def _join(table: Table, press: Press) -> Table:
    name = request.form.get("name", "")
    known = familiar(table.kind).find(name)
    return joining.join(table, press, name, known.help if known else "")


def _new_game(table: Table, press: Press) -> Table:
    # In the lobby, a host who types a name and goes straight to New Game means to play.
    is_hosts_lobby = press.person == table.host and table.status == "ready"
    if (
        is_hosts_lobby
        and request.form.get("name", "").strip()
        and joining.may_join(table, press.person)
    ):
        table = _join(table, press)
    at_once = {"turns": False, "together": True}.get(request.form.get("play", ""))
    return starting.new_game(table, press, together=at_once)


def _play_as(table: Table, press: Press, name: str) -> Table:
    known = familiar(table.kind).find(name)
    if name and known is None:
        raise Malformed(_("That name is no longer on the shelf."))
    return solo.play_as(table, press, known.name if known else None, known.help if known else "")


def _undo(table: Table, press: Press) -> Table:
    if isinstance(table.undoable, Abandoned):
        return undo.undo(table, press, service().store.game(table, table.undoable.number))
    return undo.undo(table, press)


_ACTIONS: dict[str, Action] = {
    "new": _new_game,
    "next-robot": ladder.climb,
    "hint": play.ask_for_hint,
    "finish": together.finish,
    "undo": _undo,
    "invite": joining.invite,
    "close": joining.close_invitations,
    "join": _join,
    "stop-asking": joining.stop_asking,
    "leave": seats.leave,
}
SEAT_ACTIONS: dict[str, Callable[[Table, Press, int], Table]] = {
    "remove": seats.remove,
    "give-up": seats.give_up,
    "stand-in": seats.stand_in,
    "take-back": seats.take_back,
    "hand-over": seats.hand_over,
}
"""Their forms say which `seat`."""


def pressed() -> Action:
    """The action of the one button that the form names. Any that is not the table's is a move."""
    names = {"action", "claim", "play-as", *(kind.piece for kind in service().store.kinds.values())}
    match [Button(name, value) for name in names for value in request.form.getlist(name)]:
        case [("action", name)] if name in _ACTIONS:
            return _ACTIONS[name]
        case [("action", name)] if name in SEAT_ACTIONS:
            return about_one(SEAT_ACTIONS[name], _number_in("seat"))
        case [("action", "grant")]:
            grant = partial(joining.grant_request, making_way=request.form.get("seat", type=int))
            return about_one(grant, _number_in("request"))
        case [("action", "deny")]:
            return about_one(joining.refuse_request, _number_in("request"))
        case [("claim", _seat)]:  # one form has a button for every name
            return about_one(joining.ask_for_seat, _number_in("claim"))
        case [("play-as", name)]:
            return partial(_play_as, name=name)
        case [button]:
            return partial(play.move, button=button)
    raise Malformed(NO_SUCH_BUTTON)


def about_one(action: Callable[[Table, Press, int], Table], which: int) -> Action:
    """An action on one seat, or on one request."""
    return lambda table, press: action(table, press, which)


def sender() -> Sender:
    """This person, and what their page showed. A form without a version is stale."""
    form = request.form
    return Sender(person(), form.get("version", -1, type=int), form.get("board", type=float))


def _number_in(field: str) -> int:
    # A field that is sent twice makes no number, and is refused.
    return Button(field, "/".join(request.form.getlist(field))).number
