"""Correcting and removing a name: on the shelf, and at the person's tables."""

from contextlib import suppress
from functools import partial

from app.common.errors import NoSuchTable, Unreadable
from app.common.names import look
from app.shelf.store import Shelves
from app.tables.model import seats
from app.tables.model.table import Press, Table
from app.tables.service import Sender, Service


def correct(tables: Service, person: str, old: str, new: str, picture: str) -> None:
    """Change a regular's name and picture."""
    Shelves(tables.store.database).change(
        person, lambda shelf: shelf.with_picture(old, picture).renamed(old, new), tables.clock()
    )
    if new != old:
        _rename_at_tables(tables, person, old, new)


def remove(tables: Service, person: str, name: str) -> None:
    """Forget a regular and their figures. Their games stay, without the name."""
    Shelves(tables.store.database).change(person, lambda shelf: shelf.without(name), tables.clock())
    _rename_at_tables(tables, person, name, None)


def _rename_at_tables(tables: Service, person: str, old: str, new: str | None) -> None:
    """Or the next game at one of them would put the old name back."""
    for code in tables.store.codes_of(person):
        with suppress(NoSuchTable, Unreadable):  # it has just been deleted, or is of no use
            tables.change(code, Sender(person), partial(_rename, old=old, new=new))
    tables.store.database.erase_deleted()


def _rename(table: Table, press: Press, old: str, new: str | None) -> Table:
    for seat in table.seats + table.former_seats:
        if seat.person == press.person and seat.name and look(seat.name) == look(old):
            table = seats.with_name(table, seat, new)
    return table
