"""Running each of a tournament's entries in a process of its own, and ending every one.

That keeps one entry's mistakes from the others. It is not a sandbox.
"""

import os
import re
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from app.cli.own_code.entries import Broken, Job, Verdict, from_json, to_json
from app.cli.own_code.strategy_faults import at_line
from app.common.text import count
from parlour.shut_the_box.rules import ShutTheBox

_MOST_AT_ONCE = 8
# Seconds. A process times itself once Python has started, so we step in only well after that.
_GRACE = 10


def judge_all(
    files: Sequence[Path], rules: ShutTheBox, seconds: int, advance: Callable[[int], None]
) -> dict[Path, Verdict]:
    """The verdict on each file, in the order given. `advance` is told as each one comes."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    waiting, verdicts = deque(files), {}
    running: dict[Path, _Process] = {}
    with TemporaryDirectory(prefix="parlour-", ignore_cleanup_errors=True) as folder:
        # Being told to stop is treated as Ctrl-C is, so that `finally` runs.
        on_term = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            while waiting or running:
                while waiting and len(running) < min(cores, _MOST_AT_ONCE):
                    file = waiting.popleft()
                    job = Job(str(file.resolve()), rules, seconds, mkdtemp(dir=folder))
                    running[file] = _Process(job)
                time.sleep(0.01)
                for file in [file for file, process in running.items() if process.is_done]:
                    verdicts[file] = running[file].verdict()
                    del running[file]
                    advance(1)
        finally:
            for process in running.values():
                process.end()
            signal.signal(signal.SIGTERM, on_term)
    return {file: verdicts[file] for file in files}


class _Process:
    """A new Python that runs `judging.py`. Nothing is forked, so every system behaves alike."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._deadline = time.monotonic() + job.seconds + _GRACE
        self._popen = subprocess.Popen(
            # Without -P, a pupil's random.py in this folder would be imported in place of Python's.
            [sys.executable, "-P", "-m", "app.cli.own_code.judging", to_json(job)],
            # It finds Parlour where we did, and its sets come in the same order on every run.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that any process which it starts can be ended with it
        )

    @property
    def is_done(self) -> bool:
        return self._popen.poll() is not None or time.monotonic() > self._deadline

    def end(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # they have all ended already
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.kill()
        self._popen.wait()

    def verdict(self) -> Verdict:
        """End the process, and read what it left."""
        is_stuck = self._popen.poll() is None
        self.end()
        job, last_words = self._job, ""
        with suppress(OSError, ValueError):
            verdict: Verdict = from_json(job.verdict.read_text(), Verdict)
            return verdict
        with suppress(OSError):
            last_words = job.last_words.read_text("ascii", "replace")
        if is_stuck or last_words.startswith("Timeout"):
            what = f"It was still running after {count(job.seconds, 'second')}. See --seconds."
        elif last_words:
            what = "It crashed Python."
        else:
            what = f"It ended its process, with status {self._popen.returncode}."
        # The innermost call comes first, and paths are written in ASCII.
        path = re.escape(job.file.encode("ascii", "backslashreplace").decode())
        line = re.search(rf'File "{path}", line (\d+)', last_words)
        return Broken(what, at_line(job.file, int(line[1])) if line else "")
