"""Settings for gunicorn. From an installed Parlour: `gunicorn -c python:app.gunicorn_conf`."""

import sys

from gevent import monkey

# The worker would do this itself, but too late: the app is loaded before the workers are forked.
# Any other program that imports these settings is left as it is.
if "gunicorn" in sys.modules:
    monkey.patch_all()

import logging
import os
import re
from typing import Any

import gevent

from app.common.connections import allow_connections, most_held

workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))

# Build the app once, and fork the workers from it. Building it needs the database, and gunicorn
# exits if a worker cannot start, so a HUP or a crash during an outage would end the whole server.
preload_app = True

# Every open page has a request waiting for its next change. This worker holds those cheaply.
worker_class = "gevent"
worker_connections = allow_connections()

# Seconds. A player who is thinking should not need a new connection for their press.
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

# Gunicorn's complaint about a request, up to where it would begin to quote it.
_COMPLAINT = re.compile(r"(Invalid request from|Error handling request)[^'\"/?]*")

_being_answered: set[object] = set()


def on_starting(server: Any) -> None:
    """Keep requests out of the error log. An address or a header can hold a key or a cookie."""
    server.log.error_log.addFilter(_drop_the_request)


def _drop_the_request(record: logging.LogRecord) -> bool:
    if complaint := _COMPLAINT.match(record.getMessage()):
        record.msg, record.args = complaint[0].rstrip(": "), ()
    return True


def post_worker_init(worker: Any) -> None:
    """Let the app hold requests, unless the operator has chosen another kind of worker."""
    from flask import Flask

    from app.web.following import holding_of

    if worker.cfg.worker_class_str != "gevent":
        # Gevent's loop must go round once after the fork. If it first ran to wait for a commit,
        # it could miss the news that the commit was done.
        gevent.sleep(0.001)
    elif isinstance(worker.wsgi, Flask):
        holding = holding_of(worker.wsgi)
        holding.most = most_held(worker.cfg.worker_connections)
        gevent.spawn(_stop_promptly, worker, holding.stop)


def pre_request(_worker: object, request: object) -> None:
    """Note a request, for `_stop_promptly`."""
    _being_answered.add(request)


def post_request(_worker: object, request: object, _environ: object, _response: object) -> None:
    """It has been answered."""
    _being_answered.discard(request)


def _stop_promptly(worker: Any, answer_held_requests: Any) -> None:
    """Told to stop, the worker would wait for held requests, and for idle connections too."""
    while worker.alive:
        gevent.sleep(0.2)
    answer_held_requests()
    gevent.sleep(1)  # by when it has stopped taking new connections
    while _being_answered:
        gevent.sleep(0.05)
    sys.exit(0)
