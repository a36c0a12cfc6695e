"""Gunicorn reads this file when it is started in a checkout."""

from app.gunicorn_conf import *  # noqa: F403
