"""Two small pages of a table: changing your own name, and deleting the table."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.common.errors import Refusal
from app.tables.model import seats
from app.tables.model.table import Press, Table
from app.tables.service import ONLY_HOST_DELETES
from app.tables.views import buttons
from app.tables.views.access import service
from app.tables.views.answers import tell, to_board, unless_host
from app.web.context import person
from app.web.wording import flash
from parlour.messages import Message, _

blueprint = Blueprint("housekeeping", __name__, url_prefix="/t/<code:code>")


@blueprint.get("/name")
def name_form(code: str, error: Message | str | None = None) -> ResponseReturnValue:
    """A field for each of this person's seats, which keeps whatever was typed."""
    table = service().store.load(code)
    own = table.seats_of(person())
    if not own:
        return tell(code, _("You have no seat at this table."))
    typed = _typed_names()
    fields = [(seat, typed.get(str(seat.id), seat.name or "")) for seat in own]
    page = render_template("tables/name.html", table=table, fields=fields, error=error)
    return page, 422 if typed or error else 200


@blueprint.post("/name")
def rename(code: str) -> ResponseReturnValue:
    """Change this person's name. The game goes on."""
    typed = _typed_names()

    def rename_own(table: Table, press: Press) -> Table:
        table.require_member(press.person)
        for seat in table.seats_of(press.person):
            if str(seat.id) in typed:
                table = seats.rename(table, press, seat.id, typed[str(seat.id)])
        return table

    try:
        service().change(code, buttons.sender(), rename_own)
    except Refusal as refusal:
        return name_form(code, refusal.message)
    return to_board(code)


@blueprint.get("/delete")
def confirm_delete(code: str) -> ResponseReturnValue:
    """Ask first, because this cannot be undone."""
    table = service().store.load(code)
    if refused := unless_host(table, ONLY_HOST_DELETES):
        return refused
    return render_template(
        "tables/delete.html", table=table, games=service().store.count_finished(table)
    )


@blueprint.post("/delete")
def delete(code: str) -> ResponseReturnValue:
    """Delete the table and its games."""
    try:
        service().delete(code, person())
    except Refusal as refusal:
        return tell(code, refusal.message)
    flash(_("The table has been deleted."))
    return redirect(url_for("home.index"), 303)


def _typed_names() -> dict[str, str]:
    return dict(zip(request.form.getlist("seat"), request.form.getlist("name"), strict=False))
