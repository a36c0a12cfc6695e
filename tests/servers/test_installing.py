"""An installed Parlour works outside the checkout."""

import shutil
import subprocess
import sys
from email.utils import parsedate_to_datetime

import pytest

from tests.support.programs import ROOT, free_port, require
from tests.support.servers import Server


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """A folder that holds Parlour alone. Its dependencies come from this environment."""
    folder = tmp_path_factory.mktemp(request.param)
    source, git = folder / "source", require("git", "git")
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))

    def run(*command):
        done = subprocess.run(command, cwd=source, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    pip, offline = (
        (sys.executable, "-m", "pip"),
        ("--no-deps", "--no-build-isolation", "--no-index"),
    )
    if request.param == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", folder, ".")
        (package,) = folder.glob("*.whl")
    else:
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        run(git, "init")
        run(git, "add", ".")
        run(git, *author, "commit", "--no-gpg-sign", "--message", "Test")
        package = f"git+{source.as_uri()}"
    run(*pip, "install", *offline, "--target", folder / "site", package)
    shutil.rmtree(source)
    return folder / "site"


@pytest.mark.parametrize("server", ["serve", "gunicorn"])
def test_it_serves_a_game(installed, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed))  # ahead of any editable install
    port = free_port()
    arguments = {
        "serve": f"serve --no-browser --port {port}",
        "gunicorn": f"-c python:app.gunicorn_conf -w 1 -b 127.0.0.1:{port} app.wsgi:app",
    }[server].split()
    program = [installed / "bin/parlour"] if server == "serve" else ["-m", "gunicorn"]
    with Server([sys.executable, *program, *arguments], port, tmp_path, cwd=tmp_path) as running:
        host = running.visitor()
        script = host.start("pontoon").find("script")["src"]
        assert host.finish().status == "over"
        status, headers, _ = host.send("GET", running.url + script[1:], None, {})
    # The date tells the installed file from the checkout's.
    changed = parsedate_to_datetime(headers["Last-Modified"]).timestamp()
    assert (status, changed) == (200, int((installed / "app/static/parlour.js").stat().st_mtime))
