"""Writing messages in the language of the device that is asking.

In a template, `{{ message }}` gives plain text, which suits an attribute too. `{{ message|html }}`
also keeps any HTML that fills its blanks, such as a link, or the tag that marks a person's name.
Anything else that makes text of a message, such as `str`, `~` or `join`, gives English. Use `say`.
"""

from contextvars import ContextVar
from datetime import timedelta
from typing import Any, cast
from urllib.parse import quote, urlencode

import flask
from flask import Flask, Response, current_app, redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup, escape
from werkzeug.datastructures import LanguageAccept
from werkzeug.exceptions import MethodNotAllowed
from werkzeug.http import parse_accept_header

from app.web.languages import CATALOGUES, ENGLISH, Language, languages_in
from parlour.messages import Figure, Listing, Message, Paragraph, Text

# A cookie of its own and not the session's, so that a device keeps it when it forgets its person.
_COOKIE = "parlour-lang"
_COOKIE_LIFE = timedelta(days=400)

# What an address says about one moment or one device, and not about which page it is.
_PASSING = frozenset({"lang", "since", "seen", "skip", "expired"})

_IN_WORDS = (Message, Paragraph, Listing, Figure)

# Not in Flask's `g`, which is slow to reach for something that a page asks for dozens of times.
_language = ContextVar("language", default=ENGLISH)


def install(app: Flask) -> None:
    """Translate whatever a template prints, and remember a choice of language."""
    app.extensions["parlour.languages"] = languages_in(CATALOGUES)
    app.jinja_env.finalize = _printed
    app.jinja_env.globals.update(
        language=language, languages=languages, lasting_query=lasting_query
    )
    app.jinja_env.filters.update(html=as_html, say=say)
    app.before_request(_find_language)
    app.before_request(_drop_choice_from_address)
    app.after_request(_remember_choice)


def languages() -> dict[str, Language]:
    """Every language on offer, by its code in lower case."""
    return cast(dict[str, Language], current_app.extensions["parlour.languages"])


def language() -> Language:
    """The language of the request that is being answered."""
    return _language.get()


def lasting_query() -> str:
    """As much of this page's query as is needed to come back to it."""
    if not request.query_string:
        return ""
    return urlencode([pair for pair in request.args.items(multi=True) if pair[0] not in _PASSING])


def say(value: Any) -> str:
    """A message, or a number, as plain text. Text that is written already is left as it is."""
    return value if isinstance(value, str) else language().write(value)


def as_html(message: Any) -> Markup:
    """A message as HTML. Whatever fills a blank is escaped, unless it is already HTML."""
    if isinstance(message, _IN_WORDS):
        return Markup(language().write(message, escape))
    return escape(message or "")


def flash(sentence: Text | str) -> None:
    """Have the next page say this."""
    flask.flash(say(sentence))


def _find_language() -> None:
    """The one in the address, or else the one chosen before, or else the browser's own."""
    in_address = _named(request.args.get("lang")) if b"lang=" in request.query_string else None
    _language.set(in_address or _named(request.cookies.get(_COOKIE)) or _browsers())


def _printed(value: Any) -> Any:
    return language().write(value) if isinstance(value, _IN_WORDS) else value


def _named(code: str | None) -> Language | None:
    """The language for a code such as "de", "de-AT" or "pt_BR", if there is one."""
    if not code:
        return None
    code = code.strip().lower().replace("_", "-")
    return languages().get(code) or languages().get(code.partition("-")[0])


def _browsers() -> Language:
    # Werkzeug's `best_match` would give English to a browser that asks for "de-CH, en;q=0.5".
    header = request.headers.get("Accept-Language", "")[:200]
    wanted = (code for code, quality in parse_accept_header(header, LanguageAccept) if quality)
    return next(filter(None, map(_named, wanted)), ENGLISH)


def _chosen_now() -> Language | None:
    if b"lang=" not in request.query_string or request.endpoint == "static":  # the manifest's
        return None
    return _named(request.args.get("lang"))


def _drop_choice_from_address() -> ResponseReturnValue | None:
    """After a link has chosen a language, leave no `?lang=` for Back to choose it again by.

    A browser that sends no cookies may keep none, so it needs the address as it is.
    """
    if not (_chosen_now() and request.method == "GET"):
        return None
    path = request.path
    if isinstance(request.routing_exception, MethodNotAllowed):
        path = path.rpartition("/")[0] or "/"  # the link was on the answer to a form
    elif not (request.referrer and request.cookies):
        return None
    query = lasting_query()
    return redirect(f"{quote(request.script_root + path)}{'?' if query else ''}{query}", 303)


def _remember_choice(response: Response) -> Response:
    if chosen := _chosen_now():
        response.set_cookie(
            _COOKIE,
            chosen.code,
            max_age=_COOKIE_LIFE,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    return response
