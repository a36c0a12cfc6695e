"""The application factory: it opens the database and builds the Flask app."""

import logging
from collections.abc import Sequence
from pathlib import Path

from flask import Flask
from flask.logging import default_handler
from werkzeug.middleware.proxy_fix import ProxyFix

from app.common.errors import CannotStart, Unavailable
from app.db import key_check
from app.db.database import Database
from app.games.pontoon.adapter import PontoonAdapter
from app.games.shut_the_box.adapter import BoxAdapter
from app.settings import Settings
from app.site import assembly as site
from app.tables.service import Service
from app.tables.store.tables import Store
from app.tables.views.adapter import Adapter
from app.web.home_network import LanOnly
from app.web.hosts import TrustedHosts

GAMES: Sequence[Adapter] = (PontoonAdapter(), BoxAdapter())

_log = logging.getLogger(__name__)


def create_app(settings: Settings | None = None, games: Sequence[Adapter] = GAMES) -> Flask:
    """Build the app, creating or upgrading its database. Raises `CannotStart` with a reason."""
    settings = settings or Settings.from_environment()
    _log_to_stderr()
    database = Database(settings.writable_database(), settings.wait_for_disk)
    try:
        key = _prepare_database_and_key(database, settings)
    except Unavailable as failure:
        raise CannotStart(f"Cannot open the database {database}: {failure}") from None
    finally:
        database.close()  # gunicorn forks next, and processes cannot share connections
    _log.info("Keeping tables in %s", database)

    # A wheel has the templates inside the package, and a checkout has them beside it.
    package = Path(__file__).parent
    root = package if (package / "templates").is_dir() else package.parent
    app = Flask("app", template_folder=root / "templates", static_folder=root / "static")
    app.secret_key = key
    site.install(app, Service(Store(database, (game.kind for game in games))), settings, games)
    if settings.trusted_hosts:
        app.wsgi_app = TrustedHosts(  # type: ignore[method-assign]
            app.wsgi_app, settings.trusted_hosts
        )
    if settings.lan_only:
        app.wsgi_app = LanOnly(app.wsgi_app)  # type: ignore[method-assign]
    if settings.proxies:  # added last, so that it runs first and all the rest see the real host
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=settings.proxies, x_proto=1, x_host=1, x_prefix=1
        )
    return app


def _prepare_database_and_key(database: Database, settings: Settings) -> str:
    """Create or upgrade the database, and return the secret key that goes with it."""
    # An empty database is normal at a first start. If there is a key already, Parlour has probably
    # run here before, and the operator should hear that its data has gone.
    had_a_key = settings.has_key_file() or settings.secret_key is not None
    was_empty = database.migrate()
    if was_empty:
        _log.log(
            logging.WARNING if had_a_key else logging.INFO,
            "The database %s was empty or missing, so Parlour starts with no tables. "
            "If it had some, stop Parlour and restore a back-up.",
            database,
        )
    with database.exclusive():  # so that processes which start together do not each make a key
        key = settings.key()
    key_check.check_at_start(database, key)
    return key


def _log_to_stderr() -> None:
    """Show our log as Flask would, unless the program that runs us has set up logging itself."""
    logger = logging.getLogger("app")
    if not logger.hasHandlers():
        logger.addHandler(default_handler)
    if not logger.level:
        logger.setLevel(logging.INFO)
