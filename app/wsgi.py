"""The app for a WSGI server, as in `gunicorn -c python:app.gunicorn_conf app.wsgi:app`."""

import sys

from app.common.errors import CannotStart
from app.factory import create_app
from app.warming import warm_up

try:
    app = create_app()
except CannotStart as problem:
    print(f"Parlour cannot start. {problem}", file=sys.stderr)
    # If this is a gunicorn worker, 4 means "the app cannot be loaded", and gunicorn stops.
    # After most other statuses it would start new workers for ever.
    sys.exit(4)

warm_up(app)  # before gunicorn forks, so that its workers share the work and the memory
