"""Living on gevent, where all of a process's requests take turns on one real thread.

That is what makes it cheap to hold thousands of requests. The price is that whatever blocks or
computes for long stops all the others. Parlour's two servers patch Python for gevent as they start.
Anywhere else, as in a command or a test, threads are real and none of this is needed.
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from threading import Lock
from typing import TYPE_CHECKING, TypeVar, cast

if TYPE_CHECKING:
    from gevent.threadpool import ThreadPool

T = TypeVar("T")

# Seconds. While a real thread computes, a move waits this long after each of its dozens of calls
# to the system. Python's own choice is five times as long.
_SWITCH_INTERVAL = 0.001


def is_on() -> bool:
    """Whether this process has been patched for gevent."""
    monkey = sys.modules.get("gevent.monkey")
    return monkey is not None and bool(monkey.is_module_patched("threading"))


class RealThread:
    """One thread for work that blocks. It starts on first use, because gunicorn forks first."""

    def __init__(self) -> None:
        self._pool: ThreadPool | None = None
        self._one_at_a_time = Lock()

    def run(self, work: Callable[[], T]) -> T:
        """Call `work` there, and let other requests go on until it returns."""
        if not is_on():
            with self._one_at_a_time:
                return work()
        if self._pool is None:
            from gevent.threadpool import ThreadPool

            self._pool = ThreadPool(1)
            sys.setswitchinterval(_SWITCH_INTERVAL)
        # Gevent prints whatever is raised in its threads, so a failure is carried back as a value.
        outcome = cast("T | Exception", self._pool.spawn(_outcome_of, work).get())
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _outcome_of(work: Callable[[], T]) -> T | Exception:
    try:
        return work()
    except Exception as failure:
        return failure


def give_way() -> None:
    """Let any other requests that are ready go first."""
    if is_on():
        time.sleep(0)


def taking_turns(items: Iterable[T]) -> Iterator[T]:
    """For a long loop: the same items, with a chance for other requests after each."""
    for item in items:
        yield item
        give_way()


def time_limit(seconds: float, failure: Exception) -> AbstractContextManager[object]:
    """Raise `failure` in a block that is still waiting for something after that long."""
    if not is_on():
        return nullcontext()
    from gevent import Timeout

    return Timeout(seconds, failure)
