"""The Players page: setting up a table or its next game, and looking after its seats."""

from functools import partial

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from app.errors import Malformed, NoSuchTable, Refusal, Stale, Unavailable, Unreadable
from app.service import Sender
from app.table import seating, setup
from app.table.kind import NO_SUCH_BUTTON, Button, Kind
from app.table.model import Table
from app.web.plumbing import failures, limits
from app.web.plumbing.context import person, service
from app.web.table.answers import to_board, unless_host
from app.web.table.buttons import SEAT_ACTIONS, sender
from app.web.table.setup_form import SetupForm

blueprint = Blueprint("setup", __name__)


@blueprint.route("/<kind:kind>/setup", methods=["GET", "POST"])
@blueprint.route("/t/<code:code>/setup", methods=["GET", "POST"])
def page(kind: Kind | None = None, code: str = "") -> ResponseReturnValue:
    """Show the form, add or remove a row, look after a seat, or save."""
    table = _table(kind, code)
    if refused := unless_host(table, "Only the host can change the set-up."):
        return refused
    if request.method != "POST":
        form = SetupForm(table)
        if not table.code:
            form.offer(service().names_of(person()))
        return _render(form)

    form = SetupForm(table, request.form)
    if "manage" in request.form and table.code:
        return _manage(form)
    if form.is_editing:
        form.edit()
    elif chosen := form.read(starts_now=request.form.get("action") != "invite"):
        try:
            return _save(table, chosen)
        except Refusal as refusal:
            form.errors["seats"] = str(refusal)
    return _render(form)


@blueprint.errorhandler(CSRFError)
def expired(error: CSRFError) -> ResponseReturnValue:
    """Give the form back as it was typed."""
    try:
        table = _table(**request.view_args or {})
    except (NoSuchTable, Unavailable, Unreadable):
        return failures.expired(error)
    if person() != table.host:
        return failures.expired(error)
    form = SetupForm(table, request.form)
    form.errors["seats"] = str(failures.EXPIRED)
    return _render(form)


def _table(kind: Kind | None = None, code: str = "") -> Table:
    return setup.unopened(kind, "", person()) if kind else service().store.load(code)


def _manage(form: SetupForm) -> ResponseReturnValue:
    """Act on one seat at once. Anything typed in the rest of the form is given back."""
    table, (verb, _, seat) = form.table, request.form["manage"].partition(" ")
    try:
        if verb == "readmit":
            table = service().change(table.code, sender(), seating.readmit)
        elif verb in SEAT_ACTIONS:
            action = partial(SEAT_ACTIONS[verb], seat_id=Button("seat", seat).number)
            table = service().change(table.code, sender(), action)
        else:
            raise Malformed(NO_SUCH_BUTTON)
    except Refusal as refusal:
        flash(str(refusal))
    if table.host != person():
        flash("You have handed the table on. Its new host can hand it back.")
        return to_board(table.code)
    if form.is_untouched:
        return redirect(request.script_root + request.path, 303)
    return _render(SetupForm(table, request.form))


def _save(table: Table, chosen: setup.Setup) -> ResponseReturnValue:
    begin = setup.open_lobby if request.form.get("action") == "invite" else setup.start
    action = partial(begin, setup=chosen)
    if not table.code:
        limits.spend(limits.NEW_TABLES)
        ticket = request.form.get("ticket", "")
        # The same form sent again with other answers, after Back, is another table.
        ticket = ticket and f"{ticket} {begin.__name__} {chosen!r}"
        return to_board(service().open(table.kind, person(), ticket, action))
    try:
        service().change(table.code, sender(), action)
    except Stale as stale:
        table = service().store.load(table.code)
        if not setup.is_applied(table, service().press(Sender(person(), table.version)), chosen):
            raise Refusal(
                "Play has gone on since this page was opened. Press again if you still want to."
            ) from None
        flash(str(stale))
    return to_board(table.code)


def _render(form: SetupForm) -> ResponseReturnValue:
    status = 422 if form.errors else 200
    return render_template("setup.html", form=form, table=form.table), status
