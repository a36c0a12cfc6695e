"""Which person a device is. `app.devices` makes and unmakes the rows that say so."""

from sqlalchemy import Connection, bindparam, select

from app.common.errors import Relinked
from app.db.database import Database
from app.db.news import topic
from app.db.schema import devices

_PERSON_OF = select(devices.c.person).where(devices.c.device == bindparam("device"))


def person_of(database: Database, device: str) -> str:
    """Who a device is. One that is not linked, or is signed out, is its own person."""
    rows = database.read(_PERSON_OF, {"device": device})
    return str(rows[0].person) if rows else device


def links_of(person: str) -> str:
    """The news that a person's devices, or their private links, have changed."""
    return topic("links", person)


def require_person(connection: Connection, device: str, person: str) -> None:
    """Raise `Relinked` if a device has been linked, or signed out, since it was this person."""
    if (connection.scalar(_PERSON_OF, {"device": device}) or device) != person:
        raise Relinked
