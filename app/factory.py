"""The application factory: it opens the database and builds the Flask app."""

import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random, SystemRandom
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from flask.logging import default_handler
from werkzeug.middleware.proxy_fix import ProxyFix

from app.classes.store.upgrading import sum_up_old_lessons
from app.classes.views import routes as classes
from app.coach.views import routes as coach
from app.common.errors import CannotStart, Unavailable
from app.db import key_check
from app.db.database import Database
from app.devices import views as devices
from app.games.offering import Offering
from app.games.pontoon.offering import OFFERING as PONTOON
from app.games.shut_the_box.offering import OFFERING as SHUT_THE_BOX
from app.settings import Settings
from app.shelf import views as shelf
from app.site import health, home, lan, manifest
from app.tables.service import Service
from app.tables.store.tables import Store
from app.tables.views import routes as tables
from app.web import (
    assets,
    context,
    expired,
    failures,
    following,
    limits,
    security,
    templating,
    wording,
)
from app.web.home_network import LanOnly
from app.web.hosts import TrustedHosts
from app.web.prefix import PublicPrefix

GAMES = (PONTOON, SHUT_THE_BOX)

_log = logging.getLogger(__name__)


class _Flask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is async, so Flask need not inspect every hook for every request."""
        return func


def create_app(
    settings: Settings | None = None,
    games: Sequence[Offering] = GAMES,
    rng: Random | None = None,
    clock: context.Clock = time.time,
) -> Flask:
    """Build the app, creating or upgrading its database. Raises `CannotStart` with a reason."""
    settings = settings or Settings.from_environment()
    _log_to_stderr()
    database = Database(settings.writable_database(), settings.wait_for_disk)
    try:
        key = _prepare_database_and_key(database, settings)
        sum_up_old_lessons(database, {each.name: each for game in games for each in game.lessons})
    except Unavailable as failure:
        raise CannotStart(f"Cannot open the database {database}: {failure}") from None
    finally:
        database.close()  # gunicorn forks next, and processes cannot share connections
    _log.info("Keeping tables in %s", database)

    # A wheel has the templates inside the package, and a checkout has them beside it.
    package = Path(__file__).parent
    root = package if (package / "templates").is_dir() else package.parent
    app = _Flask("app", template_folder=root / "templates", static_folder=root / "static")
    app.secret_key = key
    _install_plumbing(app, settings, database, clock)
    store = Store(database, (game.adapter for game in games))
    _install_features(app, Service(store, rng or SystemRandom(), clock), games)
    if settings.public_url and urlsplit(settings.public_url).path:
        app.wsgi_app = PublicPrefix(  # type: ignore[method-assign]
            app.wsgi_app, settings.public_url, app.url_map
        )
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


def _install_plumbing(
    app: Flask, settings: Settings, database: Database, clock: context.Clock
) -> None:
    templating.install(app)
    wording.install(app)  # before any guard, so that its refusal is in the right language
    context.install(app, settings, database, clock)
    security.install(app)
    expired.install(app)
    limits.install(app)
    following.install(app, database.news)
    assets.install(app)
    app.register_blueprint(failures.blueprint)


def _install_features(app: Flask, service: Service, games: Sequence[Offering]) -> None:
    tables.install(app, service)
    # The games are listed with Pontoon first, but a teacher starts with the simplest sums.
    classes.install(app, service, [lesson for game in reversed(games) for lesson in game.lessons])
    coaches = {game.adapter.slug: game.coach for game in games if game.coach}
    coach.install(app, service.store, coaches)
    shelf.install(app, service.store)
    for pages in devices, home, lan, health, manifest:
        app.register_blueprint(pages.blueprint)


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
