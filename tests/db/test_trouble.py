"""A database that is damaged, locked, full or away."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

import pytest
from sqlalchemy import event, text

from app.common.errors import Unavailable
from app.db.database import Database
from app.tables.store import changes
from tests.support.visitors import InProcess

FORGET = "UPDATE tables SET changed_at = changed_at + 1"
"""Makes a worker read the tables afresh, as it would after a restart."""


def damage(store, statement, **values):
    with store.database.writing() as cursor:
        cursor.execute(text(statement), values)
        cursor.execute(text(FORGET), {})


def retry(visitor):
    page = visitor.page
    assert page.code == 503
    assert page.headers["Retry-After"] == "2"
    return visitor.submit(page.find("form"))


@pytest.mark.parametrize(
    "log",
    ["{", "7", "[]", '[["take",[99]]]', '[["grid",[]]]', "[" * 5000],
    ids=lambda log: log[:20],
)
def test_an_unreadable_game_spoils_only_itself(host, store, log):
    host.start("shut-the-box")
    host.start("pontoon")
    host.finish()
    damage(store, "UPDATE games SET log = :log WHERE code = :code", log=log, code=host.code)

    assert "could not be read" in host.look().said("prompt")
    assert "damaged" in host.get(f"{host.table}/games/1").text
    assert host.get("").said("tables").count("Player 1") == 2
    host.look()
    assert "· 1 win" in host.press(action="new").said("players")
    assert host.finish().status == "over"
    assert host.get("shut-the-box").status == "playing"


def test_an_unreadable_table_spoils_only_itself(host, store):
    host.start("pontoon")
    damage(store, "UPDATE tables SET state = 'rubbish'")
    assert "Your other tables are not affected" in host.look().text
    assert host.get("").code == 200
    assert host.start("pontoon").status == "playing"


@pytest.mark.slow
def test_a_locked_database_invites_a_retry(host, store, either_database, monkeypatch):
    monkeypatch.setattr("app.db.sqlite.REQUEST_WAIT", 0.3)
    monkeypatch.setattr("app.db.postgresql._LOCK_TIMEOUT", "lock_timeout = '0.3s'")
    host.start("pontoon")
    with closing(Database(either_database)) as other, other.writing() as connection:
        connection.execute(text("UPDATE tables SET version = version"), {})
        assert host.look().code == 200, "reading needs no lock"
        host.press(square=3)
    assert retry(host).version == 2


def test_a_commit_that_fails_leaves_nothing_and_no_lock(make_app):
    host = InProcess(app := make_app())
    board, database = host.start("pontoon"), app.extensions["parlour.database"]

    def fail_at_the_commit():
        with database.writing() as connection:
            connection.execute(text("PRAGMA defer_foreign_keys = ON"))
            connection.execute(text("UPDATE games SET code = 'no table'"))

    with pytest.raises(RuntimeError, match="FOREIGN KEY"):
        fail_at_the_commit()
    assert database.read(text("SELECT code FROM games"), {}) == [(host.code,)]
    assert host.press(on=board, square=3).version == 2


def test_only_one_writer_waits_out_a_lock_on_sqlite(make_app, tmp_path):
    database = make_app().extensions["parlour.service"].store.database

    def write():
        with database.writing():
            return "saved"

    file = tmp_path / "data/parlour.sqlite3"
    with ThreadPoolExecutor(8) as threads, closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = as_completed([threads.submit(write) for _ in range(30)])
        question = threads.submit(database.read, text("SELECT 1"), {})
        assert all(isinstance(next(writes).exception(), Unavailable) for _ in range(29))
        assert question.result() == [(1,)]
        other.rollback()
        assert next(writes).result() == "saved"


def test_a_postgresql_that_stops_answering_is_given_up_on(make_app, postgres):
    app = make_app(database_url=postgres.new_database())
    host = InProcess(app)
    board = host.start("pontoon")
    with ThreadPoolExecutor(8) as threads, postgres.frozen():
        questions = [
            threads.submit(InProcess(app).get, f"{host.table}?since=1") for _ in range(200)
        ]
        # If each waited its turn, these would take minutes.
        assert {question.result().code for question in as_completed(questions, timeout=60)} == {503}
    assert host.press(on=board, square=3).version == 2


def replace_with_a_copy(file):
    shutil.move(shutil.copy(file, f"{file}.copy"), file)


@pytest.mark.parametrize(
    "mishap", [os.unlink, replace_with_a_copy, lambda file: os.truncate(file, 0)]
)
def test_no_move_is_saved_to_a_file_that_has_gone(make_app, tmp_path, mishap):
    host = InProcess(make_app())
    host.start("pontoon")
    mishap(tmp_path / "data/parlour.sqlite3")
    assert host.press(square=3).code == 503
    assert host.get("healthz").code == 503


def test_an_overwritten_file_fails_the_health_check(make_app, tmp_path):
    host = InProcess(make_app())
    host.start("pontoon")
    assert host.get("healthz").code == 200
    file = tmp_path / "data/parlour.sqlite3"
    file.write_bytes(b"?" * file.stat().st_size)
    assert host.get("healthz").code == 503


def test_a_missing_table_is_an_outage(host, store):
    damage(store, "DROP TABLE members")
    assert host.get("healthz").code == 503
    assert host.get("").code == 503


@pytest.mark.parametrize(
    "mistake",
    [
        "SELECT nonsense FROM tables",
        "INSERT INTO members (browser, code) SELECT browser, code FROM members",
    ],
)
def test_a_bug_in_a_query_is_not_taken_for_an_outage(host, store, monkeypatch, caplog, mistake):
    host.start("pontoon")
    browser = store.load(host.code).host
    monkeypatch.setattr(changes, "_UPDATE_TABLE", text(mistake))
    assert host.press(square=3).code == 500
    assert mistake in caplog.text
    assert "in write" in caplog.text, "the trace"
    assert browser not in caplog.text


def test_a_full_disk_invites_a_retry(make_app):
    app = make_app()
    host, store = InProcess(app), app.extensions["parlour.service"].store

    def no_more_pages(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(store.database._engine, "connect", no_more_pages)
    host.set_up("shut-the-box", *(f"{n} {'long ' * 7}" for n in range(100)))
    event.remove(store.database._engine, "connect", no_more_pages)
    store.database.close()
    assert len(retry(host).players) == 100


def test_service_returns_after_postgresql_restarts(make_app, postgres, caplog):
    url = postgres.new_database().replace("postgres@", "postgres:hush@")
    host = InProcess(make_app(database_url=url))
    board = host.start("pontoon")
    postgres.stop()
    try:
        for path in ("", "healthz", host.table, f"{host.table}?since=1", f"{host.table}/games"):
            assert host.get(path).code == 503
        host.press(on=board, square=3)
    finally:
        postgres.start()
    assert retry(host).version == 2
    assert "unavailable" in caplog.text
    assert "hush" not in caplog.text


@pytest.mark.parametrize("first", ["a read", "a write", "the health check"])
def test_a_restart_between_requests_goes_unnoticed(make_app, postgres, first):
    host = InProcess(make_app(database_url=postgres.new_database()))
    board, form = host.start("pontoon"), host.get("shut-the-box/setup")
    postgres.stop()
    postgres.start()
    if first == "a read":
        assert host.press(on=board, square=3).version == 2
    elif first == "a write":
        assert host.press(on=form, action="new").status == "playing"
    else:
        assert host.get("healthz").code == 200


def test_a_game_with_a_damaged_byte_does_not_stop_queries(make_app, tmp_path):
    host = InProcess(make_app())
    host.start("pontoon")
    with closing(sqlite3.connect(tmp_path / "data/parlour.sqlite3")) as file, file:
        file.execute("UPDATE games SET log = CAST(x'5bff' AS TEXT)")
        file.execute(FORGET)
    assert "could not be read" in host.look().said("prompt")
