"""The board: showing it, and taking the presses made on it."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from app.errors import NoSuchTable, Refusal, Unavailable, Unreadable
from app.table import setup
from app.table.kind import Kind
from app.table.model import Table
from app.web.plumbing import failures, limits
from app.web.plumbing.context import person, service
from app.web.table import buttons
from app.web.table.answers import refuse, to_board
from app.web.table.view import View

blueprint = Blueprint("board", __name__)


@blueprint.get("/<kind:kind>")
def current(kind: Kind) -> str:
    """This browser's current table, or an idle board."""
    return _render(service().current(person(), kind) or setup.unopened(kind, "", person()))


@blueprint.post("/<kind:kind>")
def change_current(kind: Kind) -> ResponseReturnValue:
    """Press a button at the current table. With no table yet, open one."""
    latest = service().store.latest(person(), kind)
    return change(latest.table.code) if latest else open_table(kind)


@blueprint.post("/<kind:kind>/new")
def open_table(kind: Kind) -> ResponseReturnValue:
    """Open another table in one press: for two people, with a computer, alone, or as a lobby."""
    rules = kind.rules()
    match request.form.get("action"):
        case "new":
            action = partial(setup.start, setup=setup.Setup(rules))
        case "computer":
            choices = setup.Choice(), setup.Choice(computer=next(iter(kind.computers)))
            action = partial(setup.start, setup=setup.Setup(rules, choices))
        case "alone" if 1 in kind.seats:
            action = partial(setup.start, setup=setup.Setup(rules, (setup.Choice(),)))
        case "invite":
            lobby = setup.Setup(rules) if kind.fixed_seats else setup.Setup(rules, choices=())
            action = partial(setup.open_lobby, setup=lobby)
        case _:
            flash("No game has begun. Press New Game.")
            return redirect(url_for(".current", kind=kind), 303)
    limits.spend(limits.NEW_TABLES)
    return to_board(service().open(kind, person(), request.form.get("ticket", ""), action))


@blueprint.get("/t/<code:code>")
def show(code: str) -> str:
    """A table, for whoever has its address."""
    return _render(service().store.load(code))


@blueprint.post("/t/<code:code>")
def change(code: str) -> ResponseReturnValue:
    """Apply a press. A refused one returns to the board with the reason."""
    try:
        table = service().change(code, buttons.sender(), buttons.pressed())
    except Refusal as refusal:
        join_form = _keep_guests_name(code, str(refusal))
        return join_form or refuse(code, refusal, hint="hint" in request.form)
    anchor = "invite" if request.form.get("action") == "invite" else None
    # A hint stays up while the move that it is for is being picked out.
    picking = "hint" in request.form and any(s.pending for s in table.seats_of(person()))
    return to_board(code, anchor, hint=picking)


@blueprint.errorhandler(CSRFError)
def expired(error: CSRFError) -> ResponseReturnValue:
    """As for any expired page, but without losing a guest's name."""
    # This handler's own failures would reach no other.
    with suppress(NoSuchTable, Unavailable, Unreadable):
        code = (request.view_args or {}).get("code", "")
        if join_form := _keep_guests_name(code, str(failures.EXPIRED)):
            return join_form
    return failures.expired(error)


def _keep_guests_name(code: str, reason: str) -> ResponseReturnValue | None:
    """Show the join form again, as it was typed, if joining is still possible."""
    if request.form.get("action") not in ("join", "claim"):
        return None
    view = View(service().store.load(code), person(), service().clock())
    if not (
        view.company.may_join or (view.company.may_claim and request.form["action"] == "claim")
    ):
        return None
    name = request.form.get("name", "")
    return render_template("table.html", view=view, join_error=reason, name=name), 422


def _render(table: Table) -> str:
    asked = request.args
    view = View(table, person(), service().clock(), asked.get("seen"), skip="skip" in asked)
    notice = str(failures.EXPIRED) if "expired" in asked else None
    if "hint" in asked and not table.hints:
        notice = "Hints are turned off at this table."
    elif "hint" in asked and view.my_turn:
        limits.spend(limits.SOLVING)
        view.show_hint()
    known = service().names_of(person()) if view.company.may_join else []
    return render_template("table.html", view=view, notice=notice, name=next(iter(known), ""))
