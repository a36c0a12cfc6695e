"""Settings for gunicorn. From an installed Parlour: `gunicorn -c python:app.gunicorn_conf`."""

import os
import time
from threading import BoundedSemaphore, Condition, Lock, get_ident

workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))

# Browsers open connections before they need them, up to six each, and gunicorn lets each silent one
# hold a thread for five seconds. So there are threads enough for a class, each made when needed.
worker_class = "gthread"
threads = 256

# Longer than the gap between the polls of a hidden tab, so that devices keep their connections.
keepalive = 10

# Gunicorn would trust forwarded headers from loopback. Only PARLOUR_PROXIES decides that.
forwarded_allow_ips = ""

# Two gunicorns on one machine would otherwise share one control socket.
control_socket_disable = True


class _Turns:
    """Lets few of those threads answer at once.

    Python runs one at a time anyway, so more only slow the one that holds the write lock. A request
    that is taking long is waiting for something, and so stops counting against the quick ones.
    """

    _QUICK, _MOST, _LONG = 2, 8, 0.05

    def __init__(self) -> None:
        self._front, self._ended, self._places = Lock(), Condition(), BoundedSemaphore(self._MOST)
        self._began: dict[int, float] = {}

    def take(self) -> None:
        with self._front:
            self._places.acquire()
            with self._ended:
                while (wait := self._until_free()) > 0:
                    self._ended.wait(wait)
                self._began[get_ident()] = time.monotonic()

    def pass_on(self) -> None:
        with self._ended:
            del self._began[get_ident()]
            self._ended.notify()
        self._places.release()

    def _until_free(self) -> float:
        latest = [*self._began.values()][-self._QUICK :]
        return latest[0] + self._LONG - time.monotonic() if len(latest) == self._QUICK else 0


_turns = _Turns()


def pre_request(_worker: object, _request: object) -> None:
    """Wait for a turn to answer."""
    _turns.take()


def post_request(_worker: object, _request: object, _environ: object, _response: object) -> None:
    """Pass the turn on."""
    _turns.pass_on()
