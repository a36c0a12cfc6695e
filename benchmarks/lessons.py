"""A class's lessons: a late press against an early one, the teacher's screen, and the report."""

import asyncio
import os
import random
import re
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
from tests.support.servers import parlour_serve

PUPILS, PRESS_EVERY, LESSON_MINUTES, LESSONS = 35, 2, 30, 40
SECONDS = 20


def found(device: Device, pattern: str) -> str:
    """The first group of a pattern, in the page that a device last fetched."""
    match = re.search(pattern, device.html)
    assert match, pattern
    return match[1]


async def new_class(port: int) -> Device:
    """The teacher of a new class, whose first lesson has begun."""
    teacher, names = Device(port), "\n".join(f"Pupil {number}" for number in range(PUPILS))
    await teacher.get("/teach")
    await teacher.post("/teach", teacher.form(action="create", names=names))
    teacher.table = teacher.state("url")
    await teacher.post(teacher.table, teacher.form(lesson="adding"))
    teacher.close()
    return teacher


async def wall_of(teacher: Device, port: int) -> Device:
    """The projector's device, let in by the teacher's link."""
    wall = Device(port)
    await wall.get(link := found(teacher, r'"teacher-link" href="http://[^/]*([^"]*)"'))
    path, _, key = link.partition("?key=")
    await wall.post(path, wall.form(key=key))
    wall.table = teacher.table
    await wall.get(f"{wall.table}/wall")
    wall.close()
    return wall


async def pupils_of(teacher: Device, port: int) -> list[Device]:
    """A device for each pupil, at their board."""
    pupils = [Device(port) for _ in range(PUPILS)]
    for number, pupil in enumerate(pupils):
        pupil.table = teacher.table
        await pupil.get(pupil.table)
        await pupil.post(pupil.table, pupil.form(pupil=number))
        pupil.close()
    return pupils


def next_press(pupil: Device) -> str:
    """Roll if that is allowed, and otherwise try any open box, as a child who guesses would."""
    if pupil.state("status") == "over":
        return pupil.form(action="new")
    if not re.search(r'id="roll"[^>]*aria-disabled', pupil.html):
        return pupil.form(action="roll")
    return pupil.form(box=random.choice(re.findall(r'value="(\d)" class="tile open"', pupil.html)))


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
    for _ in range(LESSON_MINUTES * 60 // PRESS_EVERY):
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
        await pupil.has_changed("")  # so that its connection is open
        version = int(pupil.state("version"))
        taken = await timed(pupil.post(pupil.table, next_press(pupil)))
        assert int(pupil.state("version")) == version + 1
        pupil.close()
        return taken

    return press


async def whole_class(
    teacher: Device, wall: Device, pupils: list[Device]
) -> tuple[list[float], list[float]]:
    """Everyone presses, polls and fetches as the pages' scripts do.

    Gives the milliseconds until each press was answered, and until the teacher's screen showed it.
    """
    until, presses, delays = time.perf_counter() + SECONDS, [], []
    unshown: list[tuple[float, float]] = []  # when each press was made, and when it was answered

    async def learn(pupil: Device) -> None:
        await asyncio.sleep(random.uniform(0, PRESS_EVERY))
        while (start := time.perf_counter()) < until:
            presses.append(await timed(pupil.post(pupil.table, next_press(pupil))))
            unshown.append((start, time.perf_counter()))
            if time.perf_counter() + pupil.poll_wait < start + PRESS_EVERY:
                await asyncio.sleep(pupil.poll_wait)
                await pupil.follow()
            await asyncio.sleep(start + PRESS_EVERY - time.perf_counter())
        pupil.close()

    async def follow(screen: Device) -> None:
        every = int(screen.state("every")) / 1000
        await asyncio.sleep(random.uniform(0, every))
        is_busy = False
        while (asked := time.perf_counter()) < until:
            stamp = found(screen, r'since=([^"]*)"')
            if is_busy or await screen.has_changed(stamp):
                asked = time.perf_counter()
                await screen.get(screen.state("url"))
                is_busy = f'since={stamp}"' not in screen.html
            if screen is teacher:
                now = time.perf_counter()
                delays.extend((now - made) * 1000 for made, saved in unshown if saved <= asked)
                unshown[:] = [(made, saved) for made, saved in unshown if saved > asked]
            await asyncio.sleep(every)
        screen.close()

    await asyncio.gather(follow(teacher), follow(wall), *map(learn, pupils))
    return presses, delays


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

        played_out = await whole_class(teacher, await wall_of(teacher, server.port), late)
        for what, times in zip(("a press", "the teacher's screen"), played_out, strict=True):
            print(f"{what}: median {statistics.median(times):.0f} ms, at worst {max(times):.0f} ms")

        for _ in range(LESSONS - 1):
            before = teaching.classes.load(code)
            ended = lessons.finish(before, None, time.time())
            following = lessons.start(
                ended, before.lesson.activity, before.lesson.rules, time.time()
            )
            teaching.classes.save(before, ended)
            teaching.classes.save(ended, following)
            half_an_hour(teaching, following, played)
        times = [await timed(teacher.get(f"{teacher.table}/report")) for _ in range(5)]
        games = sum(1 for _ in teaching.desks.results(code))
        print(
            f"the report after {LESSONS} lessons and {games:,} games:",
            f"{times[0]:.0f} ms at first, median {statistics.median(times):.0f} ms",
        )
        teacher.close()
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    asyncio.run(main())
