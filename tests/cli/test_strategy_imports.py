"""A strategy file runs much as `python FILE` would run it."""

import sys
from pathlib import Path

import pytest

LAST = pytest.approx(24.228167, abs=5e-7)
"""The mean score of always taking the last option."""
CHOOSE = "\ndef choose(open, roll, options):\n    return options[helpers.NTH]\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for path, text in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("import app as helpers", {"app.py": "NTH = -1"}),
        ("from app import helpers", {"app/__init__.py": "", "app/helpers.py": "NTH = -1"}),
        ("from app import helpers", {"app/helpers.py": "NTH = -1"}),
        ("import app.cli as helpers", {"app/__init__.py": "", "app/cli.py": "NTH = -1"}),
    ],
    ids=["module", "package", "plain folder", "a name that Parlour's app has too"],
)
def test_it_imports_its_own_app(report, line, files):
    write({"mine.py": line + CHOOSE, **files})
    ours = sys.modules["app.cli"]
    assert report("rate mine.py:choose")["mean_score"] == LAST
    assert sys.modules["app.cli"] is ours


def test_an_app_folder_with_no_python_leaves_parlours_importable(report):
    top = "import helpers, app.settings"
    write({"mine.py": top + CHOOSE, "helpers.py": "NTH = -1", "app/index.html": ""})
    assert report("rate mine.py:choose")["mean_score"] == LAST


@pytest.mark.parametrize("package", ["bots", "app", "random", "parlour", "my bots", "bots.v2"])
def test_it_imports_from_its_package_whatever_that_is_called(report, package):
    files = {
        "__init__.py": "",
        "helpers.py": "NTH = -1",
        "mine.py": "from . import helpers" + CHOOSE,
    }
    write({f"{package}/{name}": text for name, text in files.items()})
    assert report(f"rate '{package}/mine.py:choose'")["mean_score"] == LAST


@pytest.mark.parametrize(
    "line",
    [
        "from .. import helpers",
        "from bots import helpers",
        "import bots as helpers",
        "import near as helpers",
    ],
)
def test_it_imports_from_deep_inside_a_package(report, line):
    write(
        {
            "bots/__init__.py": "from .helpers import NTH",
            "bots/helpers.py": "NTH = -1",
            "bots/box/__init__.py": "",
            "bots/box/near.py": "NTH = -1",
            "bots/box/mine.py": line + CHOOSE,
        }
    )
    assert report("rate bots/box/mine.py:choose")["mean_score"] == LAST


def test_it_may_have_the_name_of_its_package(report):
    write({"app/__init__.py": "", "app/helpers.py": "NTH = -1"})
    write({"app/app.py": "from . import helpers" + CHOOSE})
    assert report("rate app/app.py:choose")["mean_score"] == LAST


def test_a_relative_import_needs_no_init_file(report):
    write({"mine.py": "from . import helpers" + CHOOSE, "helpers.py": "NTH = -1"})
    assert report("rate mine.py:choose")["mean_score"] == LAST


def test_a_fault_elsewhere_in_its_package_is_shown_with_its_line(parlour):
    write({"bots/__init__.py": "", "bots/helpers.py": "1 / 0", "bots/box/__init__.py": ""})
    write({"bots/box/mine.py": "from .. import helpers" + CHOOSE})
    assert "helpers.py, line 1:" in parlour("rate bots/box/mine.py:choose").stderr


def test_it_sees_none_of_the_commands_arguments(report, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["parlour", "rate", "mine.py:choose"])
    top = """import argparse
parser = argparse.ArgumentParser()
parser.add_argument("NTH", nargs="?", type=int, default=-1)
helpers = parser.parse_args()"""
    write({"mine.py": top + CHOOSE})
    assert report("rate mine.py:choose")["mean_score"] == LAST
    assert sys.argv == ["parlour", "rate", "mine.py:choose"]


def test_files_played_move_by_move_keep_their_own_imports_and_output(report):
    source = """import parlour
class Mine(parlour.BoxPlayer):
    def choose_boxes(self, game, total, rng):
        from app import helpers
        print("Thinking")
        return game.options[helpers.NTH]
"""
    for folder, nth in (("a", -1), ("b", 0)):
        write({f"{folder}/mine.py": source, f"{folder}/app/helpers.py": f"NTH = {nth}"})
    played = report("simulate --players a/mine.py:Mine,b/mine.py:Mine --games 1000 --seed 1")
    means = [player["mean_score"] for player in played["players"]]
    assert means == pytest.approx([24.23, 11.37], abs=1)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Earlier Pythons evaluate annotations")
@pytest.mark.parametrize("name", ["choose", "Mine"])
def test_its_annotations_may_name_what_only_a_type_checker_imports(report, name):
    source = """from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from collections.abc import Sequence
def choose(open, roll, options: Sequence) -> Sequence:
    return options[-1]
class Mine:
    def choose(self, open, roll, options: Sequence) -> Sequence:
        return options[-1]
"""
    write({"mine.py": source})
    assert report(f"rate mine.py:{name}")["mean_score"] == LAST
