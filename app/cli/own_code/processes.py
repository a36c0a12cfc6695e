"""Running each of a tournament's entries in a process of its own, and ending every one.

That keeps one entry's mistakes from the others. It is not a sandbox.
"""

import multiprocessing
import os
import re
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from app.cli.own_code.entries import Broken, EntryVerdict, Job, from_json
from app.cli.own_code.strategy_faults import at_line
from app.common.text import count
from parlour.shut_the_box.rules import ShutTheBox

_MOST_AT_ONCE = 8
# Seconds. A process times itself once Python has started, so we step in only well after that.
_GRACE = 10

if sys.platform == "win32":
    _STARTER = multiprocessing.get_context("spawn")
else:
    # Python and NumPy take longer to start than an entry does to rate. So they are started once,
    # in a process which runs no entry, and each entry gets a copy of that.
    _STARTER = multiprocessing.get_context("forkserver")
    _STARTER.set_forkserver_preload([__name__, "app.cli.own_code.judging"])


def judge_all(
    files: Sequence[Path], rules: ShutTheBox, seconds: int, advance: Callable[[int], None]
) -> dict[Path, EntryVerdict]:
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
                wait([process.sentinel for process in running.values()], timeout=1)
                for file in [file for file, process in running.items() if process.is_done]:
                    verdicts[file] = running[file].verdict()
                    del running[file]
                    advance(1)
        finally:
            for process in running.values():
                process.end()
            signal.signal(signal.SIGTERM, on_term)
    return {file: verdicts[file] for file in files}


@contextmanager
def _entries_environment() -> Iterator[None]:
    """What a Python that is started within this block inherits."""
    ours = os.environ.copy()
    os.environ.update(
        PYTHONSAFEPATH="1",  # or a pupil's random.py in this folder would be imported for Python's
        PYTHONPATH=os.pathsep.join(sys.path),  # so that it finds Parlour where we did
        PYTHONHASHSEED="0",  # so that its sets come in the same order on every run
    )
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(ours)


def _judge(job: Job) -> None:
    from app.cli.own_code import judging  # here, as only an entry's process needs all that

    judging.do(job)


class _Process:
    """A process that has run nobody's code, and now judges one entry."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._process = _STARTER.Process(target=_judge, args=[job])
        with _entries_environment():
            self._process.start()
        self._deadline = time.monotonic() + job.seconds + _GRACE

    @property
    def sentinel(self) -> int:
        return self._process.sentinel

    @property
    def is_done(self) -> bool:
        return not self._process.is_alive() or time.monotonic() > self._deadline

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        if sys.platform != "win32" and self._process.pid:
            with suppress(ProcessLookupError, PermissionError):  # it started no others
                os.killpg(self._process.pid, signal.SIGKILL)

    def verdict(self) -> EntryVerdict:
        """End the process, and read what it left."""
        is_stuck = self._process.is_alive()
        self.end()
        job, last_words = self._job, ""
        with suppress(OSError, ValueError):
            return from_json(job.verdict.read_text())
        with suppress(OSError):
            last_words = job.last_words.read_text("ascii", "replace")
        if is_stuck or last_words.startswith("Timeout"):
            what = f"It was still running after {count(job.seconds, 'second')}. See --seconds."
        elif last_words:
            what = "It crashed Python."
        else:
            what = f"It ended its process, with status {self._process.exitcode}."
        # The innermost call comes first, and paths are written in ASCII.
        path = re.escape(job.file.encode("ascii", "backslashreplace").decode())
        line = re.search(rf'File "{path}", line (\d+)', last_words)
        return Broken(what, at_line(job.file, int(line[1])) if line else "")
