"""The pages. Views parse the request, call the service, then render or redirect."""

from flask import Flask

from app import text
from app.service import Service
from app.settings import Settings
from app.web import (
    advisor,
    assets,
    charts,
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
)
from app.web.scenes.shut_the_box import pips


def install(app: Flask, service: Service, settings: Settings) -> None:
    """Give a bare Flask app Parlour's pages and guards."""
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(count=text.count, listing=text.listing, percent=text.percent)
    app.jinja_env.globals.update(frame=charts.FRAME, pips=pips)
    context.install(app, service, settings)
    security.install(app, settings)
    limits.install(app)
    assets.install(app)
    for pages in (home, tables, setup, seats, history, advisor, lab, failures):
        app.register_blueprint(pages.blueprint)
    app.wsgi_app = polling.Polls(app.wsgi_app, service.store)  # type: ignore[assignment]
