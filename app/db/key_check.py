"""Making sure that servers which share a database also share Flask's secret key.

A player is known only by the id in a signed cookie. With different keys, each server would reject
the others' cookies, and players would keep losing their seats. So the database keeps a fingerprint
of the key that it was first used with.
"""

import hmac
import logging

from sqlalchemy import delete, select

from app.common.errors import CannotStart
from app.db.database import Database, insert_if_new
from app.db.schema import facts

_log = logging.getLogger(__name__)

_SHORTEST_KEY = 16
_FACT = "key_fingerprint"
_STORED_FINGERPRINT = select(facts.c.value).where(facts.c.name == _FACT)


def check_at_start(database: Database, key: str) -> None:
    """Record the key if the database has none. Raise `CannotStart` if it must not be used."""
    _refuse_a_new_short_key(database, key)
    with database.writing() as connection:
        insert_if_new(connection, facts, {"name": _FACT, "value": _fingerprint(key)})
    if matches(database, key):
        return
    if not database.is_sqlite:
        raise CannotStart(
            "This database is used with a different secret key. Give every host the same "
            "PARLOUR_SECRET_KEY, or run `parlour rekey` to change the key on purpose."
        )
    # Only one machine uses a SQLite file, so its key was lost or changed. Let the family play on.
    _log.warning("The secret key has changed, so browsers no longer hold their old seats.")
    replace(database, key)


def matches(database: Database, key: str) -> bool:
    """Whether this is the key that the database has a fingerprint of."""
    return [row.value for row in database.read(_STORED_FINGERPRINT, {})] == [_fingerprint(key)]


def replace(database: Database, key: str) -> None:
    """Make this the key that the database expects, as `parlour rekey` does."""
    _refuse_a_new_short_key(database, key)
    with database.writing() as connection:
        connection.execute(delete(facts).where(facts.c.name == _FACT))
        insert_if_new(connection, facts, {"name": _FACT, "value": _fingerprint(key)})


def _refuse_a_new_short_key(database: Database, key: str) -> None:
    if len(key) >= _SHORTEST_KEY:
        return
    problem = (
        f"The secret key has fewer than {_SHORTEST_KEY} characters, so it can be guessed. "
        "Make a PARLOUR_SECRET_KEY with: python3 -c 'import secrets; print(secrets.token_hex(32))'"
    )
    if not matches(database, key):
        raise CannotStart(problem)
    # Refusing the key that is in use would cost every browser its seats.
    _log.warning("%s (With a new key, browsers lose their seats.)", problem)


def _fingerprint(key: str) -> str:
    return hmac.digest(key.encode(), b"parlour key", "sha256").hex()
