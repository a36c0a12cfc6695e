"""Settings for gunicorn. From an installed Parlour: `gunicorn -c python:app.gunicorn_conf`."""

import gc
import logging
import os
import re
import socket
import sys
from contextlib import suppress
from typing import Any

workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))

# Build the app once, and fork the workers from it. Building it needs the database, and gunicorn
# exits if a worker cannot start, so a HUP or a crash during an outage would end the whole server.
preload_app = True

# A browser opens up to six connections before it needs them, and gunicorn lets each silent one hold
# a thread for five seconds. On Linux, `post_fork` prevents that. Elsewhere a worker needs enough
# threads for a whole class's connections, though so many make it slower under load.
worker_class = "gthread"
threads = 8 if sys.platform == "linux" else 256

# Seconds. A hidden tab polls every five, and should not need a new connection each time.
keepalive = 10

# Only PARLOUR_PROXIES decides whether a proxy's headers are believed. Left to itself, gunicorn
# takes the scheme and the path from the headers of anyone on loopback or on a unix socket.
secure_scheme_headers: dict[str, str] = {}
forwarder_headers = ""

# Used if the operator turns on the access log. The usual format has the query string and the
# referrer, and either can hold the key of a private link. Gunicorn decodes the path, so it is
# written with `r`, which escapes any line break in it.
access_log_format = '%(h)s %(t)s %(m)s %(U)r %(s)s %(B)s %(M)sms "%(a)s"'

# Two gunicorns on one machine would otherwise share one control socket.
control_socket_disable = True

_LONGEST_SILENCE = 600  # seconds: a browser closes an unused connection sooner than this

# Gunicorn's complaint about a request, up to where it would begin to quote it.
_COMPLAINT = re.compile(r"(Invalid request from|Error handling request)[^'\"/?]*")


def on_starting(server: Any) -> None:
    """Keep requests out of the error log. An address or a header can hold a key or a cookie."""
    server.log.error_log.addFilter(_drop_the_request)


def _drop_the_request(record: logging.LogRecord) -> bool:
    if complaint := _COMPLAINT.match(record.getMessage()):
        record.msg, record.args = complaint[0].rstrip(": "), ()
    return True


def pre_fork(_server: object, _worker: object) -> None:
    """Keep the garbage collector from going through the whole app, while players wait."""
    gc.freeze()


def post_fork(_server: object, worker: Any) -> None:
    """Ask Linux for two things that suit many short requests."""
    if sys.platform != "linux":
        return
    # Keep each new connection from gunicorn until a request arrives on it.
    for listener in worker.sockets:
        if listener.family != socket.AF_UNIX:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, _LONGEST_SILENCE)
    # Let a running thread go on when another wakes. Only one can run Python at a time, and on a
    # busy server, switching between them costs a poll as much as answering it does.
    with suppress(OSError):  # a sandbox may not allow it
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
