"""Linked devices, and the private links that link them.

A cookie holds a random id. Usually that id is the person. A linked device's id leads to a row here,
which names the person, and the id itself owns nothing. So deleting the row signs the device out,
even if it is lost and will never be seen again.

A link's key has a short code, for a device with no camera, and either opens it. The code has 50
bits and ten minutes to live, and wrong guesses are limited, so it is as hard to find as a table.
"""

import hashlib
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from app.coach.store import merge_progress
from app.common import codes
from app.common.errors import Overtaken
from app.db.database import Database, insert_if_new
from app.db.people import links_of
from app.db.schema import devices, links, members, teachers
from app.shelf.store import merge_shelves
from app.tables.model.kind import Kind
from app.tables.store.changes import Change, as_outsider
from app.tables.store.stamps import topics_of_change

LINK_LIFE = 10 * 60  # seconds

_COUNT = select(func.count()).select_from(devices).where(devices.c.person == bindparam("person"))
_LINK = select(links).where(links.c.key_hash.in_(bindparam("hashes", expanding=True)))


class PrivateLink(NamedTuple):
    """A private link, as it is stored."""

    person: str
    made_at: float
    used_by: str | None
    """The device that accepted it."""

    def is_usable(self, now: float) -> bool:
        """Whether it could still be accepted."""
        return self.used_by is None and now - self.made_at <= LINK_LIFE


class Merge(NamedTuple):
    """What accepting a link does: the person `old` becomes `new`."""

    old: str
    new: str
    kinds: Mapping[str, Kind]
    today: int
    """Decides whether a daily five that they finish between them counts for the streak."""
    codes: Set[str]
    """Of every table that knows of `old`. Any that cannot be read is not among `tables`."""
    tables: Sequence[Change]


class Devices:
    """The linked devices in one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, person: str) -> int:
        """How many devices are this person."""
        return max(1, int(self._database.read(_COUNT, {"person": person})[0][0]))

    def link(self, key: str) -> PrivateLink | None:
        """The link with this key or this code, if there is one."""
        rows = self._database.read(_LINK, {"hashes": _hashes(key)})
        return PrivateLink(rows[0].person, rows[0].made_at, rows[0].used_by) if rows else None

    def add_link(self, key: str, device: str, person: str, now: float) -> None:
        """Keep a new link. The device that made it is now listed, so it can be signed out too."""
        with self._database.writing() as connection:
            insert_if_new(
                connection, devices, {"device": device, "person": person, "linked_at": now}
            )
            connection.execute(
                insert(links).values(key_hash=_hash(code_of(key)), person=person, made_at=now)
            )

    def accept(self, key: str, device: str, merge: Merge, now: float) -> None:
        """Use up a link and merge two people, wholly or not at all. It may be `Overtaken`."""
        unused = update(links).where(
            links.c.key_hash.in_(_hashes(key)),
            links.c.person == merge.new,
            links.c.used_by.is_(None),
        )
        about = [each for c in merge.tables for each in topics_of_change(c.before, c.after)]
        about += [links_of(merge.old), links_of(merge.new)]
        with self._database.writing(about, alone=True) as connection:
            was_unused = connection.execute(unused.values(used_by=device)).rowcount
            if not (was_unused and _is_all_they_have(connection, merge)):
                raise Overtaken
            for change in merge.tables:
                change.write(connection)
            merge_progress(connection, merge.old, merge.new, merge.kinds, merge.today, now)
            merge_shelves(connection, merge.old, merge.new, now)
            # This device's own links are spent. They stay, to tell the other that it is linked.
            own_links = update(links).where(links.c.person == merge.old)
            connection.execute(own_links.values(person=merge.new, used_by=device))
            # Any devices that were already linked to this one come along.
            was_old = update(devices).where(devices.c.person == merge.old)
            connection.execute(was_old.values(person=merge.new))
            row = {"device": device, "person": merge.new, "linked_at": now}
            insert_if_new(connection, devices, row)

    def forget(self, device: str, person: str) -> None:
        """Unlink one device, and cancel any link that it may have left on show."""
        with self._database.writing([links_of(person)], alone=True) as connection:
            connection.execute(delete(devices).where(devices.c.device == device))
            _cancel_links(connection, person)

    def sign_out_others(self, device: str, person: str) -> None:
        """Unlink all of a person's devices but this one."""
        others = (devices.c.person == person) & (devices.c.device != device)
        with self._database.writing([links_of(person)], alone=True) as connection:
            connection.execute(delete(devices).where(others))
            _cancel_links(connection, person)


def code_of(key: str) -> str:
    """The short code that opens the same link as a key."""
    return codes.derive(_hash(f"code for {key}"))


def _is_all_they_have(connection: Connection, merge: Merge) -> bool:
    """Whether `old` has come by no table or class since the merge was worked out."""
    listed_as = merge.old, as_outsider(merge.old)
    listed = connection.scalars(select(members.c.code).where(members.c.browser.in_(listed_as)))
    is_teacher = select(teachers.c.code).where(teachers.c.person == merge.old)
    return set(listed) <= merge.codes and not connection.execute(is_teacher).all()


def _cancel_links(connection: Connection, person: str) -> None:
    connection.execute(delete(links).where(links.c.person == person))


def _hashes(key_or_code: str) -> list[str]:
    return [_hash(key_or_code), _hash(code_of(key_or_code))]


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
