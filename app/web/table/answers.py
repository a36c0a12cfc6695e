"""How a request about a table is answered: with the board, and any reason for a refusal."""

from flask import flash, redirect, request, url_for
from werkzeug import Response

from app.errors import Refusal
from app.service import Sender
from app.table.model import Table
from app.web.plumbing.context import person, service


def to_board(code: str, anchor: str | None = None, hint: bool = False) -> Response:
    """Answer a POST by showing the table. `seen` is how far the page's script has watched."""
    seen = request.form.get("seen", "")[:20] or None
    url = url_for("board.show", code=code, seen=seen, hint=1 if hint else None, _anchor=anchor)
    return redirect(url, 303)


def refuse(code: str, refusal: Refusal, hint: bool = False) -> Response:
    """Show the table, with the reason why nothing changed."""
    flash(str(refusal))
    return to_board(code, hint=hint)


def unless_host(table: Table, why_not: str) -> Response | None:
    """For a page that is the host's alone: the refusal, if this browser is not the host."""
    try:
        table.require_host(service().press(Sender(person())), why_not)
    except Refusal as refusal:
        return refuse(table.code, refusal)
    return None
