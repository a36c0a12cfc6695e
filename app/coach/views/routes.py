"""Giving the app its coach."""

from collections.abc import Mapping

from flask import Flask

from app.coach.store import count_game
from app.coach.views import better, daily, mistakes, puzzles
from app.coach.views.coach import Coach
from app.tables.store.tables import Store


def install(app: Flask, tables: Store, coaches: Mapping[str, Coach]) -> None:
    """Add the Get better pages, with each game's coach by its slug, and count finished games."""
    app.extensions["parlour.coaches"] = coaches
    tables.also_write.append(count_game)
    for pages in better, daily, mistakes, puzzles:
        app.register_blueprint(pages.blueprint)
