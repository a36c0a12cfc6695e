"""The pages. Views parse the request, call the service, then render or redirect."""

from flask import Flask

from app.service import Service
from app.settings import Settings
from app.web import (
    advisor,
    assets,
    context,
    failures,
    history,
    home,
    lab,
    limits,
    polling,
    seats,
    security,
    setup,
    tables,
    templating,
)


def install(app: Flask, service: Service, settings: Settings) -> None:
    """Give a bare Flask app Parlour's pages and guards."""
    templating.install(app)
    context.install(app, service, settings)
    security.install(app, settings)
    limits.install(app)
    assets.install(app)
    for pages in (home, tables, setup, seats, history, advisor, lab, failures):
        app.register_blueprint(pages.blueprint)
    app.wsgi_app = polling.Polls(app.wsgi_app, service.store)  # type: ignore[assignment]
