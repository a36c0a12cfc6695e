"""What pupils do in lessons: their desks, their games, and their requests for a name in use.

A press reads and writes one pupil's desk and one game, so pupils never wait for each other's rows.
"""

from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from sqlalchemy import Connection, and_, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from app.classes.model.classroom import Classroom, DeskSummary, Lesson, NameRequest
from app.classes.model.corrections import Amendment, DeskGame, Place
from app.classes.model.desk import Desk, Stars
from app.classes.model.work import Work
from app.classes.store import topics
from app.common.errors import Overtaken
from app.db.columns import as_json
from app.db.database import Database, insert_if_new
from app.db.schema import classes, desk_games, desks, name_requests
from app.tables.model.kind import Kind
from app.tables.model.rounds import Round
from app.tables.store import records

T = TypeVar("T")

_IN_CLASS = desks.c.code == bindparam("classroom")
_IN_LESSON = and_(_IN_CLASS, desks.c.lesson == bindparam("in_lesson"))
_OF_PUPIL = desks.c.pupil == bindparam("of_pupil")
_GAME = (desk_games.c.number, desk_games.c.setup, desk_games.c.log, desk_games.c.finished_at)
_ITS_GAME = and_(
    desk_games.c.code == desks.c.code,
    desk_games.c.lesson == desks.c.lesson,
    desk_games.c.pupil == desks.c.pupil,
    desk_games.c.number == desks.c.game_number,
)
_DESKS = (
    select(desks, *_GAME, desk_games.c.hints, desk_games.c.work.label("latest"))
    .outerjoin(desk_games, _ITS_GAME)
    .where(_IN_LESSON)
)
_DESK_OF_PUPIL = _DESKS.where(_OF_PUPIL)
_DESK_OF_DEVICE = _DESKS.where(desks.c.device == bindparam("on_device"))
_DESKS_IN_USE = _DESKS.where(desks.c.device.is_not(None))
_SUMMARIES = select(
    desks.c.lesson, desks.c.pupil, desks.c.device, desks.c.version, desks.c.changed_at, desks.c.work
).where(_IN_CLASS, desks.c.version > 0)
_SUMMARIES_OF_LESSON = _SUMMARIES.where(_IN_LESSON)
_VERSIONS = select(desks.c.version, desks.c.changed_at).where(_IN_LESSON, desks.c.version > 0)
_SUMMARIES_SINCE = _SUMMARIES.where(desks.c.lesson >= bindparam("first"))

_GAMES_OF_DESK = and_(
    desk_games.c.code == bindparam("classroom"),
    desk_games.c.lesson == bindparam("in_lesson"),
    desk_games.c.pupil == bindparam("of_pupil"),
)
_ROUNDS = select(*_GAME).where(_GAMES_OF_DESK)
_GAMES_OF_LESSON = (
    select(*(column for column in desk_games.c if column.name not in ("setup", "log")))
    .where(desk_games.c.code == bindparam("classroom"))
    .where(desk_games.c.lesson == bindparam("in_lesson"))
    .order_by(desk_games.c.pupil, desk_games.c.number)
)
_REQUESTS_OF_CLASS = name_requests.c.code == bindparam("classroom")
_REQUESTS = select(name_requests).where(_REQUESTS_OF_CLASS).order_by(name_requests.c.number)

_UPDATE_DESK = update(desks).where(_IN_LESSON, _OF_PUPIL, desks.c.version == bindparam("was"))
_UPDATE_GAME = update(desk_games).where(_GAMES_OF_DESK, desk_games.c.number == bindparam("game"))
_HOLD_CLASS = (
    select(classes.c.code)
    .where(classes.c.code == bindparam("classroom"), classes.c.version == bindparam("was"))
    .with_for_update(read=True)
)
_WITHDRAW = delete(name_requests).where(
    _REQUESTS_OF_CLASS, name_requests.c.device == bindparam("on_device")
)
_REFUSE = (
    update(name_requests)
    .where(_REQUESTS_OF_CLASS, name_requests.c.device == bindparam("on_device"))
    .values(refused=1)
)
_FREE_NUMBER = delete(name_requests).where(
    _REQUESTS_OF_CLASS, name_requests.c.number == bindparam("wanted"), name_requests.c.refused == 1
)
_CLEAR_REQUESTS = delete(name_requests).where(
    _REQUESTS_OF_CLASS,
    (name_requests.c.pupil == bindparam("of_pupil"))
    | (name_requests.c.device == bindparam("on_device")),
)


class _StoredGame(NamedTuple):
    number: int
    setup: str
    log: str
    finished_at: float | None


