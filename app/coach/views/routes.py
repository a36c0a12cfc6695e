"""Giving the app its coach."""

from collections.abc import Mapping
from functools import partial

from flask import Flask

from app.coach.store import count_game
from app.coach.views import better, daily, mistakes, puzzles
from app.coach.views.coach import Coach
from app.tables.store.tables import Store


def install(app: Flask, tables: Store, coaches: Mapping[str, Coach]) -> None:
    """Add the Get better pages, with each game's coach by its slug, and count finished games."""
    app.extensions["parlour.coaches"] = coaches
    crediting = {slug: coach.credit for slug, coach in coaches.items()}
    tables.also_write.append(partial(count_game, crediting))
    for pages in better, daily, mistakes, puzzles:
        app.register_blueprint(pages.blueprint)
    for coach in coaches.values():
        for blueprint in coach.blueprints:
            app.register_blueprint(blueprint)
