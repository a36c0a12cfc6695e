"""The host's pages: looking after the seats, and deleting the table."""

from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Malformed, Refusal
from app.service import Action
from app.table import seating
from app.web.context import browser, posted_number, service, to_board, version_seen

blueprint = Blueprint("seats", __name__, url_prefix="/t/<code:code>")

_SEAT_ACTIONS = {
    "remove": seating.remove,
    "free": seating.free,
    "stand-in": seating.stand_in,
    "take-back": seating.take_back,
    "hand-over": seating.hand_over,
}


@blueprint.get("/seats")
def page(code: str) -> ResponseReturnValue:
    """Every seat, with what the host can do about it."""
    return _for_host(code, "seats.html", "look after the seats")


@blueprint.post("/seats")
def change(code: str) -> ResponseReturnValue:
    """Do it, and come back for more."""
    try:
        service().change(code, browser(), version_seen(), _read_action())
    except Refusal as refusal:
        flash(str(refusal))
    if service().store.load(code).host != browser():
        return to_board(code)
    return redirect(url_for(".page", code=code), 303)


@blueprint.get("/delete")
def confirm_delete(code: str) -> ResponseReturnValue:
    """Ask first: this is the one press that cannot be undone."""
    return _for_host(code, "delete.html", "delete the table")


@blueprint.post("/delete")
def delete(code: str) -> ResponseReturnValue:
    """Delete the table and its games."""
    try:
        service().delete(code, browser(), version_seen())
    except Refusal as refusal:
        flash(str(refusal))
        return to_board(code)
    flash("The table has been deleted.")
    return redirect(url_for("home.index"), 303)


def _read_action() -> Action:
    action = request.form.get("action", "")
    if action == "readmit":
        return seating.readmit
    if action not in _SEAT_ACTIONS:
        raise Malformed("That is not one of this page's buttons.")
    return partial(_SEAT_ACTIONS[action], seat_id=posted_number("seat"))


def _for_host(code: str, template: str, to: str) -> ResponseReturnValue:
    table = service().store.load(code)
    if browser() != table.host:
        flash(f"Only the host can {to}.")
        return to_board(code)
    return render_template(template, table=table)
