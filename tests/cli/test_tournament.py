"""`parlour tournament`. Every entry has a process of its own, so these are slow."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import parlour as library
from app.cli import main
from tests.support.programs import ROOT, wait_until

pytestmark = pytest.mark.slow

HIGHEST_MEAN, LOWEST_MEAN = 11.3733, 24.2282


def choosing(*lines, before=""):
    """A file whose `choose` has these lines. With nothing `before`, they begin on line 2."""
    return f"{before}def choose(open, roll, options):\n" + "".join(f"    {x}\n" for x in lines)


HIGHEST, LOWEST = choosing("return options[0]"), choosing("return options[-1]")
CLASS = "class Mine:\n    def choose(self, open, roll, options):\n        return options[0]\n"
PLAYER = (
    "from parlour import BoxPlayer\n"
    "class Mine(BoxPlayer):\n    def choose_boxes(self, game, total, rng):\n        return {}\n"
)
PLAYING_AS_HIGHEST = {
    "plain": HIGHEST,
    "choose wins": LOWEST.replace("choose", "other") + HIGHEST,
    "another name": HIGHEST.replace("choose", "mine"),
    "with helpers": "from random import randrange\ndef size(x): ...\nclass Note: ...\n"
    + HIGHEST.replace("choose", "mine"),
    "a class": CLASS,
    "a class and its object": f"{CLASS}mine = Mine()\n",
    "a subclass": f"{CLASS}class Better(Mine): ...\n",
    "a player": PLAYER.format("game.options[0]"),
    "prints": choosing("print('{')", "return options[0]", before="import os\nos.write(1, b'{')\n"),
    "empties its options": choosing("first = options[0]", "options.clear()", "return first"),
    "leaves a thread": choosing(
        "return options[0]",
        before="import threading, time\nthreading.Thread(target=time.sleep, args=[99]).start()\n",
    ),
    "uses a neighbour": choosing("return options[FIRST]", before="from _helper import FIRST\n"),
    "random": HIGHEST,
    "Ірина": HIGHEST,
}
BROKEN = {
    "crashes": (choosing("return 1 / 0"), "ZeroDivisionError", 2),
    "cheats": (choosing("return open"), "not one of the options", 2),
    "adds an option": (choosing("options.append((99,))", "return (99,)"), "not one of the", 3),
    "a player cheats": (PLAYER.format("game.open"), "not one of the options", 2),
    "exits": (choosing("raise SystemExit(0)"), "stopped the program", 2),
    "asks": ("input('Your name?')\n", "It calls input()", 1),
    "misspelt": ("\ndef choose(open roll):\n", "SyntaxError", 2),
    "takes too little": ("def mine(options):\n    return options[0]\n", "must take", 1),
    "Zoë loops": (choosing("while True: pass"), "still running after 3 seconds", 2),
    "cannot be interrupted": ("x = 1\nsum(range(10**18))\n", "still running", 2),
    "aborts": (choosing("os.abort()", before="import os\n"), "crashed Python", 3),
    "vanishes": ("import os\nos._exit(0)\n", "ended its process, with status 0", None),
    "empty": ("", "no strategy", None),
    "two": (HIGHEST.replace("choose", "a") + LOWEST.replace("choose", "b"), "any of a, b", None),
}


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, source in files.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return folder


def run(*arguments):
    return CliRunner().invoke(main, ["tournament", *map(str, arguments)], catch_exceptions=False)


def by_name(listed):
    return {each["name"]: each for each in listed}


@pytest.fixture(scope="module")
def ranked(tmp_path_factory):
    files = PLAYING_AS_HIGHEST | {"_helper": "FIRST = 0", "a last": LOWEST}
    files["by chance"] = choosing("return random.choice(options)", before="import random\n")
    folder = write(tmp_path_factory.mktemp("class"), files)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return json.loads(run(".", "plain.py", "--json").stdout)


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    files = {name: source for name, (source, _, _) in BROKEN.items()}
    return run(write(tmp_path_factory.mktemp("class"), files), "--seconds", 3, "--json")


@pytest.mark.parametrize("name", PLAYING_AS_HIGHEST)
def test_an_entry_is_found_and_rated_exactly(ranked, name):
    assert by_name(ranked["entries"])[name] == {
        "name": name,
        "mean_score": pytest.approx(HIGHEST_MEAN, abs=5e-5),
        "shut_rate": pytest.approx(0.06958, abs=5e-6),
        "exact": True,
    }


def test_each_entry_is_listed_once_and_the_best_come_first(ranked):
    names = [entry["name"] for entry in ranked["entries"]]
    assert sorted(names[:-2]) == sorted(PLAYING_AS_HIGHEST)
    assert names[-2:] == ["by chance", "a last"]
    assert ranked["broken"] == []


def test_an_entry_that_uses_chance_is_estimated(ranked):
    entry = by_name(ranked["entries"])["by chance"]
    assert not entry["exact"]
    assert entry["mean_score"] == pytest.approx(library.rate(library.AtRandom())[0], abs=0.2)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_entry_is_listed_with_its_reason_and_line(failed, name):
    _, what, line = BROKEN[name]
    reason = by_name(json.loads(failed.stdout)["broken"])[name]["reason"]
    assert what in reason
    assert f"{name}.py, line {line}: " in reason if line else ", line " not in reason


def test_it_fails_if_no_entry_was_rated(failed):
    assert failed.exit_code == 1


def test_the_rest_still_run_and_under_the_house_rules(tmp_path):
    write(tmp_path, {"ann": "1 / 0", "ben": HIGHEST})
    result = run(tmp_path, "--boxes", 10, "--one-die", "low-sum", "--scoring", "count", "--json")
    assert result.exit_code == 0
    expected = library.rate(library.Highest(), library.ShutTheBox(10, "low-sum", "count"))
    assert json.loads(result.stdout)["entries"][0]["mean_score"] == pytest.approx(expected[0])


def test_equal_entries_share_a_place_and_namesakes_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, files in {"7a": {"sam": HIGHEST, "al": LOWEST}, "7b": {"sam": HIGHEST}}.items():
        write(tmp_path / folder, files)
    assert [line.split()[:2] for line in run("7a", "7b").stdout.splitlines()[1:]] == [
        ["Perfect", "(robot)"],
        ["1", str(Path("7a/sam"))],
        ["1", str(Path("7b/sam"))],
        ["Highest", "(robot)"],
        ["Random", "(robot)"],
        ["3", "al"],
    ]


def test_an_entrys_words_cannot_take_over_the_screen(tmp_path):
    write(tmp_path, {"ann": r"raise ValueError('\x1b[2J\ud800' + 'ha\n' * 9999)"})
    heading, reason, _line = run(tmp_path).stdout.splitlines()
    assert heading == "Not rated:"
    assert reason.startswith("ann: ValueError:  [2J?ha ha")
    assert len(reason) < 250


@pytest.mark.skipif(sys.platform != "linux", reason="Memory is limited only on Linux.")
def test_an_entry_cannot_use_all_the_memory(tmp_path):
    write(tmp_path, {"ann": "bytes(3 * 2**30)"})
    assert "MemoryError\n  ann.py, line 1" in run(tmp_path).stdout


@pytest.mark.parametrize(("path", "said"), [("", "no .py files"), ("gone", "does not exist")])
def test_a_path_with_nothing_to_rate_is_refused(tmp_path, path, said):
    result = run(tmp_path / path)
    assert result.exit_code == 2
    assert said in result.stderr


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGTERM])
def test_no_process_outlives_the_tournament(tmp_path, stop):
    noted = tmp_path / "processes"
    source = (
        "import os, pathlib, subprocess, time\n"
        "child = subprocess.Popen(['sleep', '99'])\n"
        f"pathlib.Path({str(noted)!r}).write_text(f'{{os.getpid()}} {{child.pid}}')\n"
        f"time.sleep({99 if stop else 0})\n"
    )
    command = [sys.executable, "-m", "app", "tournament", write(tmp_path, {"ann": source})]
    with subprocess.Popen(
        [*command, "--seconds", "99"],
        cwd=ROOT,
        # A job in the background inherits a deaf ear to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as tournament:
        pids = wait_until(lambda: noted.exists() and noted.read_text().split(), "the entry")
        if stop:
            os.kill(tournament.pid, stop)
    wait_until(lambda: not any(map(is_running, pids)), "its processes to end", seconds=10)


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["My work"]}, *code]})


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_whatever_a_pupil_hands_in_is_rated_under_their_name_or_listed(tmp_path):
    files = {
        "ada.py.txt": HIGHEST.encode("utf-16"),
        "ben.ipynb": notebook("%matplotlib inline", HIGHEST),
        "cy": HIGHEST,
        "Di Quill_4711_assignsubmission_file_/strategy.py": HIGHEST,
        "Ed Ash_4712_assignsubmission_file_strategy.py": HIGHEST,
        "Flo/The task/Version 9/strategy.py": LOWEST,
        "Flo/The task/Version 10/strategy.py": HIGHEST,
        "Gus/strategy.py": choosing("return options[N]", before="from helper import N\n"),
        "Gus/helper.py": "N = 0",
        "Gus/essay.pdf": "",
        "Gus/pictures/me.png": "",
        "Hal/one.py": HIGHEST,
        "Hal/two.py": HIGHEST,
        "Ivy/essay.docx": "",
        "jo.zip": "",
        "kit.ipynb": notebook("x = 1", "1 / 0"),
        "lu.ipynb": "{",
        "__MACOSX/ada.py": "",
    }
    hand_in(tmp_path, files)
    (tmp_path / "Mo").mkdir()
    found = json.loads(run(tmp_path, "--json").stdout)
    hals = [str(Path("Hal", name)) for name in ("one", "two")]
    assert {each["name"]: each["mean_score"] for each in found["entries"]} == dict.fromkeys(
        ["ada", "ben", "cy", "Di Quill", "Ed Ash", "Flo", "Gus", *hals],
        pytest.approx(HIGHEST_MEAN, abs=5e-5),
    )
    assert {each["name"]: each["reason"] for each in found["broken"]} == {
        "Ivy": "The folder has no Python file. It has: essay.docx.",
        "jo.zip": "It is a zip file. Unzip it first.",
        "kit": "ZeroDivisionError: division by zero\nkit.ipynb, line 2: 1 / 0",
        "lu": "lu.ipynb is not a whole notebook.",
        "Mo": "The folder has no Python file. It has: nothing.",
    }


def test_pupils_folders_may_be_named_one_by_one(tmp_path):
    hand_in(tmp_path, {"Ada/strategy.py": HIGHEST, "Ben/strategy.py": LOWEST})
    found = json.loads(run(tmp_path / "Ada", tmp_path / "Ben", "--json").stdout)
    assert [each["name"] for each in found["entries"]] == ["Ada", "Ben"]


def test_what_one_entry_does_to_python_does_not_reach_the_next(tmp_path):
    spoils = "import builtins\nassert not hasattr(builtins, 'spoilt')\nbuiltins.spoilt = 1\n"
    write(tmp_path, {f"pupil {n}": spoils + HIGHEST for n in range(10)})
    assert json.loads(run(tmp_path, "--json").stdout)["broken"] == []
