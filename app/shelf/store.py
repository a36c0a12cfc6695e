"""A row for each person's shelf, which is kept up as their tables are saved and deleted."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

import msgspec
from sqlalchemy import Connection, bindparam, delete, select, update

from app.db.columns import as_ascii_json
from app.db.database import Database, insert_if_new
from app.db.schema import shelves, tables
from app.shelf.model import Shelf, feats_in, shelf_names
from app.tables.model.table import Table

_log = logging.getLogger(__name__)

_WHOSE = shelves.c.person == bindparam("whose")
_LOAD = select(shelves.c.state).where(_WHOSE)
# In one order, so that two tables that finish at once cannot each wait for the other.
_LOCK = (
    select(shelves)
    .where(shelves.c.person.in_(bindparam("people", expanding=True)))
    .order_by(shelves.c.person)
    .with_for_update()
)
_UPDATE = update(shelves).where(_WHOSE)
_DELETE = delete(shelves).where(_WHOSE)


class Shelves:
    """The shelves in one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, person: str) -> Shelf:
        """A person's shelf, which may be empty."""
        rows = self._database.read(_LOAD, {"whose": person})
        return _read(rows[0].state) if rows else Shelf()

    def change(self, person: str, change: Callable[[Shelf], Shelf], now: float) -> None:
        """Change a person's shelf. Of two changes at once, the second sees the first."""
        with self._database.writing() as connection, _held(connection, [person], now) as held:
            held[person] = change(held[person])


def follow_table(connection: Connection, before: Table, after: Table) -> None:
    """As a table is saved, note who has sat down, and a game that has ended or been undone."""
    had, has = _named_seats(before), _named_seats(after)
    was_over = before.status == "over" and before.games_begun == after.games_begun
    # A finished game that someone says was theirs is taken back, and counted again.
    is_handed_on = was_over and _seat_ids(before) != _seat_ids(after) != ()
    has_ended = after.status == "over" and (is_handed_on or not was_over)
    is_undone = is_handed_on or (after.status == "playing" and was_over)
    people = {person for person, _name, _help in has.keys() ^ had.keys()}
    if after.round and (has_ended or is_undone):
        people.update(filter(None, (after.seat(each).person for each in after.round.seat_ids)))
    if not people:
        return

    with _held(connection, people, after.changed_at) as held:
        for person, name in {seat[:2] for seat in had} - {seat[:2] for seat in has}:
            held[person] = held[person].without_seat(after.code, name)
        for person, name, help_ in (seat for seat in has if seat not in had):
            held[person] = held[person].with_seat(after, name, help_)
        if is_undone:
            for person in people:
                held[person] = held[person].without_game(after.code, after.games_begun)
        if has_ended:
            _count_game(held, after)


def forget_table(connection: Connection, table: Table, now: float) -> None:
    """As a table is deleted, take from its players' shelves the names that were only there."""
    people = {seat.person for seat in table.seats + table.former_seats if seat.person}
    with _held(connection, people | {table.host}, now) as held:
        for person, shelf in held.items():
            codes = {sitting.code for regular in shelf.regulars for sitting in regular.sittings}
            remaining = connection.scalars(select(tables.c.code).where(tables.c.code.in_(codes)))
            held[person] = shelf.without_table(table.code, set(remaining))


def merge_shelves(connection: Connection, old: str, new: str, now: float) -> None:
    """As the person `old` becomes `new`, put their shelves together."""
    with _held(connection, [old, new], now) as held:
        held[new], held[old] = held[new].merged(held[old]), Shelf()


def _named_seats(table: Table) -> dict[tuple[str, str, str], None]:
    """Each one's person, name and help. It is a dict to keep the seats' order."""
    return {(s.person, s.name, s.help): None for s in table.seats if s.person and s.name}


def _seat_ids(table: Table) -> tuple[int, ...]:
    return table.round.seat_ids if table.round else ()


def _count_game(held: dict[str, Shelf], table: Table) -> None:
    assert table.round
    for player, name in shelf_names(table).items():
        person = table.seat(table.round.seat_ids[player]).person
        if person and (feats := feats_in(table, player)):
            held[person] = held[person].with_game(table, name, feats)


@contextmanager
def _held(
    connection: Connection, people: Collection[str], now: float
) -> Iterator[dict[str, Shelf]]:
    """These people's shelves, locked. Whatever is then in the dict is written back."""
    states = _lock(connection, people, now)
    held = {person: _read(state) for person, state in states.items()}
    yield held
    changed = [
        {"whose": person, "state": state, "changed_at": now}
        for person, shelf in held.items()
        if shelf.regulars and (state := as_ascii_json(shelf)) != states[person]
    ]
    if changed:
        connection.execute(_UPDATE, changed)
    if empty := [{"whose": person} for person, shelf in held.items() if not shelf.regulars]:
        connection.execute(_DELETE, empty)


def _lock(connection: Connection, people: Collection[str], now: float) -> dict[str, str]:
    """Rows are made if need be, because one that is not there cannot be locked."""
    states = {row.person: row.state for row in connection.execute(_LOCK, {"people": list(people)})}
    for person in sorted(set(people) - states.keys()):
        blank = {"person": person, "state": "{}", "changed_at": now}
        if not insert_if_new(connection, shelves, blank):  # another request has just made it
            return _lock(connection, people, now)
        states[person] = "{}"
    return states


def _read(state: str) -> Shelf:
    try:
        return msgspec.json.decode(state, type=Shelf)
    except msgspec.DecodeError as damage:
        # It must not stop a game from being saved.
        _log.error("Starting a person's damaged shelf afresh: %s", damage)
        return Shelf()
