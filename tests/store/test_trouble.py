"""A database that is damaged, locked, full or away."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, text

from tests.support.visitors import InProcess

FORGET = "UPDATE tables SET changed_at = changed_at + 1"
"""Makes a worker read the tables afresh, as it would after a restart."""


def damage(store, statement, **values):
    with store.database.writing() as cursor:
        cursor.execute(text(statement), values)
        cursor.execute(text(FORGET), {})


def retry(visitor):
    page = visitor.page
    assert (page.code, page.headers["Retry-After"]) == (503, "2")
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
    assert host.get("").text.count("Player 1") == 2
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


def test_a_locked_database_invites_a_retry(host, store):
    host.start("pontoon")
    with store.database.writing() as other:
        other.execute(text("UPDATE tables SET version = version"), {})
        assert host.look().code == 200, "reading needs no lock"
        host.press(square=3)
    assert retry(host).version == 2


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
        for path in ("", "healthz", host.table, f"{host.table}/poll", f"{host.table}/games"):
            assert host.get(path).code == 503
        host.press(on=board, square=3)
    finally:
        postgres.start()
    assert retry(host).version == 2
    assert "unavailable" in caplog.text
    assert "hush" not in caplog.text


def test_a_restart_between_requests_goes_unnoticed(make_app, postgres):
    host = InProcess(make_app(database_url=postgres.new_database()))
    host.start("pontoon")
    postgres.stop()
    postgres.start()
    assert host.move().version == 2


def test_a_game_with_a_damaged_byte_does_not_stop_queries(make_app, tmp_path):
    host = InProcess(make_app())
    host.start("pontoon")
    with closing(sqlite3.connect(tmp_path / "data/parlour.sqlite3")) as file, file:
        file.execute("UPDATE games SET log = CAST(x'5bff' AS TEXT)")
        file.execute(FORGET)
    assert "could not be read" in host.look().said("prompt")
