import gc
import shutil
from contextlib import closing

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings

from app.cli._shared import skip_numpy_threads
from app.db.database import Database
from app.factory import GAMES, create_app
from app.settings import Settings
from app.tables.store.tables import Store
from app.web import templating
from app.web.languages import Language
from tests.support import made_up
from tests.support.luck import Clock, Loaded
from tests.support.postgres import Postgres
from tests.support.quick_apps import CompiledTemplates, LazyRule
from tests.support.visitors import InProcess

skip_numpy_threads()  # for the many processes that tests start

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    """Whatever needs a browser, a real server or PostgreSQL is slow."""
    for item in items:
        if (
            item.path.parent.name in ("browser", "servers")
            or "postgres" in item.fixturenames
            or "postgresql" in item.name
        ):
            item.add_marker("slow")


def pytest_collection_finish():
    """Spare the garbage collector from going through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _push_request_context():
    """Replaces pytest-flask's, which would leak one visitor's CSRF token to the next."""


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    return request.param


@pytest.fixture
def empty_database(request, database_kind, tmp_path):
    """The URL of an empty database of each kind."""
    if database_kind == "sqlite":
        return f"sqlite:///{tmp_path / 'empty.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def either_database(request, database_kind, tmp_path):
    """The same, with the schema in it. Copying that is much quicker than migrating again."""
    if database_kind == "sqlite":
        file = shutil.copy(request.getfixturevalue("_migrated_file"), tmp_path / "either.sqlite3")
        return f"sqlite:///{file}"
    template = request.getfixturevalue("_migrated_template")
    return request.getfixturevalue("postgres").new_database(f"TEMPLATE {template}")


def _migrated(address):
    with closing(Database(address)) as database:
        database.migrate()
    return address


@pytest.fixture(scope="session")
def _migrated_file(tmp_path_factory):
    return _migrated(tmp_path_factory.mktemp("migrated") / "parlour.sqlite3")


@pytest.fixture(scope="session")
def _migrated_template(postgres):
    return _migrated(postgres.new_database()).rpartition("/")[2]


@pytest.fixture
def luck(monkeypatch):
    return Loaded().load_dice(monkeypatch)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def compiled_templates():
    return CompiledTemplates()


@pytest.fixture
def make_app(tmp_path, luck, clock, compiled_templates, monkeypatch):
    """Builds apps that share one data directory, with loaded dice."""
    monkeypatch.setattr(Flask, "url_rule_class", LazyRule)
    services = []

    def make(games=GAMES, **settings):
        settings.setdefault("wait_for_disk", False)
        app = create_app(Settings(tmp_path / "data", **settings), games, luck, clock)
        app.jinja_env.bytecode_cache = compiled_templates
        services.append(app.extensions["parlour.service"])
        return app

    yield make
    for service in services:
        service.store.database.close()
    templating._drawn.cache_clear()  # or it would keep every app, for the collector to go through


@pytest.fixture(scope="session")
def new_data_dir(tmp_path_factory):
    """As a first start leaves it. Copying this is much quicker than migrating again."""
    folder = tmp_path_factory.mktemp("new-data")
    create_app(Settings(folder))
    return folder


@pytest.fixture
def app(make_app, new_data_dir, tmp_path):
    shutil.copytree(new_data_dir, tmp_path / "data")
    return make_app()


@pytest.fixture(scope="session")
def _made_up(tmp_path_factory):
    file = tmp_path_factory.mktemp("made-up") / f"{made_up.CODE}.po"
    file.write_bytes(made_up.catalogue())
    return Language(made_up.CODE, file)


@pytest.fixture
def made_up_language(app, _made_up):
    """Adds it to the app's languages."""
    app.extensions["parlour.languages"] = app.extensions["parlour.languages"] | {
        made_up.CODE: _made_up
    }


@pytest.fixture
def service(app):
    return app.extensions["parlour.service"]


@pytest.fixture
def store(service):
    """Another worker's view of the app's database, so that it shows what was really stored."""
    return Store(service.store.database, service.store.kinds.values())


@pytest.fixture
def visitor(app):
    """Makes separate browsers."""
    return lambda: InProcess(app)


@pytest.fixture
def host(visitor):
    return visitor()


@pytest.fixture
def lose(luck):
    def lose(player, extra=None):
        """Play a turn that scores 43, or less by the box `extra`."""
        player.look()
        for box in [2, extra] if extra else [2]:
            luck.will_roll(box // 2, box - box // 2)
            player.press(action="roll")
            player.press(box=box)
        luck.will_roll(1, 1)
        return player.press(action="roll")

    return lose
