"""Lets a program choose where the solvers' slow work is done.

In a script the work is simply done. A web server uses `done_by` to make its requests take turns,
so that one long calculation does not hold up everybody's moves.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TypeVar

T = TypeVar("T")


class Runner(Protocol):
    """A function that does some work and returns its result."""

    def __call__(self, work: Callable[[], T], *, heavy: bool) -> T:
        """`heavy` says that the work may take a second or more."""


_runner: ContextVar[Runner | None] = ContextVar("runner", default=None)


def run(work: Callable[[], T], *, heavy: bool) -> T:
    """Do some work now or, inside `done_by`, when the runner allows.

    `work` should look in its cache first: another request may have done the same work meanwhile.
    """
    runner = _runner.get()
    return runner(work, heavy=heavy) if runner else work()


@contextmanager
def done_by(runner: Runner) -> Iterator[None]:
    """Within this block, and on this thread, hand all such work to `runner`."""
    token = _runner.set(runner)
    try:
        yield
    finally:
        _runner.reset(token)
