"""Moving a seat to another device, and deleting the table."""

from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal
from app.service import Sender
from app.table import joining
from app.web.plumbing.context import person, service
from app.web.table import buttons
from app.web.table.answers import refuse, to_board, unless_host
from app.web.table.invitation import invitation_to

blueprint = Blueprint("seats", __name__, url_prefix="/t/<code:code>")


@blueprint.route("/seats", methods=["GET", "POST"])
def old_address(code: str) -> ResponseReturnValue:
    """Seats are looked after under Players. Pages left open over an upgrade still send here."""
    if request.method == "POST":
        try:
            service().change(code, buttons.sender(), buttons.pressed())
        except Refusal as refusal:
            return refuse(code, refusal)
    table = service().store.load(code)
    return redirect(
        url_for("setup.page" if table.host == person() else "board.show", code=code), 303
    )


@blueprint.get("/move")
def private_link(code: str) -> ResponseReturnValue:
    """A member's link and QR code for carrying on at another device."""
    table = service().store.load(code)
    try:
        table.require_member(service().press(Sender(person())))
    except Refusal as refusal:
        return refuse(code, refusal)
    path = url_for(".confirm_move", code=code, key=joining.private_key(table, person()))
    return render_template("move.html", table=table, invited=invitation_to(code, path))


@blueprint.get("/move/<key>")
def confirm_move(code: str, key: str) -> ResponseReturnValue:
    """Ask first, because programs that preview a link open it."""
    table = service().store.load(code)
    try:
        holder = joining.holder_of(table, key)
    except Refusal as refusal:
        return refuse(code, refusal)
    return render_template(
        "move_here.html", table=table, seats=table.seats_of(holder), as_host=holder == table.host
    )


@blueprint.post("/move/<key>")
def move(code: str, key: str) -> ResponseReturnValue:
    """Carry on at this device."""
    try:
        service().change(code, buttons.sender(), partial(joining.move_here, key=key))
    except Refusal as refusal:
        if person() not in service().store.load(code).members:  # not for a double click
            return refuse(code, refusal)
    return to_board(code)


@blueprint.get("/delete")
def confirm_delete(code: str) -> ResponseReturnValue:
    """Ask first: this cannot be undone."""
    table = service().store.load(code)
    if refused := unless_host(table, "Only the host can delete the table."):
        return refused
    return render_template("delete.html", table=table)


@blueprint.post("/delete")
def delete(code: str) -> ResponseReturnValue:
    """Delete the table and its games."""
    try:
        service().delete(code, person())
    except Refusal as refusal:
        return refuse(code, refusal)
    flash("The table has been deleted.")
    return redirect(url_for("home.index"), 303)
