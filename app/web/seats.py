"""The host's pages: looking after the seats, and deleting the table."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal
from app.web import buttons
from app.web.context import browser, refuse, service, to_board, unless_host, version_seen

blueprint = Blueprint("seats", __name__, url_prefix="/t/<code:code>")


@blueprint.get("/seats")
def page(code: str) -> ResponseReturnValue:
    """Every seat, with what the host can do about it."""
    return _for_host(code, "seats.html", "look after the seats")


@blueprint.post("/seats")
def change(code: str) -> ResponseReturnValue:
    """Do it, and come back for more."""
    try:
        service().change(code, browser(), version_seen(), buttons.pressed())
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
        return refuse(code, refusal)
    flash("The table has been deleted.")
    return redirect(url_for("home.index"), 303)


def _for_host(code: str, template: str, to: str) -> ResponseReturnValue:
    table = service().store.load(code)
    return unless_host(table, to) or render_template(template, table=table)
