"""Settings for gunicorn. From an installed Parlour: `gunicorn -c python:app.gunicorn_conf`."""

import os
from threading import BoundedSemaphore

workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))

# Browsers open connections before they need them, up to six each, and gunicorn lets each silent one
# hold a thread for five seconds. So there are threads enough for a class, each made when needed.
worker_class = "gthread"
threads = 256

# Few of them answer at once: more would only take turns with the one that holds the write lock.
_answering = BoundedSemaphore(8)

# Longer than the gap between the polls of a hidden tab, so that devices keep their connections.
keepalive = 10

# Gunicorn would trust forwarded headers from loopback. Only PARLOUR_PROXIES decides that.
forwarded_allow_ips = ""

# Two gunicorns on one machine would otherwise share one control socket.
control_socket_disable = True


def pre_request(_worker: object, _request: object) -> None:
    """Wait for a turn to answer."""
    _answering.acquire()


def post_request(_worker: object, _request: object, _environ: object, _response: object) -> None:
    """Pass the turn on."""
    _answering.release()
