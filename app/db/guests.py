"""Whether anyone has lately played here from a device that is not their host's."""

from sqlalchemy import func, select

from app.db.database import Database
from app.db.schema import desks, members, tables


def had_guests(database: Database, since: float) -> bool:
    """Whether a table of several browsers, or a pupil's desk, has been used since a time."""
    shared = (
        select(members.c.code)
        .join(tables)
        .where(tables.c.changed_at >= since)
        .group_by(members.c.code)
        .having(func.count() > 1)
    )
    at_desks = select(desks.c.code).where(desks.c.changed_at >= since)
    return any(database.read(query.limit(1), {}) for query in (shared, at_desks))
