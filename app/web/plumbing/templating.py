"""What templates can call."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from flask import Flask
from jinja2.runtime import Macro
from markupsafe import Markup

from app import text
from app.service import new_token
from app.web import charts


def install(app: Flask) -> None:
    """Set up Jinja."""
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(ago=text.ago, count=text.count, listing=text.listing)
    jinja.filters.update(percent=text.percent, each=each)
    jinja.globals.update(frame=charts.FRAME, new_ticket=new_token)


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    """Draw each item, remembering the result. The macro must depend on its arguments alone."""
    return Markup("".join([_drawn(macro, item, *arguments) for item in items]))


@lru_cache(maxsize=8192)
def _drawn(macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)
