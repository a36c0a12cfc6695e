"""Weeks of play, stored through the services in seconds."""

import time
from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace
from sqlalchemy import bindparam, insert, select

from app.classes.model import desk as at_desk
from app.classes.model import lessons
from app.classes.model.classroom import Classroom
from app.db import schema
from app.tables.model import play, setup, starting
from app.tables.model.kind import Button
from app.tables.model.table import Press, Table
from app.tables.service import Sender
from benchmarks.everything.serving import Stage
from benchmarks.scale import sized
from tests.support.games import KINDS

_ROLL = Button("action", "roll")
_PRESSES_IN_A_LESSON = sized(200, 30)
_SLIPS = 0.2
_FIRST_NAMES = "Ada Ben Chloé Dev Émile Fatima Gus Hana Ірина Jo Kofi Li Maya Noor Olek"


def names(count: int, rng: Random) -> list[str]:
    """That many, all different."""
    every = [f"{first} {initial}" for first in _FIRST_NAMES.split() for initial in "BCDFGHKLMP"]
    return rng.sample(every, count)


def open_table(stage: Stage, person: str, slug: str, *seats: setup.SeatChoice) -> str:
    """Begin a game, and give its table's code."""
    game = setup.GameChoice(KINDS[slug].rules())
    begin = partial(setup.set_up, players=seats, game=game)
    return stage.service.open(KINDS[slug], person, "", begin)


def copy_table(stage: Stage, code: str, copies: int) -> None:
    """Store many copies of a table and its games, each with a host of its own."""
    new = [{"new": f"{code}{number}", "old": code} for number in range(copies)]
    with stage.service.store.database.writing() as connection:
        for table in schema.tables, schema.games, schema.members:
            row = [bindparam("new") if c.name in ("code", "browser") else c for c in table.c]
            rows = select(*row).where(table.c.code == bindparam("old"))
            connection.execute(insert(table).from_select(list(table.c), rows), new)


def play_games(stage: Stage, person: str, code: str, games: int) -> None:
    """Finish that many games at a table, by legal moves that are drawn at random."""
    for _ in range(games):
        table = stage.service.store.load(code)
        if table.status == "over":
            stage.service.change(code, Sender(person, table.version), starting.new_game)
        stage.service.change(code, Sender(person), _to_the_end)


def _to_the_end(table: Table, press: Press) -> Table:
    while table.status == "playing":
        for button in _legal_presses(table, press.rng):
            now = Press(press.person, table.version, press.now, press.rng)
            table = play.settle(table, play.move(table, now, button), now)
    return table


def _legal_presses(table: Table, rng: Random) -> list[Button]:
    game = table.round.game
    if table.kind.slug == "pontoon":
        return [Button("square", str(rng.choice(game.safe or game.free)))]
    boxes = rng.choice(game.options) if game.to_make else ()
    is_shut = len(boxes) == len(game.open)
    return [Button("box", str(box)) for box in boxes] + [_ROLL] * (not is_shut)


def teach(stage: Stage, code: str, count: int) -> None:
    """Fill the lesson that is under way with work, and then more like it. The last stays open."""
    teaching, played = stage.teaching, {}
    for number in range(count):
        classroom = teaching.classes.load(code)
        if number:
            classroom = _next_lesson(stage, classroom)
        for place, pupil in enumerate(classroom.pupils):
            stored = teaching.desks.of_pupil(code, classroom.lesson, pupil.id)
            # Playing takes longer than storing, so each lesson shares out the first one's games.
            if not number:
                played[place] = list(_games_at(stored, stage.rng))
            for desk in played[(place + number) % len(played)]:
                desk = replace(desk, lesson=classroom.lesson, pupil=pupil.id, device=None)
                teaching.desks.save(classroom, stored, desk)
                stored = desk


def _next_lesson(stage: Stage, before: Classroom) -> Classroom:
    ended = lessons.finish(before, None, time.time())
    following = lessons.start(ended, before.lesson.activity, before.lesson.rules, time.time())
    stage.teaching.classes.save(before, ended)
    stage.teaching.classes.save(ended, following)
    return following


def _games_at(desk: at_desk.Desk, rng: Random) -> Iterator[at_desk.Desk]:
    """The desk as each of a lesson's games ends."""

    def press() -> Press:
        return Press(at_desk.OWNER, desk.table.version, time.time(), rng)

    desk = at_desk.sit_down(desk, press(), "tablet")
    for _ in range(_PRESSES_IN_A_LESSON):
        game, flipped = desk.table.round.game, desk.table.seats[0].pending
        if desk.table.status == "over":
            yield desk
            desk = at_desk.next_game(desk, press())
        elif sum(flipped) == (game.to_make or 0):
            desk = at_desk.move(desk, press(), _ROLL)
        else:
            helpful = {box for way in game.options if flipped <= set(way) for box in way}
            boxes = game.open if rng.random() < _SLIPS else helpful
            desk = at_desk.move(
                desk, press(), Button("box", str(rng.choice(sorted(boxes - flipped))))
            )
    yield desk
