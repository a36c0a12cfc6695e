"""Opening a database: its address, its key, its version, and workers that start together."""

import logging
import multiprocessing

import pytest
from sqlalchemy import text

from app.errors import CannotStart
from app.factory import create_app
from app.settings import Settings
from app.store import key_check
from tests.support.programs import free_port
from tests.support.visitors import InProcess

WORKERS = 6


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


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_workers_that_start_together_share_one_key_and_migrate_once(kind, request, tmp_path):
    def url():
        return request.getfixturevalue("postgres").new_database() if kind != "sqlite" else None

    rounds = [Settings(tmp_path / str(number), url()) for number in range(5)]
    context = multiprocessing.get_context("spawn")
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


def test_the_short_spelling_of_postgresql_works(make_app, postgres):
    url = postgres.new_database().replace("postgresql:", "postgres:")
    assert InProcess(make_app(database_url=url)).get("healthz").html == "ok\n"


@pytest.mark.parametrize("url", ["games.db", "mysql://u@h/d", "sqlite://", "postgresql://h:port/"])
def test_a_bad_address_is_explained(make_app, url):
    with pytest.raises(CannotStart, match="PARLOUR_DATABASE_URL must begin"):
        make_app(database_url=url)


def test_an_unreachable_database_is_named_without_its_password(make_app):
    with pytest.raises(CannotStart, match="Cannot open the database") as refused:
        make_app(database_url=f"postgresql://u:hush@127.0.0.1:{free_port()}/d?password=hush")
    assert "hush" not in str(refused.value)


def test_a_database_from_a_later_release_is_left_alone(make_app, store, either_database):
    with store.database.writing() as cursor:
        cursor.execute(text("UPDATE alembic_version SET version_num = '9999'"), {})
    with pytest.raises(CannotStart, match="newer Parlour"):
        make_app(database_url=either_database)


def test_hosts_that_share_a_database_must_share_a_key(make_app, postgres):
    url = postgres.new_database()
    make_app(database_url=url, secret_key="one")
    make_app(database_url=url, secret_key="one")
    with pytest.raises(CannotStart, match="different secret key"):
        make_app(database_url=url, secret_key="another")


def test_a_host_left_with_the_old_key_reports_itself_unhealthy(host, store):
    key_check.replace(store.database, "new")
    page = host.get("healthz")
    assert (page.code, page.text) == (503, "the database has a different secret key")


def test_a_lost_key_does_not_lock_a_family_out(make_app, caplog):
    make_app(secret_key="one")
    assert InProcess(make_app(secret_key="another")).get("healthz").code == 200
    assert "The secret key has changed" in caplog.text


@pytest.mark.parametrize(("setting", "level"), [("0", 1), ("", 2)], ids=["NORMAL", "FULL"])
def test_sqlite_waits_for_the_disk_unless_told_not_to(make_app, setting, level):
    asked = Settings.from_environment({"PARLOUR_WAIT_FOR_DISK": setting}).wait_for_disk
    database = make_app(wait_for_disk=asked).extensions["parlour.service"].store.database
    assert database.read(text("PRAGMA synchronous"), {}) == [(level,)]
