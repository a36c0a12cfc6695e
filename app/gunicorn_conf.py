"""Settings for gunicorn. From an installed Parlour: `gunicorn -c python:app.gunicorn_conf`."""

import os

from gunicorn.workers import gthread

workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))

# Few threads: under load, more of them only take turns with the one that holds the write lock.
worker_class = "gthread"
threads = 8

# Browsers open connections before they need them. Gunicorn lets each silent one hold a thread for
# five seconds before setting it aside, and has no setting for that, so a class could take them all.
gthread.DEFAULT_WORKER_DATA_TIMEOUT = 0.005

# Longer than the gap between the polls of a hidden tab, so that devices keep their connections.
keepalive = 10

# Gunicorn would trust forwarded headers from loopback. Only PARLOUR_PROXIES decides that.
forwarded_allow_ips = ""

# Two gunicorns on one machine would otherwise share one control socket.
control_socket_disable = True
