"""The `parlour` commands, each as a whole process, beside Python's own start."""

import ctypes
import os
import pty
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from app.tables.model.setup import SeatChoice
from benchmarks.everything import histories
from benchmarks.everything.serving import Stage
from benchmarks.everything.table import Row, Timing
from benchmarks.scale import SEED, sized
from tests.support.programs import ROOT
from tests.support.servers import environment, parlour_serve

_LONGEST_SILENCE = 2000  # milliseconds
_SET_CHILD_SUBREAPER = 36  # see prctl(2)
_CHOICES = (
    "options[0]",
    "options[-1]",
    "min(options, key=len)",
    "max(options, key=min)",
    "options[roll % len(options)]",
    "min(options, key=lambda boxes: 1 in boxes)",
    "max(options, key=lambda boxes: sum(box * box for box in boxes))",
)
_BY_CHANCE = "random.choice(options[:2])"


class Run(NamedTuple):
    """A process that has ended."""

    milliseconds: float
    showed_progress: bool


def rows() -> Iterator[Row]:
    """Every process is new, so each has one figure for cold and warm."""
    # A tournament's processes outlive it by a moment. Their time counts only if they become ours.
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        start = min(_python(folder, "-c", "pass").milliseconds for _ in range(3))
        yield Row("baseline: Python's own start", start, Timing(start, start))
        importing = _python(folder, "-c", "import parlour").milliseconds
        yield Row("import parlour", start, Timing(importing, importing))
        serving = _serve(folder)
        yield Row("serve, until it answers", start, Timing(serving, serving))
        for title, growth, *lines in _lines(folder, Random(SEED)):
            runs = [_python(folder, "-m", "app", *line.split()) for line in sized(lines, lines[:1])]
            usual, *larger = (Timing(run.milliseconds, run.milliseconds) for run in runs)
            is_silent = any(ms > _LONGEST_SILENCE and not showed for ms, showed in runs)
            fault = "shows no progress" if is_silent else ""
            yield Row(title, start, usual, *larger, growth=growth, fault=fault)


def _lines(folder: Path, rng: Random) -> Iterator[tuple]:
    """A title, how much larger the second job is, and the line for each size."""
    yield "--help", 1, "--help"
    rolls, games = sized(10**7, 1000), sized(10**6, 1000)
    yield "dice", 10, f"dice --rolls {rolls}", f"dice --rolls {rolls * 10}"
    squares = ",".join(str(rng.randint(1, 5)) for _ in range(25))
    solve = f"solve pontoon --squares {squares}"
    yield "solve pontoon", 50 / 21, solve, f"{solve} --limit 50"
    solve = f"solve shut-the-box --roll {rng.randint(4, 10)} --after"
    yield "solve shut-the-box, with 3 to come", 10, f"{solve} 3", f"{solve} 30"
    solve = f"solve shut-the-box --boxes 12 --one-die high-shut --roll {rng.randint(4, 10)} --after"
    yield "the same, on 12 boxes with 9", 11, f"{solve} 9", f"{solve} 99"
    simulate = f"simulate --seed {SEED} --games"
    yield "simulate", 10, f"{simulate} {games}", f"{simulate} {games * 10}"
    few, many = (",".join(["perfect"] * seats) for seats in (4, 40))
    simulate += f" {games // 20} --players"
    yield "simulate 4 Perfect players", 10, f"{simulate} {few}", f"{simulate} {many}"
    for title, choice in ("rate", rng.choice(_CHOICES)), ("rate, by chance", _BY_CHANCE):
        rate = f"rate {_write_strategy(folder / 'mine.py', choice)}:choose"
        yield title, 8, rate, f"{rate} --boxes 12"
    few, many = (_write_entries(folder / f"class-{size}", size, rng) for size in (3, 30))
    yield "tournament of 3", 10, f"tournament {few}", f"tournament {many}"

    small, large = (_database(folder / f"db-{size}", size) for size in sized((100, 1000), (1, 2)))
    copies = (f"copy {folder}/copy-{number}.sqlite3 --from" for number in count())
    yield "copy 100 tables", 10, f"{next(copies)} {small}", f"{next(copies)} {large}"
    yield "prune", 1, "prune"


def _write_strategy(file: Path, choice: str) -> Path:
    file.write_text(f"import random\ndef choose(open, roll, options):\n    return {choice}\n")
    return file


def _write_entries(folder: Path, entries: int, rng: Random) -> Path:
    folder.mkdir()
    for number in range(entries):
        _write_strategy(folder / f"pupil{number}.py", rng.choice(_CHOICES))
    return folder


def _database(folder: Path, tables: int) -> Path:
    stage = Stage(parlour_serve(folder))
    for number in range(tables):
        histories.open_table(stage, f"host {number}", "pontoon", SeatChoice(), SeatChoice())
    return folder / "data/parlour.sqlite3"


def _serve(folder: Path) -> float:
    before = _childrens_time()
    with parlour_serve(folder):
        pass
    return _childrens_time() - before


def _python(folder: Path, *arguments: str) -> Run:
    """Run with a terminal for standard error, because a progress bar is drawn nowhere else."""
    (ours, terminal), before, shown = pty.openpty(), _childrens_time(), b""
    with subprocess.Popen(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=environment(folder / "data"),
        stdout=subprocess.DEVNULL,
        stderr=terminal,
        process_group=0,
    ) as process:
        os.close(terminal)
        with suppress(OSError):  # which is how a terminal ends
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-process.pid, 0)
    assert process.returncode == 0, shown.decode()
    return Run(_childrens_time() - before, b"%" in shown)


def _childrens_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1000
