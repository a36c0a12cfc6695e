"""The host's pages: looking after the seats, and deleting the table."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal
from app.web.plumbing.context import browser, service
from app.web.table import buttons
from app.web.table.answers import refuse, to_board, unless_host

blueprint = Blueprint("seats", __name__, url_prefix="/t/<code:code>")


@blueprint.get("/seats")
def page(code: str) -> ResponseReturnValue:
    """Every seat, with what the host can do about it."""
    return _for_host(code, "seats.html", "look after the seats")


@blueprint.post("/seats")
def change(code: str) -> ResponseReturnValue:
    """Do it, and come back for more."""
    try:
        service().change(code, browser(), buttons.version_shown(), buttons.pressed())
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
        service().delete(code, browser(), buttons.version_shown())
    except Refusal as refusal:
        return refuse(code, refusal)
    flash("The table has been deleted.")
    return redirect(url_for("home.index"), 303)


def _for_host(code: str, template: str, to: str) -> ResponseReturnValue:
    table = service().store.load(code)
    return unless_host(table, to) or render_template(template, table=table)
