"""Deleting what nobody has used for a long time, and counting beforehand what would go."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, and_, bindparam, delete, exists, func, inspect, select

from app.common.progress import Progress, unwatched
from app.db.database import Database
from app.db.schema import (
    classes,
    deleted,
    desks,
    devices,
    games,
    links,
    members,
    progress,
    shelves,
    tables,
    teachers,
)

_BATCH = 500  # rows in one transaction, so that no player waits long for the lock

_SINCE = bindparam("since", type_=tables.c.changed_at.type)
_IDLE_TABLE = tables.c.changed_at < _SINCE
_IDLE_CLASS = and_(
    classes.c.changed_at < _SINCE,
    ~exists().where(desks.c.code == classes.c.code, desks.c.changed_at >= _SINCE),
)
_LATER_PROGRESS = progress.alias("later")
_LATER_SHELF = shelves.alias("later_shelf")


class Pruned(NamedTuple):
    """How many went, or would go."""

    tables: int
    games: int
    classes: int


def count(database: Database, since: float, with_classes: bool) -> Pruned:
    """What `prune` would delete. This only reads, so the database may be of any format."""
    with database.snapshot() as connection:

        def how_many(rows: Select[str]) -> int:
            query = select(func.count()).select_from(rows.subquery())
            return connection.execute(query, {"since": since}).scalar_one()

        present = inspect(connection).get_table_names()
        if tables.name not in present:
            return Pruned(0, 0, 0)
        has_classes = with_classes and classes.name in present
        return Pruned(
            how_many(select(tables.c.code).where(_IDLE_TABLE)),
            how_many(select(games.c.code).join(tables).where(_IDLE_TABLE)),
            how_many(select(classes.c.code).where(_IDLE_CLASS)) if has_classes else 0,
        )


def prune(
    database: Database, since: float, with_classes: bool, watching: Progress = unwatched
) -> Pruned:
    """Delete the tables that are unused since a time, and forget the people who have gone too."""
    table_count, game_count = _prune_tables(database, since, watching)
    class_count = _prune_classes(database, since, watching) if with_classes else 0
    _prune_people(database, since, watching)
    database.erase_deleted()
    return Pruned(table_count, game_count, class_count)


# Each batch is written alone, so that nothing can be used between being found idle and going.


def _prune_tables(database: Database, since: float, watching: Progress) -> tuple[int, int]:
    idle = select(tables.c.code).where(_IDLE_TABLE)
    table_count = game_count = 0
    for batch in _watched(_batches(database, idle, since), "Deleting tables", watching):
        with database.writing(alone=True) as connection:
            still_idle = tables.c.code.in_(batch) & _IDLE_TABLE
            its_games = select(func.count()).select_from(games.join(tables)).where(still_idle)
            game_count += connection.execute(its_games, {"since": since}).scalar_one()
            gone = connection.execute(delete(tables).where(still_idle), {"since": since})
            table_count += gone.rowcount
    with database.writing() as connection:
        connection.execute(delete(deleted).where(deleted.c.deleted_at < since))
    return table_count, game_count


def _prune_classes(database: Database, since: float, watching: Progress) -> int:
    class_count = 0
    # One at a time, because a class can hold a year's games.
    idle = _batches(database, select(classes.c.code).where(_IDLE_CLASS), since, size=1)
    for (code,) in _watched(idle, "Deleting classes", watching):
        with database.writing(alone=True) as connection:
            still_idle = delete(classes).where(classes.c.code == code, _IDLE_CLASS)
            class_count += connection.execute(still_idle, {"since": since}).rowcount
    return class_count


def _prune_people(database: Database, since: float, watching: Progress) -> None:
    for owner in progress.c.browser, shelves.c.person, devices.c.person:
        gone = _has_gone(owner)
        batches = _batches(database, select(owner).where(gone).distinct(), since)
        for batch in _watched(batches, "Forgetting people", watching):
            with database.writing(alone=True) as connection:
                theirs = delete(owner.table).where(owner.in_(batch), gone)
                connection.execute(theirs, {"since": since})
    with database.writing() as connection:
        connection.execute(delete(links).where(links.c.made_at < since))


def _has_gone(person: ColumnElement[str]) -> ColumnElement[bool]:
    """Whether a person has no table or class left, and has done nothing else lately."""
    linked = devices.alias("linked")
    at_desks = select(desks.c.device).where(
        desks.c.device.is_not(None), desks.c.changed_at >= _SINCE
    )
    signs_of_life = (
        exists().where(members.c.browser == person),
        exists().where(teachers.c.person == person),
        exists().where(_LATER_PROGRESS.c.browser == person, _LATER_PROGRESS.c.changed_at >= _SINCE),
        exists().where(_LATER_SHELF.c.person == person, _LATER_SHELF.c.changed_at >= _SINCE),
        exists().where(
            linked.c.person == person,
            (linked.c.linked_at >= _SINCE) | linked.c.device.in_(at_desks),
        ),
        person.in_(select(links.c.person).where(links.c.made_at >= _SINCE)),
        person.in_(at_desks),
    )
    return and_(*(~sign for sign in signs_of_life))


def _batches(
    database: Database, keys: Select[str], since: float, size: int | None = None
) -> list[list[str]]:
    found = [key for (key,) in database.read(keys, {"since": since})]
    size = size or _BATCH
    return [found[start : start + size] for start in range(0, len(found), size)]


def _watched(batches: list[list[str]], label: str, watching: Progress) -> Iterator[list[str]]:
    with watching(label, len(batches)) as advance:
        for batch in batches:
            yield batch
            advance(1)