class Desks:
    """The desks in one database. `code` is always a class's."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of_pupil(self, code: str, lesson: Lesson, pupil: int) -> Desk | None:
        """A pupil's desk, unless they were not on the register for that lesson."""
        rows = self._database.read(_DESK_OF_PUPIL, _key(code, lesson, of_pupil=pupil))
        return _read(lesson, rows[0]) if rows else None

    def of_device(self, code: str, lesson: Lesson, device: str) -> Desk | None:
        """The desk of the pupil whom a device is, if it is anyone."""
        rows = self._database.read(_DESK_OF_DEVICE, _key(code, lesson, on_device=device))
        return _read(lesson, rows[0]) if rows else None

    def in_use(self, code: str, lesson: Lesson) -> list[Desk]:
        """The desks that have a device, each with its latest game."""
        return [
            _read(lesson, row) for row in self._database.read(_DESKS_IN_USE, _key(code, lesson))
        ]

    def of_lesson(self, code: str, lesson: Lesson) -> dict[int, Desk]:
        """The desk of each pupil who was on the register for a lesson."""
        rows = self._database.read(_DESKS, _key(code, lesson))
        return {row.pupil: _read(lesson, row) for row in rows}

    def summaries(self, code: str, lesson: Lesson) -> list[DeskSummary]:
        """Of each desk at which anything happened in one lesson."""
        return list(map(_summary, self._database.read(_SUMMARIES_OF_LESSON, _key(code, lesson))))

    def presses(self, code: str, lesson: Lesson, quiet_since: float) -> tuple[int, int]:
        """How often a lesson's desks have changed, and how many have not since a time."""
        rows = self._database.read(_VERSIONS, _key(code, lesson))
        return sum(row.version for row in rows), sum(row.changed_at <= quiet_since for row in rows)

    def summaries_since(self, code: str, first: int) -> list[DeskSummary]:
        """The same, for the lesson with that number and all later ones."""
        rows = self._database.read(_SUMMARIES_SINCE, {"classroom": code, "first": first})
        return list(map(_summary, rows))

    def ever_joined(self, code: str) -> set[int]:
        """The ids of the pupils who have joined any lesson."""
        joined: set[int] = set()
        for row in self._database.read(_SUMMARIES, {"classroom": code}):
            if row.pupil not in joined and _summary(row).has_joined:
                joined.add(row.pupil)
        return joined

    def rounds(self, code: str, lesson: Lesson, pupil: int) -> dict[int, Round]:
        """A pupil's games in one lesson, with all their moves, by number."""
        rows = self._database.read(_ROUNDS, _key(code, lesson, of_pupil=pupil))
        return {row.number: records.read_round(lesson.activity.kind, row) for row in rows}

    def games(self, code: str, lesson: Lesson) -> list[DeskGame]:
        """Everyone's games in one lesson, in the order of their places."""
        return list(map(_game, self._database.read(_GAMES_OF_LESSON, _key(code, lesson))))

    def save(self, classroom: Classroom, before: Desk, after: Desk) -> None:
        """Save a change whole. If the class or the desk has changed since, raise `Overtaken`."""
        about = [topics.of_work(classroom.code), topics.of_desk(classroom.code, after.pupil)]
        if after.device != before.device:
            about.append(topics.of_names(classroom.code))
        with self._database.writing(about) as connection:
            _hold(connection, classroom)
            _write_desk(connection, before, after)

    def requests(self, code: str) -> list[NameRequest]:
        """The devices that are waiting for the teacher, or have been told no."""
        rows = self._database.read(_REQUESTS, {"classroom": code})
        return [NameRequest(row.device, row.pupil, row.number, bool(row.refused)) for row in rows]

    def ask(self, classroom: Classroom, lesson: Lesson, request: NameRequest) -> None:
        """Keep a request in place of its device's last. This too can be `Overtaken`."""
        code = classroom.code
        row = {"code": code, "lesson": lesson.number, "pupil": request.pupil}
        row |= {"device": request.device, "number": request.number}
        with self._database.writing([topics.of_names(code)]) as connection:
            _hold(connection, classroom)
            connection.execute(_WITHDRAW, {"classroom": code, "on_device": request.device})
            connection.execute(_FREE_NUMBER, {"classroom": code, "wanted": request.number})
            if not insert_if_new(connection, name_requests, row):  # its number has just been taken
                raise Overtaken

    def refuse(self, code: str, device: str) -> None:
        """Mark a device's request as refused."""
        with self._database.writing([topics.of_names(code)]) as connection:
            connection.execute(_REFUSE, {"classroom": code, "on_device": device})

    def withdraw(self, code: str, device: str) -> None:
        """Delete a device's request."""
        with self._database.writing([topics.of_names(code)]) as connection:
            connection.execute(_WITHDRAW, {"classroom": code, "on_device": device})


def add(connection: Connection, desk: Desk) -> None:
    """Give a pupil a desk in a lesson, unless they have one."""
    key = {"code": desk.table.code, "lesson": desk.lesson.number, "pupil": desk.pupil}
    insert_if_new(connection, desks, key | _row(desk))


