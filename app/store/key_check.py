"""Making sure that hosts which share a database share a secret key.

With different keys, each host would reject the others' cookies and players would keep losing
their seats. So the database keeps a fingerprint of the key that it was first used with.
"""

import hmac

from sqlalchemy import delete, insert, select
from sqlalchemy.dialects import postgresql, sqlite

from app.store.database import Database
from app.store.schema import facts

_NAME = "key_fingerprint"


def claim(database: Database, key: str) -> None:
    """Record this key, unless the database already has one."""
    statement = (sqlite.insert if database.is_sqlite else postgresql.insert)(facts)
    with database.writing() as connection:
        connection.execute(statement.on_conflict_do_nothing(), _row(key))


def matches(database: Database, key: str) -> bool:
    """Whether this is the database's key."""
    rows = database.read(select(facts.c.value).where(facts.c.name == _NAME), {})
    return [row.value for row in rows] == [_row(key)["value"]]


def replace(database: Database, key: str) -> None:
    """Make this the database's key."""
    with database.writing() as connection:
        connection.execute(delete(facts).where(facts.c.name == _NAME))
        connection.execute(insert(facts), _row(key))


def _row(key: str) -> dict[str, str]:
    return {"name": _NAME, "value": hmac.digest(key.encode(), b"parlour key", "sha256").hex()}
