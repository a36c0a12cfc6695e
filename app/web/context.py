"""What every view needs: the service, the settings, who is asking, and what the URL names."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, cast

from flask import Flask, Response, current_app, flash, request, session, url_for
from werkzeug.routing import BaseConverter

from app.errors import Refusal
from app.service import Service, new_token
from app.settings import Settings
from app.table import codes
from app.table.kinds import KINDS, Kind
from app.table.model import Table


class _KindConverter(BaseConverter):
    regex = "|".join(KINDS).join(("(?:", ")"))

    def to_python(self, value: str) -> Kind:
        return KINDS[value]

    def to_url(self, value: Kind) -> str:
        return value.slug


class _CodeConverter(BaseConverter):
    def to_python(self, value: str) -> str:
        # What cannot be a code is looked up as one that no table has, so it fails the same way.
        return codes.read(value) or "-"


def install(app: Flask, service: Service, settings: Settings) -> None:
    """Attach the service and the settings, and teach URLs about kinds and codes."""
    app.extensions["parlour.service"] = service
    app.extensions["parlour.settings"] = settings
    app.url_map.converters.update(kind=_KindConverter, code=_CodeConverter)


def service() -> Service:
    """The app's service."""
    return cast(Service, current_app.extensions["parlour.service"])


def settings() -> Settings:
    """The app's settings."""
    return cast(Settings, current_app.extensions["parlour.settings"])


def browser() -> str:
    """The random id that this browser's seats belong to."""
    if "browser" not in session:
        session["browser"] = new_token()
        session.permanent = True
    return cast(str, session["browser"])


def version_seen() -> int:
    """The version of the table that the posted form was drawn from. Without one, it is stale."""
    return request.form.get("version", -1, type=int)


def link(endpoint: str, **values: Hashable) -> str:
    """`url_for`, remembered, for an endpoint named in full."""
    return _link(request.script_root, endpoint, **values)


def to_board(code: str, anchor: str | None = None, hint: bool = False) -> Response:
    """Answer a POST by showing the table. `seen` is how far the page's script has watched."""
    seen = request.form.get("seen", "")[:20] or None
    url = link("tables.show", code=code, seen=seen, hint=1 if hint else None, _anchor=anchor)
    return Response(status=303, headers={"Location": url})


def refuse(code: str, refusal: Refusal, hint: bool = False) -> Response:
    """Show the table, with the reason why nothing changed."""
    flash(str(refusal))
    return to_board(code, hint=hint)


def unless_host(table: Table, to: str) -> Response | None:
    """For a page that is the host's alone: the refusal, if this browser is not the host."""
    try:
        table.require_host(service().press(browser(), table.version), to)
    except Refusal as refusal:
        return refuse(table.code, refusal)
    return None


@lru_cache(maxsize=4096)
def _link(_root: str, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, **values)
