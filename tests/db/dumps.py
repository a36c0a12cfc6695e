"""Databases as each release left them."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from app.db.database import Database
from app.db.schema import metadata
from tests.support.visitors import InProcess


def restore(name, revision, url):
    """Fill an empty database of either kind from a SQLite dump."""
    dump = Path(__file__).with_name(name).read_text("utf-8")
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file:
            file.executescript(dump)
        return
    rows = re.findall(r'^INSERT INTO "(?!alembic).*', dump, re.MULTILINE)
    parents_first = [table.name for table in metadata.sorted_tables]
    with closing(Database(url)) as database:
        database.migrate(revision)
        with database.writing() as connection:
            for row in sorted(rows, key=lambda row: parents_first.index(row.split('"')[1])):
                connection.exec_driver_sql(row)


def returning(app, browser):
    """A visitor whose cookie has this id."""
    visitor = InProcess(app)
    with visitor.client.session_transaction() as session:
        session["browser"] = browser
    return visitor
