"""Loading, saving and deleting classes and their lessons. `desks.py` has what pupils do in them."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from app.classes.model import desk as at_desk
from app.classes.model.activity import Activity
from app.classes.model.classroom import Classroom, Lesson, Pupil
from app.classes.model.corrections import Amendment
from app.classes.store import desks as desk_rows
from app.classes.store import topics
from app.common.errors import NoSuchClass, Overtaken
from app.db.columns import as_ascii_json
from app.db.database import Database, insert_if_new
from app.db.schema import classes, desks, lessons, name_requests, teachers
from app.tables.store.records import FORMAT

_THIS_CLASS = classes.c.code == bindparam("classroom")
_PRESSED_AT = (
    select(func.max(desks.c.changed_at))
    .where(desks.c.code == lessons.c.code, desks.c.lesson == lessons.c.number)
    .scalar_subquery()
    .label("pressed_at")
)
_LESSON = (*(column for column in lessons.c if column.name != "code"), _PRESSED_AT)
_WITH_LATEST_LESSON = select(classes, *_LESSON).outerjoin(
    lessons, and_(lessons.c.code == classes.c.code, lessons.c.number == classes.c.lesson_number)
)
_LOAD = _WITH_LATEST_LESSON.where(_THIS_CLASS)
_TAUGHT = select(teachers.c.code).where(teachers.c.person == bindparam("person"))
_TAUGHT_BY = _WITH_LATEST_LESSON.where(classes.c.code.in_(_TAUGHT)).order_by(
    classes.c.changed_at.desc()
)
_LESSONS = (
    select(*_LESSON).where(lessons.c.code == bindparam("classroom")).order_by(lessons.c.number)
)


class _ClassState(Struct):
    """The `state` column of a class."""

    format: int
    key: str
    teachers: frozenset[str]
    name: str | None
    pupils: tuple[Pupil, ...]
    pupils_added: int


class Classes:
    """The classes in one database."""

    def __init__(self, database: Database, activities: Iterable[Activity] = ()) -> None:
        self._database = database
        self.activities = {activity.name: activity for activity in activities}

    def load(self, code: str) -> Classroom:
        """A class with its latest lesson."""
        rows = self._database.read(_LOAD, {"classroom": code})
        if not rows:
            raise NoSuchClass
        return self._read(rows[0])

    def taught_by(self, person: str) -> list[Classroom]:
        """A person's classes, the last changed first."""
        return [self._read(row) for row in self._database.read(_TAUGHT_BY, {"person": person})]

    def is_teacher(self, person: str) -> bool:
        """Whether a person has any class."""
        return bool(self._database.read(_TAUGHT, {"person": person}))

    def lessons_of(self, code: str) -> list[Lesson]:
        """All of a class's lessons, oldest first."""
        return [self._lesson(row) for row in self._database.read(_LESSONS, {"classroom": code})]

    def add(self, classroom: Classroom) -> None:
        """Keep a new class, unless there is one with its code."""
        with self._database.writing() as connection:
            if insert_if_new(connection, classes, {"code": classroom.code, **_row(classroom)}):
                _write_teachers(connection, classroom)

    def save(self, before: Classroom, after: Classroom, amendment: Amendment | None = None) -> None:
        """Save a change whole, with any at desks. If it is out of date, raise `Overtaken`."""
        unchanged = (classes.c.code == before.code) & (classes.c.version == before.version)
        with self._database.writing([topics.of_class(after.code)]) as connection:
            if not connection.execute(update(classes).where(unchanged), _row(after)).rowcount:
                raise Overtaken
            _write_teachers(connection, after)
            _write_lesson(connection, before, after)
            desk_rows.amend(connection, amendment or Amendment())
            # A pupil's games and requests go with their desks.
            kept = [pupil.id for pupil in after.pupils]
            connection.execute(
                delete(desks).where(desks.c.code == after.code, desks.c.pupil.not_in(kept))
            )
        if _names_in(before) - _names_in(after):
            self._database.erase_deleted()

    def delete(self, code: str) -> None:
        """Delete a class, with its lessons and all that its pupils did."""
        with self._database.writing([topics.of_class(code)]) as connection:
            connection.execute(delete(classes).where(_THIS_CLASS), {"classroom": code})
        self._database.erase_deleted()

    def _read(self, row: Any) -> Classroom:
        state = msgspec.json.decode(row.state, type=_ClassState)
        return Classroom(
            code=row.code,
            key=state.key,
            teachers=state.teachers,
            name=state.name,
            pupils=state.pupils,
            pupils_added=state.pupils_added,
            lesson=None if row.number is None else self._lesson(row),
            version=row.version,
            changed_at=row.changed_at,
        )

    def _lesson(self, row: Any) -> Lesson:
        activity = self.activities[row.activity]
        rules = activity.kind.rules(**json.loads(row.rules))
        pressed_at = row.pressed_at or row.began_at
        return Lesson(row.number, activity, rules, row.began_at, pressed_at, row.ended_at, row.zone)


def _names_in(classroom: Classroom) -> set[str]:
    return {pupil.name for pupil in classroom.pupils}


def _row(classroom: Classroom) -> dict[str, Any]:
    state = _ClassState(
        format=FORMAT,
        key=classroom.key,
        teachers=classroom.teachers,
        name=classroom.name,
        pupils=classroom.pupils,
        pupils_added=classroom.pupils_added,
    )
    return {
        "version": classroom.version,
        "changed_at": classroom.changed_at,
        "lesson_number": classroom.lesson.number if classroom.lesson else None,
        "state": as_ascii_json(state),
    }


def _write_teachers(connection: Connection, classroom: Classroom) -> None:
    connection.execute(delete(teachers).where(teachers.c.code == classroom.code))
    rows = [{"person": person, "code": classroom.code} for person in classroom.teachers]
    connection.execute(insert(teachers), rows)


def _write_lesson(connection: Connection, before: Classroom, after: Classroom) -> None:
    """Write the latest lesson, with a desk for each pupil, so that joining inserts nothing."""
    if (lesson := after.lesson) is None:
        return
    row = {
        "code": after.code,
        "number": lesson.number,
        "activity": lesson.activity.name,
        "rules": json.dumps(vars(lesson.rules)),
        "began_at": lesson.began_at,
        "zone": lesson.zone,
    }
    is_new = insert_if_new(connection, lessons, row)
    if lesson.ended_at is not None:
        this_lesson = (lessons.c.code == after.code) & (lessons.c.number == lesson.number)
        connection.execute(update(lessons).where(this_lesson).values(ended_at=lesson.ended_at))
    if is_new or lesson.ended_at is not None:
        connection.execute(delete(name_requests).where(name_requests.c.code == after.code))
    for pupil in after.pupils:
        if is_new or pupil.id >= before.pupils_added:
            desk_rows.add(connection, at_desk.empty(after.code, lesson, pupil))
