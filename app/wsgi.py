"""The app for a WSGI server. From an installed Parlour: `gunicorn app.wsgi:app`."""

import sys

from app.errors import CannotStart
from app.factory import create_app

try:
    app = create_app()
except CannotStart as problem:
    print(f"Parlour cannot start. {problem}", file=sys.stderr)
    # On this status gunicorn stops, where on any other it would start workers for ever.
    sys.exit(4)
