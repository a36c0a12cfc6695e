"""Parlour on a disk that takes 200 ms over every commit, for either checkout's gunicorn."""

from typing import Any

from gevent.monkey import get_original
from sqlalchemy import Connection, Engine, event

from app.wsgi import app

__all__ = ["app"]


@event.listens_for(Engine, "commit")
def _wait_for_the_disk(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        get_original("time", "sleep")(0.2)  # which, like a real disk, stops the whole thread


@event.listens_for(Engine, "before_cursor_execute")
def _wait_at_a_statement(connection: Connection, cursor: Any, sql: str, *_: object) -> None:
    """PostgreSQL is sent its COMMIT as a statement, and so is an older checkout's SQLite."""
    if sql == "COMMIT" and connection.dialect.name == "sqlite":
        _wait_for_the_disk(connection)
    elif sql == "COMMIT":
        cursor.execute("SELECT pg_sleep(0.2)")
