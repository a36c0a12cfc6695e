"""The functions and filters that templates can use."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from flask import Flask
from jinja2.runtime import Macro
from markupsafe import Markup

from app import text
from app.service import new_token
from app.table.joining import HOST_MUST_LINK
from app.table.names import in_sentence
from app.web import charts
from app.web.plumbing.languages import Language
from app.web.plumbing.wording import language
from parlour.messages import Figure, _, listing, ngettext, paragraph


def install(app: Flask) -> None:
    """Set up Jinja."""
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(_=_, ngettext=ngettext, paragraph=paragraph, listing=listing)
    jinja.globals.update(frame=charts.FRAME, new_ticket=new_token, host_must_link=HOST_MUST_LINK)
    jinja.filters.update(ago=text.ago, day=text.day, percent=text.percent, figure=Figure)
    jinja.filters.update(in_sentence=in_sentence, listing=listing, each=each)


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    """Draw each item with a macro, and remember the result, since most squares never change.

    The macro must depend on its arguments alone.
    """
    reader = language()
    return Markup("".join([_drawn(reader, macro, item, *arguments) for item in items]))


@lru_cache(maxsize=8192)
def _drawn(_language: Language, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)
