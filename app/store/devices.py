"""Linked devices, and the private links that link them.

A cookie holds a random id. Usually that id is the person. A linked device's id leads to a row here,
which names the person, and the id itself owns nothing. So deleting the row signs the device out,
even if it is lost and will never be seen again.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from app.store import progress
from app.store.changes import Change
from app.store.database import Database, insert_if_new
from app.store.schema import devices, links, members, teachers
from app.store.schema import progress as progress_table
from app.table.kind import Kind

_PERSON_OF = select(devices.c.person).where(devices.c.device == bindparam("device"))
_COUNT = select(func.count()).select_from(devices).where(devices.c.person == bindparam("person"))
_LINK = select(links).where(links.c.key_hash == bindparam("key_hash"))


class Link(NamedTuple):
    """A private link, as it is stored."""

    person: str
    made_at: float
    used_by: str | None
    """The device that accepted it."""


class Merge(NamedTuple):
    """What accepting a link does: the person `old` becomes `new`."""

    old: str
    new: str
    kinds: Mapping[str, Kind]
    today: int
    """Decides whether a daily five that they finish between them counts for the streak."""
    tables: Sequence[Change]


class _Overtaken(Exception):
    """Another request got there first. Raising this rolls the transaction back."""


class Devices:
    """The linked devices in one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def person_of(self, device: str) -> str:
        """Who a device is. One that is not linked, or is signed out, is its own person."""
        rows = self._database.read(_PERSON_OF, {"device": device})
        return str(rows[0].person) if rows else device

    def count(self, person: str) -> int:
        """How many devices are this person."""
        return max(1, int(self._database.read(_COUNT, {"person": person})[0][0]))

    def link(self, key: str) -> Link | None:
        """The link with this key, if there is one."""
        rows = self._database.read(_LINK, {"key_hash": _hash(key)})
        return Link(rows[0].person, rows[0].made_at, rows[0].used_by) if rows else None

    def add_link(self, key: str, device: str, person: str, now: float) -> None:
        """Keep a new link. The device that made it is now listed, so it can be signed out too."""
        with self._database.writing() as connection:
            insert_if_new(
                connection, devices, {"device": device, "person": person, "linked_at": now}
            )
            connection.execute(
                insert(links).values(key_hash=_hash(key), person=person, made_at=now)
            )

    def accept(self, key: str, device: str, merge: Merge, now: float) -> bool:
        """Use up a link and merge two people, wholly or not at all. False if a race was lost."""
        unused = update(links).where(links.c.key_hash == _hash(key), links.c.used_by.is_(None))
        try:
            with self._database.writing() as connection:
                if not connection.execute(unused.values(used_by=device)).rowcount:
                    raise _Overtaken
                if not all(change.write(connection) for change in merge.tables):
                    raise _Overtaken
                progress.merge(connection, merge.old, merge.new, merge.kinds, merge.today, now)
                _cancel_links(connection, merge.old)
                # Any devices that were already linked to this one come along.
                was_old = update(devices).where(devices.c.person == merge.old)
                connection.execute(was_old.values(person=merge.new))
                row = {"device": device, "person": merge.new, "linked_at": now}
                insert_if_new(connection, devices, row)
        except _Overtaken:
            return False
        return True

    def forget(self, device: str, person: str) -> None:
        """Unlink one device, and cancel any link that it may have left on show."""
        with self._database.writing() as connection:
            connection.execute(delete(devices).where(devices.c.device == device))
            _cancel_links(connection, person)

    def sign_out_others(self, device: str, person: str) -> None:
        """Unlink all of a person's devices but this one."""
        others = (devices.c.person == person) & (devices.c.device != device)
        with self._database.writing() as connection:
            connection.execute(delete(devices).where(others))
            _cancel_links(connection, person)

    def prune(self, older_than: float) -> None:
        """Delete old links, and the long-linked devices of people who have nothing left here."""
        owners = members.c.browser, progress_table.c.browser, teachers.c.person
        has_nothing = and_(*(devices.c.person.not_in(select(owner)) for owner in owners))
        with self._database.writing() as connection:
            connection.execute(delete(links).where(links.c.made_at < older_than))
            connection.execute(delete(devices).where(devices.c.linked_at < older_than, has_nothing))


def _cancel_links(connection: Connection, person: str) -> None:
    connection.execute(delete(links).where(links.c.person == person))


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
