"""A form sent with an old or missing CSRF token. It changes nothing, and its page comes back.

That page is the one at the form's own address, unless the form names another in a `back` field.
It is asked for with `expired=1`, which adds the reason to its flashed messages: a real flash is
lost if cookies are off. To lose nothing that was typed, a page refills from `request.form`.
"""

from contextlib import suppress
from typing import cast
from urllib.parse import quote, urlsplit

from flask import Flask, current_app, get_flashed_messages, redirect, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Rule

from app.web.security import may_be_from_another_site
from app.web.wording import say
from parlour.messages import _

_REASON = _("That page had expired, so nothing changed. Try again, with cookies turned on.")


def install(app: Flask) -> None:
    """Handle every bad token, and have templates print the reason among the flashed messages."""
    app.register_error_handler(CSRFError, _back_to_page)
    app.jinja_env.globals["get_flashed_messages"] = _messages


def _messages() -> list[object]:
    return [*get_flashed_messages(), *([say(_REASON)] if "expired" in request.args else [])]


def _back_to_page(_error: CSRFError) -> ResponseReturnValue:
    path, _mark, query = request.form.get("back", request.path)[:1000].partition("?")
    path, rule, view_args = _nearest_page(path)
    address = _with_reason(f"{quote(request.script_root + path)}?{quote(query, safe='=&%+')}")
    # Another site's fields must not be filled in for us to send, and its POST came without our
    # cookie, which the GET will have. Our script keeps what was typed, and needs the address.
    if may_be_from_another_site(request) or "Parlour-Script" in request.headers:
        return redirect(address, 303)

    # A redirect would drop the form, so this request becomes that GET.
    request.method, request.path = "GET", path
    request.url_rule, request.view_args = rule, view_args
    request.query_string = urlsplit(address).query.encode()
    vars(request).pop("args", None)  # Werkzeug then reads them again
    try:
        page = current_app.preprocess_request() or current_app.dispatch_request()
    except Exception as failure:  # Flask does not handle what an error handler raises
        page = current_app.handle_user_exception(failure)
    response = current_app.make_response(page)
    if response.location:
        response.location = _with_reason(response.location)
    return response


def _nearest_page(path: str) -> tuple[str, Rule, dict[str, object]]:
    """The page at a path, or else the nearest above it, with its rule and its view's arguments."""
    addresses, parts = current_app.url_map.bind(""), [part for part in path.split("/") if part]
    while True:  # at the latest, the home page matches
        path = "/" + "/".join(parts)
        with suppress(HTTPException):
            rule, view_args = addresses.match(path, "GET", return_rule=True)
            return path, rule, cast(dict[str, object], view_args)
        parts.pop()


def _with_reason(address: str) -> str:
    parts = urlsplit(address)
    return parts._replace(query=f"{parts.query}&expired=1".lstrip("&")).geturl()
