"""`parlour prune`, on both databases."""

import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from app.cli import upkeep
from app.db import revisions
from app.db.database import Database
from tests.db.dumps import restore
from tests.support.classes import make_class, sit

DAY = 24 * 60 * 60


@pytest.fixture
def either_database(empty_database):
    """One test restores an old dump into it."""
    return empty_database


@pytest.fixture
def prune(either_database, tmp_path):
    def run(*flags):
        settings = {"PARLOUR_DATABASE_URL": either_database, "PARLOUR_DATA_DIR": str(tmp_path)}
        result = CliRunner().invoke(upkeep.prune, flags, env=settings, catch_exceptions=False)
        return result.output

    return run


def at_a_table(person, _visitor):
    person.start("pontoon")


def as_a_guest(person, visitor):
    (host := visitor()).lobby("shut-the-box")
    person.join(host.table, "Ann")


def teaching(person, _visitor):
    make_class(person)


def in_a_lesson(person, visitor):
    sit(person, make_class(visitor(), lesson="sums"), "Ann")


def linking(person, visitor):
    visitor().link_to(person)


def in_no_way(_person, _visitor):
    pass


@pytest.mark.parametrize("use", [at_a_table, as_a_guest, teaching, in_a_lesson, linking, in_no_way])
def test_progress_goes_only_for_someone_who_is_idle_in_every_way(host, visitor, clock, prune, use):
    puzzle = "puzzles?game=pontoon&free=5,6,5,0,5&total=14"
    clock.now = time.time() - 400 * DAY
    host.press(answer=host.get(puzzle).find("button", name="answer")["value"])
    clock.now = time.time()
    use(host, visitor)
    prune()
    is_kept = "data-result" in host.get(puzzle).find(id="puzzle").attrs
    assert is_kept == (use is not in_no_way)


def test_a_class_outlasts_the_holidays_unless_classes_are_asked_for(host, clock, prune):
    clock.now = time.time() - 40 * DAY
    url = make_class(host)
    prune("--days", "30")
    assert "and 1 class" in prune("--days", "30", "--classes", "--dry-run")
    assert host.get(url).code == 200
    assert "and 1 class" in prune("--days", "30", "--classes")
    assert host.get(url).code == 404


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_dry_run_leaves_an_older_database_as_it_is(either_database, prune, monkeypatch, number):
    restore(f"format_{number}.sql", f"000{number}", either_database)
    monkeypatch.setattr(time, "time", lambda: 3e9)
    would = prune("--dry-run")
    with closing(Database(either_database)) as database, database.snapshot() as connection:
        assert revisions.current(connection) == f"000{number}"
    assert " 0 tables" not in would
    assert would.replace("Would delete", "Deleted") == prune()
