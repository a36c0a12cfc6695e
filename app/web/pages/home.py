"""The home page, the rules, and typing a table's code."""

from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import NoSuchTable
from app.table import codes, names
from app.table.kind import Kind
from app.table.model import Table
from app.web.plumbing import limits
from app.web.plumbing.context import person, service

blueprint = Blueprint("home", __name__)

_TABLES_PER_PAGE = 20


class Starts(NamedTuple):
    """Where a game's buttons lead. One with a table to play at again keeps its tally."""

    carry_on: Table | None
    """The latest table, if it is unfinished or has guests."""
    again: Table | None
    """The latest table, if it is finished and no other button describes its players."""
    reusable: dict[str, Table]
    """By the button that does: "new", "computer" or "alone"."""


@blueprint.get("/")
def index() -> str:
    """Both games, and this browser's tables."""
    store = service().store
    page = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    tables = store.tables_of(person(), _TABLES_PER_PAGE + 1, skip=(page - 1) * _TABLES_PER_PAGE)
    return render_template(
        "home.html",
        starts={kind: _starts(kind) for kind in store.kinds.values()},
        now=service().clock(),
        tables=tables[:_TABLES_PER_PAGE],
        next_page=page + 1 if len(tables) > _TABLES_PER_PAGE else None,
    )


@blueprint.get("/<kind:kind>/rules")
def rules(kind: Kind) -> str:
    """How to play: by the rules of the table that asks, or else the usual ones."""
    table = None
    if code := codes.read(request.args.get("table", "")):
        limits.stop_guessing(code)
        try:
            table = service().store.load(code)
        except NoSuchTable:
            limits.spend(limits.WRONG_CODES)
    in_use = table.rules if table and table.kind is kind else kind.rules()
    return render_template(f"{kind.slug}/rules.html", kind=kind, table=table, rules=in_use)


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    """Go to the table whose code was typed, or whose link was pasted."""
    code = codes.find(request.args.get("code", ""))
    if code is None:
        raise NoSuchTable
    limits.stop_guessing(code)
    service().store.load(code)
    return redirect(url_for("board.show", code=code), 303)


def _starts(kind: Kind) -> Starts:
    recent = service().store.recent(person(), kind, most=10)
    reusable: dict[str, Table] = {}
    for table, status, _ in reversed(recent):
        button = _button_for(table)
        # Someone alone wants their best and their average more than a game left half played.
        if len(table.members) == 1 and (status == "over" or button == "alone"):
            reusable[button] = table
    if recent and (recent[0].status != "over" or len(recent[0].table.members) > 1):
        return Starts(recent[0].table, None, reusable)
    again = recent[0].table if recent and not _button_for(recent[0].table) else None
    return Starts(None, again, reusable)


def _button_for(table: Table) -> str:
    people = [seat for seat in table.seats if not seat.computer]
    if table.plan.format != "single":
        return ""
    if len(people) == 1:
        return {1: "alone", 2: "computer"}.get(len(table.seats), "")
    plain = table.rules == table.kind.rules() and all(names.is_default(s.name) for s in people)
    return "new" if plain and len(people) == len(table.seats) == 2 else ""
