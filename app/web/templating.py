"""What templates can call. Drawing is much of a move's cost, so what repeats is remembered."""

from collections.abc import Hashable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2.runtime import Macro
from markupsafe import Markup

from app import text
from app.service import new_token
from app.table.kinds import KINDS
from app.web import charts
from app.web.context import link
from app.web.scenes.shut_the_box import pips


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's usual ChainMap is slow to walk, and every render and every import walks it.
        return {**self.globals, **d} if d else self.globals


def install(app: Flask) -> None:
    """Set up Jinja. This must come before anything else uses `app.jinja_env`."""
    app.jinja_environment = _Environment
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(ago=text.ago, count=text.count, listing=text.listing)
    jinja.filters.update(percent=text.percent, each=each)
    jinja.globals.update(frame=charts.FRAME, kinds=list(KINDS.values()), pips=pips)
    jinja.globals.update(drawn=drawn, new_ticket=new_token, url_for=link)


@lru_cache(maxsize=8192)
def drawn(macro: Macro, *arguments: Hashable) -> str:
    """A macro's output, remembered. It must depend on nothing but its arguments."""
    return macro(*arguments)


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    """Every item, `drawn` by a macro."""
    return Markup("".join([drawn(macro, item, *arguments) for item in items]))
