"""Error pages. Each says what happened and leads back to the game, without using the database."""

import logging

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from app.common.errors import Busy, Unavailable
from app.web import limits
from app.web.security import LARGEST_BODY
from parlour.messages import Message, _

blueprint = Blueprint("failures", __name__)

_log = logging.getLogger(__name__)

_TITLES_AND_SENTENCES = {
    404: (_("Page not found"), _("There is no page at this address.")),
    405: (_("That cannot be done here"), _("This address does not take that kind of request.")),
    413: (
        _("That was too much to send"),
        _("A form can hold up to {size} KB.", size=LARGEST_BODY // 1024),
    ),
    500: (_("Something went wrong"), _("The fault is ours. Every move made before it is saved.")),
}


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


def _page(title: Message, sentence: Message, retry: bool = False) -> str:
    return render_template("web/error.html", title=title, sentence=sentence, retry=retry)
