"""The tags that a page polls with, to ask whether its table has changed.

Both have an exact time in them, which only someone who has seen the table can know. So polling is
no way to find out which codes exist.
"""

import zlib

import msgspec

from app.tables.model.table import Table


def stamp_of(version: int, changed_at: float) -> str:
    """A tag that changes whenever the table does."""
    return f"{version}-{changed_at:.6f}"


def milestone_of(table: Table) -> str:
    """A tag that other people's moves do not change, for a pupil busy at their own board.

    It changes when a round begins or ends, or when anything happens to the seats or the options.
    """
    seats = [(seat.id, seat.person, seat.name, seat.has_stand_in) for seat in table.seats]
    outline = table.status, table.host, table.options, table.visitors, seats
    checksum = zlib.crc32(msgspec.json.encode(outline, order="deterministic"))
    return f"m{checksum}-{table.cleared.time:.6f}"
