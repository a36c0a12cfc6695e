"""Keeps slow calculations, such as solving or simulating a game, from holding up everyone's moves.

A web request hands its calculations to `run`. Light ones are always done. For a heavy one, which
may take a second or more, the request first queues behind any other request that has heavy work.
It then keeps its turn until it has been answered. Outside a request, as in a command, there is
nobody to hold up, so the work is simply done.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import Context, ContextVar
from typing import TypeVar

from app.common.errors import Busy
from app.common.green import RealThread
from app.common.queueing import NoTurn, Queue
from parlour import effort

T = TypeVar("T")

PLACES = 4
"""How many heavy requests a worker takes on: one at work, and the rest waiting."""

# Seconds. The last in line may wait three times this, and nginx gives a page 60.
_PATIENCE = 15

# Two, so that a hint does not wait behind a simulation.
_light_thread, _heavy_thread = RealThread(), RealThread()

# During a request, the function that waits for that request's turn. Otherwise None.
_take_turn: ContextVar[Callable[[], None] | None] = ContextVar("take_turn", default=None)


def wait_for_turn() -> None:
    """Return once this request may do heavy work. Raise `Busy` if the line is full or stuck."""
    if take_turn := _take_turn.get():
        take_turn()


def run(work: Callable[[], T], *, heavy: bool) -> T:
    """Call `work`. It should look in its cache first, which an earlier request may have filled."""
    if _take_turn.get() is None:
        return work()
    if heavy:
        wait_for_turn()
    thread = _heavy_thread if heavy else _light_thread
    # In an empty context, any `run` inside `work` is outside a request, so it is done on the spot.
    # Otherwise it would wait for the very thread that it is running on.
    return thread.run(lambda: Context().run(work))


class WaitingLine:
    """Where the requests of one worker process wait to do heavy work."""

    def __init__(self) -> None:
        self._queue = Queue(places=1, patience=_PATIENCE, most_waiting=PLACES - 1)

    @contextmanager
    def request(self) -> Iterator[None]:
        """Wrap one web request. It joins the line only if it turns out to have heavy work."""
        has_turn = False

        def take_turn() -> None:
            nonlocal has_turn
            if has_turn:
                return
            try:
                until_answered.enter_context(self._queue.turn())
            except NoTurn:
                raise Busy from None
            has_turn = True

        with ExitStack() as until_answered, effort.done_by(run):
            token = _take_turn.set(take_turn)
            until_answered.callback(_take_turn.reset, token)
            yield
