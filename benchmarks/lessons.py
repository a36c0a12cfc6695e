"""A class's lessons: a late press against an early one, and the report."""

import asyncio
import os
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from app.classes.model import desk as at_desk
from app.classes.model import lessons
from app.classes.model.classroom import Classroom
from app.classes.service import Teaching
from app.factory import create_app
from app.settings import Settings
from app.tables.model.kind import Button
from app.tables.model.table import Press
from benchmarks.client import Device
from benchmarks.moves import Job, compare, timed
from benchmarks.scale import sized
from benchmarks.school import new_class, next_press, pupils_of
from tests.support.servers import parlour_serve

LESSON_PRESSES, LESSONS = sized(30 * 60 // 2, 30), sized(40, 2)
PAGES = {
    "the report": "/report",
    "a pupil's page": "/pupils/0",
    "the teacher's screen": "",
    "the mark book": "/pupils.csv",
}


def half_an_hour(
    teaching: Teaching, classroom: Classroom, played: dict[int, list[at_desk.Desk]]
) -> None:
    """Store a whole lesson's games at every desk, without waiting for its presses.

    `played` keeps each pupil's games, as desks, so that later lessons need not play them again.
    """
    lesson = classroom.lesson
    for pupil in classroom.pupils:
        stored = teaching.desks.of_pupil(classroom.code, lesson, pupil.id)
        if pupil.id not in played:
            played[pupil.id] = list(_games_at(stored))
        for desk in played[pupil.id]:
            table = replace(desk.table, code=classroom.code)
            desk = replace(desk, lesson=lesson, table=table, device=stored.device)
            teaching.desks.save(classroom, stored, desk)
            stored = desk


def _games_at(desk: at_desk.Desk) -> Iterator[at_desk.Desk]:
    rng = random.Random(desk.pupil)

    def press() -> Press:
        return Press(at_desk.OWNER, desk.table.version, time.time(), rng)

    desk = at_desk.sit_down(desk, press(), desk.device)
    for _ in range(LESSON_PRESSES):
        game, flipped = desk.table.round.game, desk.table.seats[0].pending
        if desk.table.status == "over":
            yield desk
            desk = at_desk.next_game(desk, press())
        elif sum(flipped) == (game.to_make or 0):
            desk = at_desk.move(desk, press(), Button("action", "roll"))
        else:
            box = rng.choice(sorted(game.open - flipped))
            desk = at_desk.move(desk, press(), Button("box", str(box)))
    yield desk


def pressing(pupils: list[Device]) -> Job:
    """A press by any one of them, checked to have been saved."""

    async def press() -> float:
        pupil = random.choice(pupils)
        await pupil.get("/static/favicon.svg")  # so that its connection is open
        version = int(pupil.state("version"))
        taken = await timed(pupil.post(pupil.table, next_press(pupil)))
        assert int(pupil.state("version")) == version + 1
        pupil.close()
        return taken

    return press


def processor_time(pid: int) -> float:
    """The milliseconds that a process has used, on all its threads."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) * 1000 / os.sysconf("SC_CLK_TCK")


async def main() -> None:
    """Against `parlour serve`, as a teacher would run it."""
    with tempfile.TemporaryDirectory() as folder, parlour_serve(Path(folder, "serve")) as server:
        app = create_app(Settings(Path(folder, "serve", "data"), wait_for_disk=False))
        teaching, played = app.extensions["parlour.teaching"], {}
        teacher = await new_class(server.port)
        late, code = await pupils_of(teacher, server.port), teacher.table.rpartition("/")[2]
        half_an_hour(teaching, teaching.classes.load(code), played)
        for pupil in late:
            await pupil.get(pupil.table)
            pupil.close()
        early = await pupils_of(await new_class(server.port), server.port)
        await compare("a press in the 30th minute / in the first", pressing(late), pressing(early))

        for _ in range(LESSONS - 1):
            before = teaching.classes.load(code)
            ended = lessons.finish(before, None, time.time())
            following = lessons.start(
                ended, before.lesson.activity, before.lesson.rules, time.time()
            )
            teaching.classes.save(before, ended)
            teaching.classes.save(ended, following)
            half_an_hour(teaching, following, played)
        games = len(teaching.desks.games(code))
        print(f"after {LESSONS} lessons and {games:,} games, in the server's processor time:")
        for name, path in PAGES.items():
            times = []
            for _ in range(5):
                before = processor_time(server.process.pid)
                await teacher.get(teacher.table + path)
                times.append(processor_time(server.process.pid) - before)
            print(f"  {name}: {times[0]:.0f} ms at first, median {statistics.median(times):.0f} ms")
        teacher.close()
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    asyncio.run(main())
