"""`parlour copy`, from each kind of database to each kind."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import insert, inspect, select, text

from app.cli import main
from app.db import copying, revisions, schema
from app.db.database import Database
from tests.support.games import KINDS
from tests.support.programs import ROOT, free_port, require
from tests.support.servers import environment
from tests.support.visitors import InProcess


@pytest.fixture(params=["to sqlite", "to postgresql"])
def target(request, tmp_path):
    if request.param == "to sqlite":
        return f"sqlite:///{tmp_path / 'copy.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


def copy(source, *arguments):
    settings = {"PARLOUR_DATABASE_URL": source}
    return CliRunner().invoke(
        main, ["copy", *map(str, arguments)], env=settings, catch_exceptions=False
    )


def contents(address):
    with Database(address).snapshot() as connection:
        tables = set(schema.metadata.sorted_tables) - {schema.news}
        return {table.name: set(connection.execute(select(table))) for table in tables}


def test_browsers_play_on_in_the_copy(host, make_app, either_database, target):
    for kind in KINDS:
        host.set_up(kind, "Zoë 🎲", "ليلى")
        host.finish()
    version = host.press(action="new").version

    assert copy(either_database, target).stdout.startswith("Copied 2 tables, with 3 games, from")
    assert contents(target) == contents(either_database)
    moved = InProcess(make_app(database_url=target))
    moved.client.set_cookie(*host.cookie.split("=", 1))
    assert moved.press(on=host.page, action="roll").version == version + 1


def test_it_copies_one_moment_while_play_goes_on(host, either_database, target, monkeypatch):
    host.start("pontoon")
    before, copy_rows = contents(either_database), copying._copy_rows

    def interrupted(*arguments):
        assert host.press(action="new").code == 200
        return copy_rows(*arguments)

    monkeypatch.setattr(copying, "_copy_rows", interrupted)
    assert copy(either_database, target).exit_code == 0
    assert contents(target) == before != contents(either_database)


def test_a_target_that_is_not_empty_is_left_alone(host, either_database, target):
    copy(either_database, target)
    before = contents(target)
    host.start("pontoon")
    for occupied in (target, either_database):
        refused = copy(either_database, occupied)
        assert refused.exit_code == 1
        assert "not empty" in refused.stderr
    assert contents(target) == before


def test_a_copy_that_fails_leaves_nothing(make_app, tmp_path, target):
    InProcess(make_app()).start("pontoon")
    source = tmp_path / "data/parlour.sqlite3"
    with closing(sqlite3.connect(source)) as file, file:
        file.execute("INSERT INTO members (browser, code) VALUES ('hush', 'NO TABLE')")

    failed = copy("", "--from", source, target)
    assert failed.stderr.startswith("Error: Nothing was copied")
    assert "hush" not in failed.stderr
    assert not list(tmp_path.glob("copy*"))
    with Database(target).exclusive() as connection:
        assert inspect(connection).get_table_names() == []


def test_memory_does_not_grow_with_the_database(store, either_database, tmp_path):
    with store.database.writing() as connection:
        rows = [{"name": str(number), "value": "x" * 4000} for number in range(5000)]
        connection.execute(insert(schema.facts), rows)
    tracemalloc.start()
    try:
        assert copy(either_database, tmp_path / "copy").exit_code == 0
        assert tracemalloc.get_traced_memory()[1] < 10_000_000, "half of what was copied"
    finally:
        tracemalloc.stop()


def test_it_goes_in_and_out_through_pgbouncer(make_app, postgres, tmp_path):
    InProcess(make_app()).start("pontoon")
    first, last = tmp_path / "data/parlour.sqlite3", tmp_path / "back"
    with postgres.behind_pgbouncer() as url:
        assert copy("", "--from", first, url).exit_code == copy(url, last).exit_code == 0
    assert contents(last) == contents(first)


def test_a_back_up_is_one_private_file_with_the_name_given(make_app, tmp_path):
    InProcess(make_app()).start("pontoon")
    (tmp_path / "safe").mkdir()
    copy("", "--from", tmp_path / "data/parlour.sqlite3", tmp_path / "safe/my%20games?")
    (file,) = (tmp_path / "safe").iterdir()
    assert file.name == "my%20games?"
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600


def copy_without_privileges(data_dir, *arguments):
    """Run the command so that a file's mode binds it, even if the tests are run by root."""
    command = [sys.executable, "-m", "app", "copy", *arguments]
    if os.geteuid() == 0:
        command = [require("setpriv", "util-linux"), "--bounding-set=-dac_override", *command]
    done = subprocess.run(
        command, cwd=ROOT, env=environment(data_dir), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
@pytest.mark.parametrize(
    ("suffixes", "folder_mode"),
    [([""], 0o500), ([""], 0o700), (["", "-wal"], 0o500), (["", "-wal", "-shm"], 0o500)],
    ids=["stopped", "only the file is read-only", "with its log", "crashed"],
)
def test_a_read_only_original_is_copied_whole_and_left_alone(
    make_app, tmp_path, suffixes, folder_mode
):
    app, live, folder = make_app(), tmp_path / "data/parlour.sqlite3", tmp_path / "read-only"
    InProcess(app).start("pontoon")
    if "-wal" not in suffixes:
        app.extensions["parlour.service"].store.database.close()  # which empties the log
    folder.mkdir()
    files = {Path(shutil.copy(f"{live}{suffix}", folder)) for suffix in suffixes}
    for file in files:
        file.chmod(0o400)
    folder.chmod(folder_mode)

    copy_without_privileges(tmp_path / "unused", "--from", folder / live.name, tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(live)
    assert set(folder.iterdir()) == files


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_the_data_directory_need_not_be_writable(make_app, tmp_path):
    InProcess(make_app()).start("pontoon")
    (tmp_path / "data").chmod(0o500)
    copy_without_privileges(tmp_path / "data", tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(tmp_path / "data/parlour.sqlite3")


def test_an_older_database_is_copied_without_upgrading_either(tmp_path, target):
    source = tmp_path / "old"
    with closing(sqlite3.connect(source)) as file:
        file.executescript(Path(__file__).with_name("format_1.sql").read_text())
    assert copy("", "--from", source, target).exit_code == 0
    for address in (source, target):
        with Database(address).snapshot() as connection:
            assert revisions.current(connection) == "0001"
            assert connection.scalar(text("SELECT count(*) FROM tables")) == 5


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("missing", "new", "No such file"),
        ("letter", "new", "not a database"),
        ("data/parlour.sqlite3", "letter", "not a database"),
        ("data/parlour.sqlite3", "no-folder/new", "No such file"),
        ("data/parlour.sqlite3", "data", "unable to open"),
        ("data/parlour.sqlite3", "mysql://u:hush@h/d", "URL must begin"),
        ("data/parlour.sqlite3", "postgresql:/u:hush@h/d", "URL must begin"),
        ("data/parlour.sqlite3", "postgresql://u:hush@127.0.0.1:{port}/d", "connection failed"),
    ],
)
def test_a_mistake_gets_one_line(make_app, tmp_path, monkeypatch, source, target, reason):
    make_app()
    monkeypatch.chdir(tmp_path)
    Path("letter").write_text("Dear Ann, " * 100)
    (line,) = copy("", "--from", source, target.format(port=free_port())).stderr.splitlines()
    assert reason in line
    assert "hush" not in line
    assert {path.name for path in tmp_path.iterdir()} == {"data", "letter"}
