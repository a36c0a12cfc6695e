"""Putting the pages together."""

from collections.abc import Sequence

from flask import Flask

from app.service import Service
from app.settings import Settings
from app.web.classroom import routes as classroom
from app.web.pages import (
    better,
    daily,
    devices,
    health,
    home,
    lan,
    manifest,
    mistakes,
    puzzles,
    retry,
)
from app.web.plumbing import (
    assets,
    context,
    failures,
    limits,
    polling,
    security,
    templating,
    wording,
)
from app.web.table import adapter, board, history, housekeeping, results, setup


def install(
    app: Flask, service: Service, settings: Settings, games: Sequence[adapter.Adapter]
) -> None:
    """Give a bare Flask app Parlour's pages and guards."""
    templating.install(app)
    wording.install(app)  # before any guard, so that its refusal is in the right language
    context.install(app, service, settings)
    security.install(app)
    limits.install(app)
    assets.install(app)
    adapter.install(app, games)
    classroom.install(app, service, games)
    table_pages = board, setup, housekeeping, history, results
    coach_pages = better, daily, mistakes, puzzles, retry
    for pages in (home, lan, devices, health, manifest, *coach_pages, *table_pages, failures):
        app.register_blueprint(pages.blueprint)
    app.wsgi_app = polling.Polls(app.wsgi_app, service.store)  # type: ignore[assignment]
