"""Settings for gunicorn. From an installed Parlour: `gunicorn -c python:app.gunicorn_conf`."""

import os
import socket
import sys
from typing import Any

workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))

# Browsers open connections before they need them, up to six each, and gunicorn lets each silent one
# hold a thread for five seconds. Linux can keep those back. Elsewhere it takes threads enough for a
# class, which is slower under load: they all take turns with the one that holds the write lock.
worker_class = "gthread"
threads = 8 if sys.platform == "linux" else 256

# Longer than the gap between the polls of a hidden tab, so that devices keep their connections.
keepalive = 10

# Gunicorn would trust forwarded headers from loopback. Only PARLOUR_PROXIES decides that.
forwarded_allow_ips = ""

# Two gunicorns on one machine would otherwise share one control socket.
control_socket_disable = True

_LONGEST_SILENCE = 600  # seconds: browsers give up an unused connection sooner


def post_fork(_server: object, worker: Any) -> None:
    """Have Linux hand a connection over only once it has something to say."""
    for listener in worker.sockets:
        if sys.platform == "linux" and listener.family != socket.AF_UNIX:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, _LONGEST_SILENCE)
