"""The manual's lines for backing up and restoring, run as they are written.

Small scripts stand in for Docker and systemd, and a folder for /var/lib/parlour and /etc.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.support.programs import ROOT
from tests.support.servers import environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The lines are for Linux.")


class Shell:
    def __init__(self, folder):
        self.data, self.programs = folder / "data", folder / "programs"
        self.programs.mkdir()
        self.folder = shutil.copytree(ROOT / "container", folder / "container")
        self.has("parlour", f'cd "{ROOT}" && exec {shlex.quote(sys.executable)} -m app "$@"')
        self.has("systemctl", 'echo "systemctl $1"')
        self.has("docker", f'exec sh "{ROOT}/container/bin/backup"')

    def has(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def run(self, lines):
        lines = lines.replace("/var/lib/parlour", str(self.data)).replace("/etc/", "./")
        settings = environment(self.data)
        settings["PATH"] = f"{self.programs}:{settings['PATH']}"
        command = ["sh", "-c", lines]
        return subprocess.run(
            command, cwd=self.folder, env=settings, capture_output=True, text=True
        )

    def files(self):
        return {file: file.read_bytes() for file in self.folder.iterdir() if file.is_file()}


@pytest.fixture
def shell(tmp_path, new_data_dir):
    shutil.copytree(new_data_dir, tmp_path / "data")
    return Shell(tmp_path)


def documented(page, pattern):
    return re.search(pattern, (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def back_up(shell):
    return shell.run(documented("deployment.md", r"Back up, while it runs \| `(.*?)`"))


def test_each_of_a_containers_back_ups_is_a_new_private_file(shell):
    assert [back_up(shell).returncode for _ in range(2)] == [0, 0]
    made = list(shell.folder.glob("backup-*.tar"))
    assert len(made) == 2
    for file in made:
        assert file.stat().st_mode & 0o077 == 0
        with tarfile.open(file) as archive:
            assert archive.getnames() == ["parlour.sqlite3", "secret_key"]


@pytest.mark.parametrize(
    "docker", ["exit 1", "exit 0", "head -c 9000 backup-*.tar", "echo part; kill $PPID"]
)
def test_a_containers_back_up_that_fails_changes_nothing(shell, docker):
    assert back_up(shell).returncode == 0
    before = shell.files()
    shell.has("docker", docker)
    assert back_up(shell).returncode != 0
    assert shell.files() == before


def restore(shell, backup):
    lines = documented("database.md", r"With SQLite:\s+```sh\n(.*?)```")
    return shell.run(f"backup={backup}\n{lines}")


def test_a_damaged_back_up_does_not_displace_the_database(shell):
    (damaged := shell.folder / "damaged.sqlite3").write_text("not a database")
    assert "systemctl" not in restore(shell, damaged).stdout
    assert (shell.data / "parlour.sqlite3").exists()


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_sound_back_up_is_restored_and_any_database_put_aside(shell, is_lost):
    backup, database = shell.folder / "sound.sqlite3", shell.data / "parlour.sqlite3"
    assert shell.run(f"parlour copy {backup}").returncode == 0
    database.unlink() if is_lost else database.write_text("what was there")
    assert restore(shell, backup).stdout.endswith("systemctl stop\nsystemctl start\n")
    assert database.read_bytes().startswith(b"SQLite")
    put_aside = [file.read_text() for file in shell.data.glob("replaced-*/parlour.sqlite3")]
    assert put_aside == ([] if is_lost else ["what was there"])


def test_postgresql_is_not_served_empty_after_a_restore_that_failed(shell):
    shell.has("runuser", "exit 0")
    shell.has("parlour", "exit 1")
    lines = documented("database.md", r"With PostgreSQL, where.*?```sh\n(.*?)```")
    assert shell.run(lines).stdout == "systemctl stop\n"


@pytest.mark.parametrize(("status", "done"), [(0, "systemctl restart\n"), (1, "")])
def test_an_upgrade_goes_ahead_only_with_its_back_up(shell, status, done):
    shell.has("parlour", f"exit {status}")
    lines = documented("deployment.md", r"(parlour copy \S+before-upgrade.*?)```")
    assert shell.run(lines).stdout == done


def test_following_the_set_up_again_keeps_the_secret_key(shell):
    lines = documented("deployment.md", r"\n\n([^\n]*install -m 640.*?\nEOF\n)")
    lines = lines.replace("-g parlour ", "")
    assert shell.run(lines).returncode == 0
    first = (shell.folder / "parlour.env").read_text()
    assert re.search("PARLOUR_SECRET_KEY=[0-9a-f]{64}", first)
    shell.run(lines)
    assert (shell.folder / "parlour.env").read_text() == first
