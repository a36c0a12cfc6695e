"""Putting the pages together."""

from collections.abc import Sequence

from flask import Flask

from app.classes.views import routes as classroom
from app.coach.views import better, daily, mistakes, puzzles, retry
from app.devices import views as devices
from app.settings import Settings
from app.site import health, home, lan, manifest
from app.tables.service import Service
from app.tables.views import adapter, board, history, housekeeping, polling, results, setup
from app.web import assets, context, failures, limits, security, templating, wording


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
