"""What is in SQLite's files, and who may write to them when."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.db.dumps import restore
from tests.support.classes import do_sum, make_class, sit
from tests.support.programs import ROOT


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data/parlour.sqlite3"


def can_be_read(name, file):
    # In another process, because closing a file drops all of this one's locks on it.
    look = "import sys; [sys.stdout.buffer.write(open(f, 'rb').read()) for f in sys.argv[1:]]"
    files = file.parent.glob(f"{file.name}*")
    return name.encode() in subprocess.check_output([sys.executable, "-c", look, *files])


@pytest.mark.parametrize(
    ("path", "action", "typed"),
    [("/pupils/0", "remove", {}), ("/pupils/0", "rename", {"name": "Ada"}), ("", "delete", {})],
)
def test_a_pupils_name_goes_from_the_files(host, visitor, file, path, action, typed):
    url = make_class(host, "Quillfeather\nBen", lesson="sums")
    sit(pupil := visitor(), url, "Quillfeather")
    do_sum(pupil)
    assert can_be_read("Quillfeather", file)
    host.get(url + path)
    host.press(action=action, typed=typed)
    assert not can_be_read("Quillfeather", file)


def delete_table(host):
    host.submit(host.get(f"{host.table}/delete").find("main").find("form"))
    assert host.look().code == 404


def test_a_deleted_tables_names_go_from_the_files(host, file):
    host.set_up("pontoon", "Quillfeather", "Ben")
    host.finish()
    assert can_be_read("Quillfeather", file)
    delete_table(host)
    assert not can_be_read("Quillfeather", file)


def test_a_name_that_a_long_read_kept_in_the_log_goes_at_the_next_write(host, file):
    host.set_up("pontoon", "Quillfeather", "Ben")
    with closing(sqlite3.connect(file)) as back_up:
        back_up.execute("BEGIN")
        back_up.execute("SELECT count(*) FROM tables").fetchall()
        delete_table(host)
        assert can_be_read("Quillfeather", file)
    host.start("shut-the-box")
    assert not can_be_read("Quillfeather", file)


def test_an_upgrade_removes_what_an_earlier_release_deleted(make_app, file):
    file.parent.mkdir()
    restore("format_3.sql", "0003", f"sqlite:///{file}")
    with closing(sqlite3.connect(file, isolation_level=None)) as earlier:
        earlier.execute("PRAGMA secure_delete = OFF")
        earlier.execute("INSERT INTO facts VALUES ('name', ?)", ["Quillfeather " * 1000])
        earlier.execute("DELETE FROM facts WHERE name = 'name'")
    assert can_be_read("Quillfeather", file)
    make_app()
    assert not can_be_read("Quillfeather", file)


WRITER = """
import sys
from pathlib import Path
from app.db.database import Database

database = Database(Path(sys.argv[1]))
print("ready", flush=True)
input()
with database.writing():
    print("writing", flush=True)
"""


def test_no_other_process_begins_to_write_until_a_commit_has_returned(service, file, monkeypatch):
    """SQLite frees its own lock before a commit's checkpoint, which a writer can then spoil."""
    database, began_too_soon = service.store.database, []
    command = [sys.executable, "-c", WRITER, file]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with subprocess.Popen(command, **pipes) as other, ThreadPoolExecutor(1) as thread:
        assert other.stdout.readline() == "ready\n"
        said = thread.submit(other.stdout.readline)

        def commit_and_linger(connection):
            connection.commit()
            print(file=other.stdin, flush=True)
            with pytest.raises(TimeoutError):
                began_too_soon.append(said.result(timeout=1))

        monkeypatch.setattr(database.backend.request_engine.dialect, "do_commit", commit_and_linger)
        with database.writing(["anything"]):
            pass
        assert (began_too_soon, said.result(10)) == ([], "writing\n")
