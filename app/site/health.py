"""The health check, for a load balancer or a monitor."""

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from app.common.errors import Unavailable
from app.db import key_check
from app.web.context import database

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    """200 if the database can be read and has this server's secret key, otherwise 503."""
    plain_text = {"Content-Type": "text/plain; charset=utf-8"}
    try:
        if key_check.matches(database(), str(current_app.secret_key)):
            # This must come second. If PostgreSQL has restarted, our connections are dead, and the
            # read above replaces them where `check` would only fail.
            database().check()
            return "ok\n", plain_text
        problem = "the database has a different secret key"
    except Unavailable as failure:
        current_app.logger.error("The database is unavailable: %s", failure)
        problem = "the database is unavailable"
    return f"{problem}\n", 503, plain_text | {"Retry-After": "2"}
