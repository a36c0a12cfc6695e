"""Doing in advance what the first visitor to each page would otherwise wait for.

Each of these is done once in a process, and on gevent it would hold up everyone else's requests
too. The servers call `warm_up`. Commands and tests do without it, and pay only for what they use.
"""

import gc
from collections.abc import Callable, Iterator
from functools import partial

from flask import Flask

from app.classes.model.ordering import register_order
from app.coach.model.puzzles import LEVELS
from app.coach.views.access import coaches
from app.common.green import taking_turns
from app.web.calendar import zone_names
from app.web.wording import languages
from parlour.draws import Draws


def warm_up(app: Flask) -> None:
    """Compile the templates and the catalogues, and work out the tables of the usual rules."""
    with app.app_context():
        for step in taking_turns(_steps(app)):
            step()
    gc.freeze()  # or the garbage collector would go through all of that, while players wait


def _steps(app: Flask) -> Iterator[Callable[[], object]]:
    yield zone_names
    for name in app.jinja_env.list_templates(["html"]):
        yield partial(app.jinja_env.get_template, name)
    for language in languages().values():
        yield language.load
    for coach in coaches().values():
        yield coach.principles
        for level in LEVELS:
            yield partial(coach.make, level, Draws("any"))
    yield partial(register_order, "any")
