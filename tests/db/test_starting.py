"""Opening a database: its address, its key, its version, and workers that start together."""

import logging
import multiprocessing
import os
import sqlite3
import stat

import pytest
from sqlalchemy import text

from app.common.errors import CannotStart
from app.db import key_check
from app.factory import create_app
from app.settings import Settings
from tests.support.programs import free_port
from tests.support.visitors import InProcess

WORKERS = 6
ONE_KEY, ANOTHER_KEY = "one key that is long enough", "another key that is long enough"


def start_worker(barrier, results, settings):
    migrations = []
    logger = logging.getLogger("alembic.runtime.migration")
    logger.setLevel(logging.INFO)
    logger.addFilter(lambda record: migrations.append("Running upgrade" in record.getMessage()))
    for each in settings:
        migrations.clear()
        barrier.wait(60)
        try:
            results.put((each.data_dir, create_app(each).secret_key, int(any(migrations))))
        except CannotStart as problem:
            results.put((each.data_dir, str(problem), 0))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_workers_that_start_together_share_one_key_and_migrate_once(kind, request, tmp_path):
    def url():
        if kind == "sqlite":
            return None
        # With this default, a worker that had waited would not see the first one's migration.
        strict = {"default_transaction_isolation": "repeatable read"}
        return request.getfixturevalue("postgres").new_database(**strict)

    rounds = [Settings(tmp_path / str(number), url()) for number in range(5)]
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    multiprocessing.set_forkserver_preload([__name__])  # so that Parlour is imported only once
    barrier, results = context.Barrier(WORKERS), context.Queue()
    workers = [
        context.Process(target=start_worker, args=[barrier, results, rounds], daemon=True)
        for _ in range(WORKERS)
    ]
    for worker in workers:
        worker.start()
    started = [results.get(timeout=120) for _ in range(WORKERS * len(rounds))]
    for worker in workers:
        worker.join()
    for settings in rounds:
        together = sorted(result[1:] for result in started if result[0] == settings.data_dir)
        assert together == [(settings.key(), 0)] * (WORKERS - 1) + [(settings.key(), 1)]


def test_a_sqlite_that_is_too_old_is_explained(make_app, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 23, 1))
    with pytest.raises(CannotStart, match=r"needs SQLite 3\.24 or later"):
        make_app()


def test_postgresql_does_not_mind_how_old_sqlite_is(make_app, postgres, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 23, 1))
    assert InProcess(make_app(database_url=postgres.new_database())).get("healthz").code == 200


def test_of_several_hosts_the_one_that_answers_is_used(make_app, postgres):
    name = postgres.new_database().rpartition("/")[2]
    hosts = f"host=127.0.0.1:{free_port()}&host=127.0.0.1:{postgres.port}"
    url = f"postgresql://postgres:hush@/{name}?{hosts}&target_session_attrs=read-write"
    assert InProcess(make_app(database_url=url)).start("pontoon").status == "playing"


def test_several_hosts_written_with_commas_get_the_spelling_that_works(make_app):
    with pytest.raises(CannotStart, match="host=a:5432&host=b:5432"):
        make_app(database_url=f"postgresql://u@127.0.0.1:{free_port()},127.0.0.1:{free_port()}/d")


def test_the_short_spelling_of_postgresql_works(make_app, postgres):
    url = postgres.new_database().replace("postgresql:", "postgres:")
    assert InProcess(make_app(database_url=url)).get("healthz").html == "ok\n"


@pytest.mark.parametrize(
    "url",
    [
        "games.db",
        "mysql://u@h/d",
        "sqlite://",
        "sqlite+aiosqlite:///games.db",
        "sqlite://host/games.db",
        "postgresql://h:port/",
    ],
)
def test_a_bad_address_is_explained(make_app, url):
    with pytest.raises(CannotStart, match="PARLOUR_DATABASE_URL must begin"):
        make_app(database_url=url)


@pytest.mark.parametrize("query", ["colour=red", "connect_timeout=soon", "sslmode=perhaps"])
def test_a_bad_option_in_the_address_is_explained(make_app, postgres, query):
    with pytest.raises(CannotStart, match=query.partition("=")[0]):
        make_app(database_url=f"{postgres.url('postgres')}?{query}")


@pytest.mark.parametrize("name", ["no-folder/games.db", "not-a-database", "."])
def test_a_file_that_cannot_be_the_database_is_explained(make_app, tmp_path, name):
    (tmp_path / "not-a-database").write_text("A letter to Ann. " * 100)
    with pytest.raises(CannotStart, match="Cannot open the database"):
        make_app(database_url=f"sqlite:///{tmp_path / name}")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_postgresql_keeps_any_name_in_any_encoding(make_app, postgres, encoding):
    url = postgres.new_database(f"ENCODING '{encoding}' TEMPLATE template0")
    host = InProcess(make_app(database_url=url))
    host.set_up("pontoon", "Zoë 🎲", "ليلى")
    host.finish()
    assert InProcess(make_app(database_url=url)).get(host.table).players == ["Zoë 🎲", "ليلى"]


