"""Making a second device the same person, by way of a private link."""

from contextlib import suppress
from typing import NamedTuple

from app.classes.store.classes import Classes
from app.common.errors import BadLink, Illegal, NoSuchTable, Unreadable
from app.common.green import taking_turns
from app.common.retrying import retried
from app.devices.model import both_sit_at, merged
from app.devices.store import Devices, Merge
from app.tables.model.table import Table
from app.tables.store.changes import Change
from app.tables.store.tables import Store
from parlour.messages import _


class Offer(NamedTuple):
    """What would happen if a person accepted a link."""

    maker: str
    """The person who made the link."""
    clash: Table | None
    """A table where both have a seat, which stops them from being linked."""
    has_class: bool
    """Whether this person teaches one. They are refused, or the link's maker would get it too."""


def offer_of(store: Store, key: str, person: str, now: float) -> Offer | None:
    """Look at a link, and change nothing. None means that this person is already its maker."""
    link = Devices(store.database).link(key)
    if link and link.person == person:
        return None
    if link is None or not link.is_usable(now):
        raise BadLink(
            _("That link has been used, is more than ten minutes old, or is not a whole link.")
        )
    in_common = set(store.codes_of(person)) & set(store.codes_of(link.person))
    tables = _load_all(store, sorted(in_common))
    clash = next((t for t in tables if both_sit_at(t, person, link.person)), None)
    has_class = Classes(store.database).is_teacher(person)
    return Offer(link.person, clash, has_class)


@retried
def accept(store: Store, key: str, device: str, person: str, now: float, today: int) -> None:
    """Make a device the person who made a link, and bring along all that it had.

    `today` is the day by that device's calendar, as `date.toordinal` gives it.
    """
    offered = offer_of(store, key, person, now)
    if offered is None:  # as after the first half of a double tap
        return
    if offered.has_class:
        raise Illegal(_("This device has a class, so it cannot accept a private link."))
    codes = store.codes_of(person)
    tables = _load_all(store, codes)
    # These are the versions that will be replaced, so they are the ones to check.
    if any(both_sit_at(t, person, offered.maker) for t in tables):
        raise Illegal(_("Both devices have a seat at one table, so they cannot be linked."))
    changes = [Change.of(t, merged(t, person, offered.maker)) for t in taking_turns(tables)]
    merge = Merge(person, offered.maker, store.kinds, today, set(codes), changes)
    Devices(store.database).accept(key, device, merge, now)


def _load_all(store: Store, codes: list[str]) -> list[Table]:
    tables = []
    for code in taking_turns(codes):
        with suppress(NoSuchTable, Unreadable):  # it has just been deleted, or is of no use
            tables.append(store.load(code))
    return tables
