"""Making sure that hosts which share a database share a secret key.

With different keys, each host would reject the others' cookies and players would keep losing
their seats. So the database keeps a fingerprint of the key that it was first used with.
"""

import hmac
import logging

from sqlalchemy import delete, select

from app.errors import CannotStart
from app.store.database import Database, insert_if_new
from app.store.schema import facts

_log = logging.getLogger(__name__)

_SHORTEST = 16
_NAME = "key_fingerprint"
_READ = select(facts.c.value).where(facts.c.name == _NAME)


def admit(database: Database, key: str) -> None:
    """Settle that a server may use this key with this database, or raise `CannotStart`."""
    _require_long(database, key)
    with database.writing() as connection:
        insert_if_new(connection, facts, {"name": _NAME, "value": _fingerprint(key)})
    if matches(database, key):
        return
    if not database.is_sqlite:
        raise CannotStart(
            "This database is used with a different secret key. Give every host the same "
            "PARLOUR_SECRET_KEY, or run `parlour rekey` to change the key on purpose."
        )
    # A SQLite file has only the one host, so there is nobody to disagree with.
    _log.warning("The secret key has changed, so browsers no longer hold their old seats.")
    replace(database, key)


def matches(database: Database, key: str) -> bool:
    """Whether this is the database's key."""
    return [row.value for row in database.read(_READ, {})] == [_fingerprint(key)]


def replace(database: Database, key: str) -> None:
    """Make this the database's key."""
    _require_long(database, key)
    with database.writing() as connection:
        connection.execute(delete(facts).where(facts.c.name == _NAME))
        insert_if_new(connection, facts, {"name": _NAME, "value": _fingerprint(key)})


def _require_long(database: Database, key: str) -> None:
    if len(key) >= _SHORTEST:
        return
    problem = (
        f"The secret key has fewer than {_SHORTEST} characters, so it can be guessed. "
        "Make a PARLOUR_SECRET_KEY with: python3 -c 'import secrets; print(secrets.token_hex(32))'"
    )
    if not matches(database, key):
        raise CannotStart(problem)
    # Refusing the key that is in use would cost every browser its seats.
    _log.warning("%s (With a new key, browsers lose their seats.)", problem)


def _fingerprint(key: str) -> str:
    return hmac.digest(key.encode(), b"parlour key", "sha256").hex()
