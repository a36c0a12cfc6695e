"""What templates can call."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache

from flask import Flask
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from app import text
from app.service import new_token
from app.table import names
from app.web import charts
from app.web.plumbing.wording import as_html
from parlour.messages import _, listing, ngettext, paragraph


def install(app: Flask) -> None:
    """Set up Jinja."""
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(ago=text.ago, day=text.day, count=text.count, listing=listing)
    jinja.filters.update(percent=text.percent, each=each, with_names=with_names)
    jinja.globals.update(_=_, ngettext=ngettext, paragraph=paragraph)
    jinja.filters.update(html=as_html)
    jinja.globals.update(frame=charts.FRAME, new_ticket=new_token)


def with_names(sentence: str, players: Iterable[str]) -> Markup:
    """A sentence in which the browser's page translation leaves people's names alone."""
    found = [name for name in players if name in sentence and not names.is_default(name)]
    if not found:
        return escape(sentence)
    either = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({either})(?!\w)", sentence)
    kept = Markup('<span translate="no">{}</span>')
    return Markup().join(kept.format(part) if nth % 2 else part for nth, part in enumerate(parts))


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    """Draw each item, remembering the result. The macro must depend on its arguments alone."""
    return Markup("".join([_drawn(macro, item, *arguments) for item in items]))


@lru_cache(maxsize=8192)
def _drawn(macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)
