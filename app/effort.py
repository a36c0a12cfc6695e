"""Where solving and simulating are done, so that they never take the server from everyone else.

In a web request, light work is always done, on one thread. Heavy work is done on another, once
the request has waited for its turn, which then lasts until the request is answered. In a command
or a script there is nobody to wait for, and the work is just done.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import Context, ContextVar
from functools import cache
from threading import Lock, Semaphore
from typing import TypeVar

from app.errors import Busy
from parlour import effort

T = TypeVar("T")

PLACES = 4
"""One request at work, and the rest waiting. Each holds one of the worker's eight threads."""

_LONGEST_WAIT = 20  # seconds: within the time that a proxy or a person will give a page

_take_turn: ContextVar[Callable[[], None] | None] = ContextVar("take_turn", default=None)
# The C library keeps what a thread frees for that thread, so eight would each hold on to a peak.
_light_thread, _heavy_thread = ThreadPoolExecutor(1, "light"), ThreadPoolExecutor(1, "heavy")


def wait_for_turn() -> None:
    """Return once it is this request's turn, or raise `Busy` if the line is full."""
    if take_turn := _take_turn.get():
        take_turn()


def run(work: Callable[[], T], *, heavy: bool) -> T:
    """Do some work. It should look in its cache first: those in front may have filled it."""
    if _take_turn.get() is None:
        return work()
    if heavy:
        wait_for_turn()
    # An empty context is outside any request, so work within this work goes straight on.
    return (_heavy_thread if heavy else _light_thread).submit(Context().run, work).result()


class WaitingLine:
    """Where one worker's requests wait for their turns."""

    def __init__(self) -> None:
        self._places, self._turn = Semaphore(PLACES), Lock()

    @contextmanager
    def request(self) -> Iterator[None]:
        """Within this, the first heavy work joins the line. Leaving gives up the turn."""
        with ExitStack() as held:
            # Once the wait has succeeded, `cache` lets the request's later work straight through.
            token = _take_turn.set(cache(lambda: self._wait(held)))
            held.callback(_take_turn.reset, token)
            held.enter_context(effort.done_by(run))
            yield

    def _wait(self, held: ExitStack) -> None:
        if not self._places.acquire(blocking=False):
            raise Busy
        held.callback(self._places.release)
        if not self._turn.acquire(timeout=_LONGEST_WAIT):
            raise Busy
        held.callback(self._turn.release)
