"""Error pages. Each says what happened and leads back to the game, without using the database."""

import logging

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadHost, HTTPException, SecurityError, TooManyRequests

from app.errors import Busy, NoSuchTable, TableDeleted, Unavailable, Unreadable
from app.web.plumbing import limits
from app.web.plumbing.security import LARGEST_BODY

blueprint = Blueprint("failures", __name__)

_log = logging.getLogger(__name__)

EXPIRED = "That page had expired, so nothing changed. Try again, with cookies turned on."

_SENTENCES = {
    404: ("Page not found", "There is no page at this address."),
    405: ("That cannot be done here", "This address does not take that kind of request."),
    413: ("That was too much to send", f"A form can hold up to {LARGEST_BODY // 1024} KB."),
    429: ("Please wait a moment", ""),
    500: ("Something went wrong", "The fault is ours. Every move made before it is saved."),
}


@blueprint.app_errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    """Go back to the board. The reason travels in the URL, in case cookies are off."""
    names = request.view_args or {}
    endpoint = "board.show" if "code" in names else "board.current"
    return redirect(
        url_for(endpoint, code=names.get("code"), kind=names.get("kind"), expired=1), 303
    )


@blueprint.app_errorhandler(NoSuchTable)
def no_such_table(_error: NoSuchTable) -> ResponseReturnValue:
    """Offer to type the code again."""
    try:
        limits.spend(limits.WRONG_CODES)
    except TooManyRequests as too_many:
        return http_error(too_many)
    page = render_template(
        "no_table.html",
        title="No table has that code",
        sentence="A code has ten letters and digits. Check them, and try again.",
        typed=request.args.get("code", ""),
    )
    return page, 404


@blueprint.app_errorhandler(TableDeleted)
def table_deleted(_error: TableDeleted) -> ResponseReturnValue:
    """Tell the guests. Theirs was no wrong guess, so it is not counted as one."""
    sentence = "Its host has deleted it, with its games. You can start a table of your own."
    return _page("This table was deleted", sentence, at_table=False), 404


@blueprint.app_errorhandler(Unavailable)
def unavailable(error: Unavailable) -> ResponseReturnValue:
    """Invite a retry, which the table's version makes safe even if the move was saved."""
    _log.error("The database is unavailable: %s", error)
    sentence = "The tables cannot be reached just now. Nothing that you have played is lost."
    return _page("Please try again", sentence, retry=True), 503, {"Retry-After": "2"}


@blueprint.app_errorhandler(Busy)
def busy(_error: Busy) -> ResponseReturnValue:
    """Ask for a moment. A page that was only being read tries again by itself."""
    sentence = "The computer is working out a lot of answers just now. Yours is on its way."
    again = {"Retry-After": "2"} | ({"Refresh": "2"} if request.method == "GET" else {})
    return _page("Please wait a moment", sentence, retry=True), 503, again


@blueprint.app_errorhandler(Unreadable)
def unreadable(error: Unreadable) -> ResponseReturnValue:
    """Confine damage to the one table."""
    _log.error("Cannot read %r: %s", request.path, error)
    sentence = "What is stored for this table is damaged. Your other tables are not affected."
    return _page("This table cannot be read", sentence, at_table=False), 500


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    """Any other failure, an unexpected one included."""
    if isinstance(error, BadHost | SecurityError):
        _log.warning("Refused a host that is not trusted: %.300r", request.headers.get("Host"))
        return error  # no link can be built for such a host
    status = error.code or 500
    title, sentence = _SENTENCES.get(status, (error.name, ""))
    page = _page(title, sentence or error.description or "", retry=status == 429)
    return page, status, error.get_headers()


def _page(title: str, sentence: str, retry: bool = False, at_table: bool = True) -> str:
    code = (request.view_args or {}).get("code") if at_table else None
    return render_template("error.html", title=title, sentence=sentence, retry=retry, code=code)
