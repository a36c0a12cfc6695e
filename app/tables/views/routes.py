"""Giving the app its tables."""

from flask import Flask, request
from werkzeug.routing import BaseConverter

from app.tables.model import ladder
from app.tables.model.joining import HOST_MUST_LINK
from app.tables.model.kind import Kind
from app.tables.service import Service
from app.tables.views import (
    board,
    failures,
    history,
    housekeeping,
    results,
    setup,
)
from app.tables.views.access import stop_guessing


def install(app: Flask, service: Service) -> None:
    """Add the pages of tables, for the games that the store knows."""

    class KindConverter(BaseConverter):
        regex = f"(?:{'|'.join(service.store.kinds)})"

        def to_python(self, value: str) -> Kind:
            return service.store.kinds[value]

        def to_url(self, value: Kind) -> str:
            return value.slug

    app.extensions["parlour.service"] = service
    app.url_map.converters["kind"] = KindConverter
    app.jinja_env.globals["host_must_link"] = HOST_MUST_LINK
    app.jinja_env.globals["next_robot"] = ladder.next_robot
    app.before_request(_guard_code_in_url)
    app.jinja_env.globals["kinds"] = list(service.store.kinds.values())
    for pages in board, failures, setup, housekeeping, history, results:
        app.register_blueprint(pages.blueprint)


def _guard_code_in_url() -> None:
    if code := (request.view_args or {}).get("code"):
        stop_guessing(code)