@pytest.mark.parametrize("name", ["my%20games", "games?", "a#b", "100%"])
def test_a_data_directory_is_not_read_as_a_url(tmp_path, name):
    create_app(Settings(tmp_path / name))
    made = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*")}
    files = ["parlour.sqlite3", "parlour.sqlite3-lock", "secret_key"]
    assert made == {name, *(f"{name}/{file}" for file in files)}


def test_a_disk_without_hard_links_or_modes_will_do(make_app, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(os, "chmod", refuse)
    assert InProcess(make_app()).start("pontoon").status == "playing"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_its_owner_can_read_the_database(make_app, tmp_path):
    def modes():
        return [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("data/parlour.*")]

    InProcess(make_app()).start("pontoon")
    assert modes() == [0o600] * 4
    for file in tmp_path.glob("data/parlour.*"):
        file.chmod(0o644)
    make_app()
    assert modes() == [0o600] * 4


@pytest.mark.parametrize("lose", [os.unlink, lambda file: os.truncate(file, 0)])
def test_starting_afresh_beside_an_old_key_is_announced(make_app, tmp_path, caplog, lose):
    caplog.set_level(logging.WARNING)
    make_app()
    make_app()
    assert not caplog.text
    lose(tmp_path / "data/parlour.sqlite3")
    make_app()
    assert "was empty or missing" in caplog.text


def test_an_unreachable_database_is_named_without_its_password(make_app):
    with pytest.raises(CannotStart, match="Cannot open the database") as refused:
        make_app(database_url=f"postgresql://u:hush@127.0.0.1:{free_port()}/d?password=hush")
    assert "hush" not in str(refused.value)


def test_an_unreachable_database_is_named_with_all_its_hosts(make_app):
    first, second = free_port(), free_port()
    with pytest.raises(CannotStart, match=rf"the database \S+{first}\S+{second}:"):
        make_app(database_url=f"postgresql://u@/d?host=127.0.0.1:{first}&host=127.0.0.1:{second}")


def test_a_database_from_a_later_release_is_left_alone(make_app, store, either_database):
    with store.database.writing() as cursor:
        cursor.execute(text("UPDATE alembic_version SET version_num = '9999'"), {})
    with pytest.raises(CannotStart, match="newer Parlour"):
        make_app(database_url=either_database)


def test_hosts_that_share_a_database_must_share_a_key(make_app, postgres):
    url = postgres.new_database()
    make_app(database_url=url, secret_key=ONE_KEY)
    make_app(database_url=url, secret_key=ONE_KEY)
    with pytest.raises(CannotStart, match="different secret key"):
        make_app(database_url=url, secret_key=ANOTHER_KEY)


def test_a_host_left_with_the_old_key_reports_itself_unhealthy(host, store):
    key_check.replace(store.database, ANOTHER_KEY)
    page = host.get("healthz")
    assert page.code == 503
    assert page.text == "the database has a different secret key"


def test_a_short_key_is_refused_and_changes_nothing(make_app, host, either_database):
    with pytest.raises(CannotStart, match="fewer than 16 characters"):
        make_app(database_url=either_database, secret_key="x")
    assert host.get("healthz").code == 200


def test_a_short_key_that_is_already_in_use_gets_a_warning(
    make_app, either_database, monkeypatch, caplog
):
    with monkeypatch.context() as lenient:
        lenient.setattr(key_check, "_SHORTEST_KEY", 1)
        make_app(database_url=either_database, secret_key="x")
    host = InProcess(make_app(database_url=either_database, secret_key="x"))
    assert host.get("healthz").code == 200
    assert "can be guessed" in caplog.text


def test_a_key_file_may_hold_any_bytes(make_app, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret_key").write_bytes(bytes(range(100, 200)))
    assert InProcess(make_app()).start("pontoon").status == "playing"


def test_a_lost_key_does_not_lock_a_family_out(make_app, caplog):
    make_app(secret_key=ONE_KEY)
    assert InProcess(make_app(secret_key=ANOTHER_KEY)).get("healthz").code == 200
    assert "The secret key has changed" in caplog.text


@pytest.mark.parametrize(("setting", "level"), [("0", 1), ("", 2)], ids=["NORMAL", "FULL"])
def test_sqlite_waits_for_the_disk_unless_told_not_to(make_app, setting, level):
    asked = Settings.from_environment({"PARLOUR_WAIT_FOR_DISK": setting}).wait_for_disk
    database = make_app(wait_for_disk=asked).extensions["parlour.service"].store.database
    assert database.read(text("PRAGMA synchronous"), {}) == [(level,)]
    assert database.read(text("PRAGMA fullfsync"), {}) == [(1,)]


def test_sqlite_makes_checkpoints_no_more_often_than_it_would_by_itself(make_app):
    database = make_app().extensions["parlour.service"].store.database
    assert database.read(text("PRAGMA wal_autocheckpoint"), {}) == [(1000,)]
