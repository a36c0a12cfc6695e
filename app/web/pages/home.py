"""The home page, the rules, and typing a table's code."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import NoSuchTable
from app.games.kind import Kind
from app.table import codes
from app.web.plumbing import limits
from app.web.plumbing.context import browser, service

blueprint = Blueprint("home", __name__)

_TABLES_PER_PAGE = 20


@blueprint.get("/")
def index() -> str:
    """Both games, and this browser's tables."""
    store = service().store
    page = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    tables = store.tables_of(browser(), _TABLES_PER_PAGE + 1, skip=(page - 1) * _TABLES_PER_PAGE)
    return render_template(
        "home.html",
        latest={kind: store.latest(browser(), kind) for kind in store.kinds.values()},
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
