"""The functions and filters that templates can use."""

from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from markupsafe import Markup

from app.common import text
from app.common.names import in_sentence
from app.common.tokens import new_token
from app.web import calendar, charts
from app.web.languages import Language
from app.web.wording import language
from parlour.messages import Figure, _, listing, ngettext, paragraph

Macro = Callable[..., str]


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since ours are all set at the start. Jinja's `ChainMap` is slow to import by."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    """Set up Jinja."""
    app.jinja_environment = _Environment
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(_=_, ngettext=ngettext, paragraph=paragraph, listing=listing)
    jinja.globals.update(frame=charts.FRAME, new_ticket=new_token)
    jinja.filters.update(remembered=remembered)
    jinja.filters.update(ago=text.ago, percent=text.percent, figure=Figure)
    jinja.filters.update(date=calendar.date_at, day=calendar.day)
    jinja.filters.update(in_sentence=in_sentence, listing=listing, each=each, spaced=spaced)


def spaced(numbers: Iterable[int]) -> str:
    """For a data attribute."""
    return " ".join(map(str, numbers))


def remembered(macro: Macro, *arguments: Hashable) -> str:
    """Draw with a macro, or reuse what it drew before, since most of a page seldom changes.

    It is a filter: `{{ menu_items|remembered(menu, url) }}`.

    The macro may print messages and call `url_for`. Otherwise it must depend on its arguments
    alone, because what it draws for one person is shown to the next.
    """
    return _drawn(language(), request.script_root, macro, *arguments)


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    """Draw each item with a macro, as `remembered` does."""
    reader, root = language(), request.script_root
    return Markup("".join([_drawn(reader, root, macro, item, *arguments) for item in items]))


@lru_cache(maxsize=16384)  # without it, a press takes 1.3 to 1.4 times as long
def _drawn(_language: Language, _root: str, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)
