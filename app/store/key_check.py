"""Making sure that hosts which share a database share a secret key.

With different keys, each host would reject the others' cookies and players would keep losing
their seats. So the database keeps a fingerprint of the key that it was first used with.
"""

import hmac

from sqlalchemy import select, update

from app.store.database import Database, insert_if_new
from app.store.schema import facts

_NAME = "key_fingerprint"
_READ = select(facts.c.value).where(facts.c.name == _NAME)


def claim(database: Database, key: str) -> None:
    """Record this key, unless the database already has one."""
    with database.writing() as connection:
        insert_if_new(connection, facts, {"name": _NAME, "value": _fingerprint(key)})


def matches(database: Database, key: str) -> bool:
    """Whether this is the database's key."""
    return [row.value for row in database.read(_READ, {})] == [_fingerprint(key)]


def replace(database: Database, key: str) -> None:
    """Make this the database's key."""
    claim(database, key)
    with database.writing() as connection:
        connection.execute(update(facts).where(facts.c.name == _NAME), {"value": _fingerprint(key)})


def _fingerprint(key: str) -> str:
    return hmac.digest(key.encode(), b"parlour key", "sha256").hex()
