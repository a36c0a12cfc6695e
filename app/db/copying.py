"""Copying a whole database into an empty one, of either kind."""

from collections import Counter
from collections.abc import Callable

from sqlalchemy import Connection, Table, func, insert, inspect, select

from app.common.errors import Unavailable
from app.common.progress import Progress, unwatched
from app.db import revisions
from app.db.database import Database
from app.db.schema import metadata, news

_BATCH = 200  # rows in memory at once


def copy(source: Database, target: Database, progress: Progress = unwatched) -> Counter[str]:
    """Copy `source` as it is at one moment, wholly or not at all. Return each table's row count.

    Neither database is upgraded: the copy gets the schema that the source has. So a back-up made
    just before an upgrade can still be opened by the older release.
    """
    with source.snapshot() as old:
        revision = revisions.current(old)
        if revision is None:
            raise Unavailable("Parlour has never used the first, so it has nothing to copy.")
        with target.backend.creating(), target.exclusive() as new:
            if inspect(new).get_table_names():
                raise Unavailable("the second is not empty.")
            target.backend.make_private()
            revisions.upgrade(new, revision)
            # An older schema lacks some of today's tables and columns.
            tables = [t for t in metadata.sorted_tables if inspect(new).has_table(t.name)]
            tables = [t for t in tables if t is not news]
            rows = sum(
                old.execute(select(func.count()).select_from(t)).scalar_one() for t in tables
            )
            with progress("Copying", rows) as advance:
                return Counter({t.name: _copy_rows(t, old, new, advance) for t in tables})


def _copy_rows(
    table: Table, old: Connection, new: Connection, advance: Callable[[int], None]
) -> int:
    columns = (table.c[column["name"]] for column in inspect(new).get_columns(table.name))
    copied = 0
    with old.execute(select(*columns).execution_options(yield_per=_BATCH)) as rows:
        for batch in rows.partitions():
            new.execute(insert(table), [row._asdict() for row in batch])
            copied += len(batch)
            advance(len(batch))
    return copied
