"""Settings for gunicorn. From an installed Parlour: `gunicorn -c python:app.gunicorn_conf`."""

import os

workers = int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4))

# Browsers open connections before they need them, and each silent one holds a thread for a while.
worker_class = "gthread"
threads = 64

# Longer than the gap between the polls of a hidden tab, so that devices keep their connections.
keepalive = 10

# Gunicorn would trust forwarded headers from loopback. Only PARLOUR_PROXIES decides that.
forwarded_allow_ips = ""

# Two gunicorns on one machine would otherwise share one control socket.
control_socket_disable = True
