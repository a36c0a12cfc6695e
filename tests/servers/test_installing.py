"""An installed Parlour works outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from email.utils import parsedate_to_datetime
from importlib.util import find_spec

import pytest

from tests.support.programs import ROOT, free_port, missing, require
from tests.support.servers import Server


@pytest.fixture(scope="module")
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
        what = list(folder.glob("*.whl"))
    elif request.param == "editable":
        what = ["--editable", "."]
    else:
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        run(git, "init")
        run(git, "add", ".")
        run(git, *author, "commit", "--no-gpg-sign", "--message", "Test")
        what = [f"git+{source.as_uri()}"]
    run(*pip, "install", *offline, "--target", folder / "site", *what)
    if request.param != "editable":
        shutil.rmtree(source)
    return folder / "site"


def python(*arguments, cwd, path):
    env = os.environ | {"PYTHONPATH": str(path)}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("installed", ["wheel", "git", "editable"], indirect=True)
def test_it_imports_and_rates_a_strategy(installed, tmp_path):
    # Only a site folder's .pth files are read, and an editable install is one of those.
    (tmp_path / "sitecustomize.py").write_text(
        "import site, sys\n"
        "others, sys.path[:] = sys.path[:], []\n"
        f"site.addsitedir({str(installed)!r})\n"
        "sys.path += others\n"
    )
    (tmp_path / "my own.py").write_text(
        "import app, parlour\n"
        f"assert app.__file__.startswith({str(installed.parent)!r})\n"
        f"assert parlour.__file__.startswith({str(installed.parent)!r})\n"
        "def choose(open, roll, options):\n"
        "    return parlour.best_boxes(open, roll)\n"
    )
    command = installed / "bin/parlour", "rate", "my own.py:choose", "--json"
    rated = json.loads(python(*command, cwd=tmp_path, path=tmp_path))
    assert rated["mean_score"] == pytest.approx(11.157508444)


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_a_type_checker_sees_its_types(installed, tmp_path):
    if not find_spec("mypy"):
        missing("mypy", "make lint")
    script = """
import parlour
from typing import assert_type
from parlour import ShutTheBox
assert_type(ShutTheBox().start().roll().to_make, int | None)
assert_type(parlour.Pontoon().start().turn, int | None)
assert_type(parlour.rate(parlour.Highest()).exact, bool)
parlour.Hihgest  # type: ignore[attr-defined]
"""
    assert "Success" in python("-m", "mypy", "--strict", "-c", script, cwd=tmp_path, path=installed)


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
@pytest.mark.parametrize("package", ["parlour", "app"])
def test_the_wheel_is_marked_as_typed(installed, package):
    assert (installed / package / "py.typed").is_file()


@pytest.mark.parametrize(
    ("installed", "server"), [("wheel", "gunicorn"), ("git", "serve")], indirect=["installed"]
)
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
        in_german = running.visitor().get("pontoon?lang=de").said("new")
        status, headers, _ = host.send("GET", running.url + script[1:], None, {})
    # The date tells the installed file from the checkout's.
    changed = parsedate_to_datetime(headers["Last-Modified"]).timestamp()
    assert status == 200
    assert in_german == "Neues Spiel"
    assert changed == int((installed / "app/static/parlour.js").stat().st_mtime)
