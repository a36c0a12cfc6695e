"""What a table's page follows it by: see `app.web.following`.

Most pages show every change. Someone busy at their own board in a race is not shown the others'
moves, so one press there does not redraw a whole class's screens.
"""

import zlib

import msgspec

from app.db.news import topic
from app.db.people import links_of
from app.tables.model.table import Table


def stamp_for(table: Table, person: str) -> str:
    """It has a time in it as well as a version, because a restored back-up reuses versions."""
    if _is_racing(table, person):
        shown = _outline(table), table.seats_of(person)
        return f"r{zlib.crc32(msgspec.json.encode(shown, order='deterministic'))}"
    return f"{table.version}-{table.changed_at:.6f}-{person in table.members:d}"


def topics_for(table: Table, person: str) -> list[str]:
    """The news that could change a person's stamp."""
    if _is_racing(table, person):
        return [topic("outline", table.code), topic("seats", table.code, person), links_of(person)]
    return [topic("table", table.code), links_of(person)]


def topics_of_change(before: Table, after: Table | None) -> list[str]:
    """The news of a save or, with no table `after`, of a deletion."""
    topics = [topic("table", before.code)]
    if not (before.round and before.round.boards):
        return topics
    if after is None or _outline(after) != _outline(before):
        return [*topics, topic("outline", before.code)]
    changed = {seat.person for seat in after.seats if seat != before.seat(seat.id)}
    return topics + [topic("seats", before.code, person) for person in changed]


def _is_racing(table: Table, person: str) -> bool:
    return bool(table.round and table.round.boards) and person in table.waiting_for


def _outline(table: Table) -> object:
    """All of a table but the moves in its game."""
    seats = [(seat.id, seat.person, seat.name, seat.has_stand_in) for seat in table.seats]
    return table.status, table.cleared, table.host, table.options, table.visitors, seats
