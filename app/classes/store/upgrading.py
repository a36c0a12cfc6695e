"""Summing up again the games that format 3 stored, whose summaries held too little for a verdict.

This needs each game's rules, so no migration can do it. It is done once, as the server starts.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from app.classes.model.activity import PUPIL, Activity, Playing
from app.classes.model.work import ByLevel, Work, with_game
from app.classes.store.desks import decoded
from app.common.errors import Unreadable
from app.db.columns import as_json
from app.db.database import Database
from app.db.schema import desk_games, desks, lessons
from app.tables.store import records

_IS_OLD = desk_games.c.level.is_(None)
_OLD_LESSONS = (
    select(lessons.c.code, lessons.c.number, lessons.c.activity)
    .join(
        desk_games,
        (desk_games.c.code == lessons.c.code) & (desk_games.c.lesson == lessons.c.number),
    )
    .where(_IS_OLD)
    .distinct()
)


def sum_up_old_lessons(database: Database, activities: Mapping[str, Activity]) -> None:
    """A lesson is done wholly or not at all, and only once if several servers start together."""
    for lesson in database.read(_OLD_LESSONS, {}):
        with database.writing(alone=True) as connection:
            in_lesson = select(desks).filter_by(code=lesson.code, lesson=lesson.number)
            for desk in connection.execute(in_lesson).all():
                _sum_up_desk(connection, desk, activities[lesson.activity])


def _sum_up_desk(connection: Connection, desk: Any, activity: Activity) -> None:
    key = {"code": desk.code, "lesson": desk.lesson, "pupil": desk.pupil}
    its_games = select(desk_games).filter_by(**key).where(_IS_OLD).order_by(desk_games.c.number)
    earlier: ByLevel = {}
    work: ByLevel = {}
    rows = []
    for game in connection.execute(its_games).all():
        latest = _work_in(game, desk, activity)
        earlier, work = work, with_game(work, activity.name, latest)
        rows.append({"game": game.number, "level": activity.name, "work": as_json(latest)})
    if rows:
        each_game = update(desk_games).filter_by(**key, number=bindparam("game"))
        connection.execute(each_game, rows)
        summaries = {"earlier": as_json(earlier), "work": as_json(work)}
        connection.execute(update(desks).filter_by(**key).values(summaries))


def _work_in(game: Any, desk: Any, activity: Activity) -> Work:
    with suppress(Unreadable):  # a damaged game keeps the figures that it had
        played = records.read_round(activity.kind, game)
        seat = records.read_table(activity.kind, desk).seat(PUPIL)
        pending = seat.pending if game.number == desk.game_number else frozenset()
        return activity.work_in(Playing(played, pending, game.robot))
    return decoded(game.work, Work)