def amend(connection: Connection, amendment: Amendment) -> None:
    """Save a teacher's change to desks. If a pupil has pressed since, raise `Overtaken`."""
    for before, after in amendment.desks:
        add(connection, before)  # for someone who came onto the register after that lesson
        _write_desk(connection, before, after)
    for old, new in amendment.games:
        is_moved = new.place != new.played_at
        values = {
            "classroom": amendment.desks[0][0].table.code,
            "in_lesson": old.lesson,
            "of_pupil": old.place.pupil,
            "game": old.place.number,
            "pupil": new.place.pupil,
            "number": new.place.number,
            "played_as_pupil": new.played_at.pupil if is_moved else None,
            "played_as_number": new.played_at.number if is_moved else None,
            "struck_out": 1 if new.is_struck_out else None,
        }
        connection.execute(_UPDATE_GAME, values)


def decoded(stored: str | None, shape: type[T]) -> T:
    """A summary, from its column. Null is an empty one."""
    return msgspec.json.decode(stored or "{}", type=shape)


def _hold(connection: Connection, classroom: Classroom) -> None:
    """Require that a class is unchanged, and make its teacher's next change wait for this one.

    So a pupil's press comes wholly before the end of a lesson, or their removal, or is refused.
    """
    unchanged = {"classroom": classroom.code, "was": classroom.version}
    if not connection.execute(_HOLD_CLASS, unchanged).all():
        raise Overtaken


def _key(code: str, lesson: Lesson, **more: object) -> dict[str, object]:
    return {"classroom": code, "in_lesson": lesson.number, **more}


def _row(desk: Desk) -> dict[str, Any]:
    table = records.table_row(desk.table)
    return {
        **{column: table[column] for column in ("version", "changed_at", "game_number", "state")},
        "device": desk.device,
        "earlier": as_json(desk.earlier),
        "work": as_json(desk.work),
        "stars": as_json(desk.earlier_stars),
    }


def _write_desk(connection: Connection, before: Desk, after: Desk) -> None:
    key = _key(after.table.code, after.lesson, of_pupil=after.pupil)
    values = {**key, "was": before.table.version, **_row(after)}
    try:
        if not connection.execute(_UPDATE_DESK, values).rowcount:
            raise Overtaken
    except IntegrityError:  # the device has just been given another desk
        raise Overtaken from None
    if after.device != before.device:
        # This settles every request for this name, and this device's own.
        connection.execute(_CLEAR_REQUESTS, key | {"on_device": after.device})
    _write_game(connection, before, after)


def _write_game(connection: Connection, before: Desk, desk: Desk) -> None:
    played = desk.table.round
    was = before.table.round, before.latest, before.hints
    if played is None or (played, desk.latest, desk.hints) == was:
        return  # as when a box is only flipped
    game, code = records.game_row(played), desk.table.code
    row = {column: game[column] for column in ("setup", "log", "finished_at")}
    row |= {"robot": desk.robot, "level": desk.level.name}
    row |= {"work": as_json(desk.latest), "hints": as_json(desk.hints)}
    if desk.table.games_begun > before.table.games_begun:
        key = {"code": code, "lesson": desk.lesson.number, "pupil": desk.pupil}
        connection.execute(insert(desk_games), {**key, "number": played.number, **row})
    else:
        connection.execute(
            _UPDATE_GAME,
            _key(code, desk.lesson, of_pupil=desk.pupil, game=played.number, **row),
        )


@lru_cache(maxsize=2048)  # without it, a wall takes twice as long: most boards have not moved
def _replayed(kind: Kind, game: _StoredGame) -> Round:
    return records.read_round(kind, game)


def _read(lesson: Lesson, row: Any) -> Desk:
    kind = lesson.activity.kind
    game = _StoredGame(row.number, row.setup, row.log, row.finished_at)
    played = None if row.number is None else _replayed(kind, game)
    return Desk(
        lesson=lesson,
        pupil=row.pupil,
        table=records.read_table(kind, row, played),
        device=row.device,
        earlier=decoded(row.earlier, dict[str, Work]),
        latest=decoded(row.latest, Work),
        hints=decoded(row.hints or "[]", frozenset[int]),
        earlier_stars=decoded(row.stars, Stars),
    )


def _summary(row: Any) -> DeskSummary:
    has_device, work = row.device is not None, decoded(row.work, dict[str, Work])
    return DeskSummary(row.lesson, row.pupil, has_device, row.version, row.changed_at, work)


def _game(row: Any) -> DeskGame:
    place = Place(row.pupil, row.number)
    is_moved = row.played_as_pupil is not None
    return DeskGame(
        lesson=row.lesson,
        place=place,
        level=row.level,
        robot=row.robot,
        work=decoded(row.work, Work),
        played_at=Place(row.played_as_pupil, row.played_as_number) if is_moved else place,
        is_struck_out=bool(row.struck_out),
    )
