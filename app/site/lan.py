"""Letting other devices in by one press, and what to try if they still cannot connect."""

from urllib.parse import quote

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.common.network import lan_addresses
from app.tables.model.kind import NO_SUCH_BUTTON
from app.tables.model.table import Table
from app.web import lan
from app.web.context import time_now
from app.web.wording import flash
from parlour.messages import Message, _

blueprint = Blueprint("lan", __name__, url_prefix="/lan")


@blueprint.get("")
def advice() -> str:
    """Why a phone may fail to connect. Only the server's own computer is told its addresses."""
    door = lan.door()
    is_told = door and door.is_open and lan.is_at_the_server()
    return render_template(
        "site/lan.html",
        port=request.environ["SERVER_PORT"],
        other_addresses=lan_addresses()[1:] if is_told else [],
    )


@blueprint.post("")
def let_in() -> ResponseReturnValue:
    """Open the door, and go back to the page with the QR code."""
    door = lan.door()
    if door is None or not lan.is_at_the_server():
        abort(403, _("Only the computer that runs Parlour can let other devices in."))
    if request.form.get("action") != "lan":
        return _back(NO_SUCH_BUTTON)
    try:
        door.open(time_now())
    except OSError:
        reason = _("Other devices could not be let in. Another program may be using port {port}.")
        return _back(reason.format(port=request.environ["SERVER_PORT"]))
    return _back()


@blueprint.app_template_global()
def guests_are_shut_out(table: Table | None = None) -> bool:
    """Whether a restart has cut off guests, of this table or of any, and a press would mend it."""
    if table is None:
        return lan.could_let_guests_back()
    door = lan.door()
    if door is None or door.is_open or not lan.is_at_the_server():
        return False
    # A guest who has pressed something since is in another browser on this computer.
    guests = [seat for seat in table.seats if table.is_guest(seat)]
    return any(seat.pressed_at < door.shut_at for seat in guests)


def _back(reason: Message | None = None) -> ResponseReturnValue:
    if reason:
        flash(reason)
    # Whatever was sent, this makes a path on our own host.
    path = quote(request.form.get("back", "")[:500].lstrip("/"), safe="/?=&%")
    return redirect(f"{request.script_root}/{path}", 303)
