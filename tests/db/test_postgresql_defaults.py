"""A PostgreSQL whose operator has changed the defaults that sessions start with."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text

from app.db.database import Database
from tests.support.programs import wait_until

A_TIME = 1_798_283_282.123456
READ_A_TIME = text(f"SELECT CAST({A_TIME} AS double precision)")


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_the_loser_of_a_race_changes_no_row_and_gets_no_error(postgres, level):
    url = postgres.new_database(default_transaction_isolation=level)
    postgres.execute(url, "CREATE TABLE race AS SELECT 1 AS version")
    save = text("UPDATE race SET version = 2 WHERE version = 1")

    def save_second():
        with database.writing() as connection:
            return connection.execute(save).rowcount

    def is_waiting():
        return postgres.execute(url, "SELECT 1 FROM pg_locks WHERE NOT granted")

    with closing(Database(url)) as database, ThreadPoolExecutor(1) as threads:
        with database.writing() as first:
            first.execute(save)
            second = threads.submit(save_second)
            wait_until(is_waiting, "the second writer")
        assert second.result() == 0


def test_a_request_reads_times_exactly(postgres):
    with closing(Database(postgres.new_database(extra_float_digits=0))) as database:
        assert database.read(READ_A_TIME, {}) == [(A_TIME,)]


def test_a_copy_reads_times_exactly(postgres):
    with Database(postgres.new_database(extra_float_digits=0)).snapshot() as connection:
        assert connection.scalar(READ_A_TIME) == A_TIME


@pytest.mark.parametrize("upkeep", [Database.snapshot, Database.exclusive])
@pytest.mark.parametrize("limit", ["statement_timeout", "idle_in_transaction_session_timeout"])
def test_copies_and_migrations_have_no_time_limit(postgres, upkeep, limit):
    with upkeep(Database(postgres.new_database(**{limit: "30s"}))) as connection:
        assert connection.scalar(text(f"SHOW {limit}")) == "0"


def test_statements_are_prepared_unless_pgbouncer_is_in_between(postgres):
    def prepared(url):
        with closing(Database(url)) as database:
            for _ in range(20):
                database.read(READ_A_TIME, {})
            return len(database.read(text("SELECT name FROM pg_prepared_statements"), {}))

    assert prepared(postgres.new_database()) == 1
    with postgres.behind_pgbouncer() as url:
        assert prepared(url) == 0
