"""Error pages. Each says what happened and leads back to the game, without using the database."""

import logging

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from app.common.errors import Busy, NoSuchTable, TableDeleted, Unavailable, Unreadable
from app.web import limits
from app.web.security import LARGEST_BODY
from parlour.messages import Message, _

blueprint = Blueprint("failures", __name__)

_log = logging.getLogger(__name__)

EXPIRED = _("That page had expired, so nothing changed. Try again, with cookies turned on.")
"""What a page says after a form was sent with a CSRF token that is old or missing."""

_TITLES_AND_SENTENCES = {
    404: (_("Page not found"), _("There is no page at this address.")),
    405: (_("That cannot be done here"), _("This address does not take that kind of request.")),
    413: (
        _("That was too much to send"),
        _("A form can hold up to {size} KB.", size=LARGEST_BODY // 1024),
    ),
    500: (_("Something went wrong"), _("The fault is ours. Every move made before it is saved.")),
}


@blueprint.app_errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    """Go back to the board, and say why in its address: a flash is lost if cookies are off."""
    view_args = request.view_args or {}
    endpoint = "board.show" if "code" in view_args else "board.current"
    board = url_for(endpoint, code=view_args.get("code"), kind=view_args.get("kind"), expired=1)
    return redirect(board, 303)


@blueprint.app_errorhandler(NoSuchTable)
def no_such_table(_error: NoSuchTable) -> ResponseReturnValue:
    """Count a wrong guess at a table's code, and offer to type it again."""
    try:
        limits.spend(limits.WRONG_CODES)
    except limits.OverLimit as error:  # Flask does not handle what an error handler raises
        return over_limit(error)
    page = render_template(
        "tables/no_table.html",
        title=_("No table has that code"),
        sentence=_("A code has ten letters and digits. Check them, and try again."),
        typed=request.args.get("code", ""),
    )
    return page, 404


@blueprint.app_errorhandler(TableDeleted)
def table_deleted(_error: TableDeleted) -> ResponseReturnValue:
    """Tell the table's guests. Their code was once right, so it does not count as a wrong guess."""
    sentence = _("Its host has deleted it, with its games. You can start a table of your own.")
    return _page(_("This table was deleted"), sentence, link_to_table=False), 404


@blueprint.app_errorhandler(Unavailable)
def unavailable(error: Unavailable) -> ResponseReturnValue:
    """Offer to try again. If the move was saved after all, its repeat is refused as out of date."""
    _log.error("The database is unavailable: %s", error)
    sentence = _("The tables cannot be reached just now. Nothing that you have played is lost.")
    return _page(_("Please try again"), sentence, retry=True), 503, {"Retry-After": "2"}


@blueprint.app_errorhandler(Busy)
def busy(_error: Busy) -> ResponseReturnValue:
    """Ask the visitor to wait for the solver. After a GET, the page reloads by itself."""
    sentence = _("The computer is working out a lot of answers just now. Yours is on its way.")
    headers = {"Retry-After": "2"}
    if request.method == "GET":
        headers["Refresh"] = "2"
    return _page(_("Please wait a moment"), sentence, retry=True), 503, headers


@blueprint.app_errorhandler(limits.OverLimit)
def over_limit(error: limits.OverLimit) -> ResponseReturnValue:
    """Say which rate limit was reached."""
    page = _page(_("Please wait a moment"), error.allowance.refusal, retry=True)
    return page, 429, error.get_headers()


@blueprint.app_errorhandler(Unreadable)
def unreadable(error: Unreadable) -> ResponseReturnValue:
    """Say that this one table is damaged, and log why for whoever runs the server."""
    _log.error("Cannot read %r: %s", request.path, error)
    sentence = _("What is stored for this table is damaged. Your other tables are not affected.")
    return _page(_("This table cannot be read"), sentence, link_to_table=False), 500


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    """Any other failure. Flask sends an unexpected exception here too, as a 500."""
    if isinstance(error, BadHost | SecurityError):
        _log.warning("Refused a host that is not trusted: %.300r", request.headers.get("Host"))
        return error  # our page has links, and `url_for` cannot build them for such a host
    status = error.code or 500
    title, sentence = _TITLES_AND_SENTENCES.get(status) or _TITLES_AND_SENTENCES[405]
    given: object = error.description  # Werkzeug's own are in English only
    page = _page(title, given if isinstance(given, Message) else sentence)
    return page, status, error.get_headers()


def _page(
    title: Message, sentence: Message, retry: bool = False, link_to_table: bool = True
) -> str:
    code = (request.view_args or {}).get("code") if link_to_table else None
    return render_template("web/error.html", title=title, sentence=sentence, retry=retry, code=code)
