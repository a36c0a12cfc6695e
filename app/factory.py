"""Putting the application together."""

import logging
from collections.abc import Sequence
from pathlib import Path

from flask import Flask
from flask.logging import default_handler
from werkzeug.middleware.proxy_fix import ProxyFix

from app.errors import CannotStart, Unavailable
from app.games.pontoon.adapter import PontoonAdapter
from app.games.shut_the_box.adapter import BoxAdapter
from app.service import Service
from app.settings import Settings
from app.store import key_check
from app.store.database import Database
from app.store.tables import Store
from app.web import site
from app.web.table.adapter import Adapter

GAMES: Sequence[Adapter] = (PontoonAdapter(), BoxAdapter())

_log = logging.getLogger(__name__)


def create_app(settings: Settings | None = None, games: Sequence[Adapter] = GAMES) -> Flask:
    """Build the app, creating or upgrading its database. Raises `CannotStart` with a reason."""
    settings = settings or Settings.from_environment()
    _log_to_stderr()
    database = Database(settings.database(), settings.wait_for_disk)
    try:
        key = _open(database, settings)
    except Unavailable as failure:
        raise CannotStart(f"Cannot open the database {database}: {failure}") from None
    finally:
        database.close()  # a server may fork next, and connections cannot be shared
    _log.info("Keeping tables in %s", database)

    # A wheel has the templates inside the package, and a checkout has them beside it.
    package = Path(__file__).parent
    root = package if (package / "templates").is_dir() else package.parent
    app = Flask("app", template_folder=root / "templates", static_folder=root / "static")
    app.secret_key = key
    site.install(app, Service(Store(database, (game.kind for game in games))), settings, games)
    if settings.proxies:
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=settings.proxies, x_proto=1, x_host=1, x_prefix=1
        )
    return app


def _open(database: Database, settings: Settings) -> str:
    """Make the database ready, and give the secret key that goes with it."""
    # The key is made after the database, so one that is there already tells of an earlier database.
    has_run_before = settings.has_key_file()
    if database.migrate():
        _log.log(
            logging.WARNING if has_run_before or settings.secret_key else logging.INFO,
            "The database %s was empty or missing, so Parlour starts with no tables. "
            "If it had some, stop Parlour and restore a back-up.",
            database,
        )
    with database.alone():  # of workers that start together, only the first makes a key
        key = settings.key()
    key_check.admit(database, key)
    return key


def _log_to_stderr() -> None:
    logger = logging.getLogger("app")
    if not logger.hasHandlers():
        logger.addHandler(default_handler)
    if not logger.level:
        logger.setLevel(logging.INFO)
