"""Many lessons at once, each with its teacher's screen and its wall. `against.py` runs this."""

import asyncio
import random
import re
import time
from collections import defaultdict

from benchmarks.client import Device, cuts, keeping_up, timed, worker_seconds
from benchmarks.scale import sized
from tests.support.servers import Server

PUPILS, PRESS_EVERY, SECONDS = sized(35, 3), sized(2, 0.3), sized(20, 1)
GIVES_WAY = 500
"""Milliseconds for a press, at the 99th percentile."""

Times = dict[str, list[float]]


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
    return pupil.form(box=random.choice(pupil.pressable())[1])


class Lesson:
    """One class, whose screens keep up as their scripts do."""

    def __init__(self, teacher: Device, pupils: list[Device], times: Times) -> None:
        self.screens, self.pupils, self._times = [teacher, teacher.other_tab()], pupils, times
        self._pressed_at: list[float] = []

    async def open_screens(self) -> None:
        """The teacher's own, and the projector's."""
        for screen, path in zip(self.screens, ("", "/wall"), strict=True):
            await screen.get(self.pupils[0].table + path)
            screen.close()

    async def learn(self, pupil: Device, until: float) -> None:
        """Press until then."""
        await asyncio.sleep(random.uniform(0, PRESS_EVERY))
        while (start := time.perf_counter()) < until:
            self._pressed_at.append(start)
            try:
                self._times["press"].append(await timed(pupil.post(pupil.table, next_press(pupil))))
            except (OSError, EOFError):
                self._times["error"].append(start)
                pupil.close()
            await asyncio.sleep(start + PRESS_EVERY - time.perf_counter())
        pupil.close()

    def shown(self, screen: Device, before: str) -> None:
        """A screen has a new page. Its stamp counts the presses, of names too."""
        if screen in self.screens:
            had, has = (_presses_in(page) - PUPILS for page in (before, screen.html))
            now = time.perf_counter()
            self._times["screen"] += [(now - at) * 1000 for at in self._pressed_at[had:has]]


def _presses_in(page: str) -> int:
    match = re.search(r'(?:since=|data-stamp=")[\d.]+-1-(\d+)', page)
    assert match
    return int(match[1])


async def holds(server: Server, size: int) -> bool:
    """Teach this many lessons, print how it went, and say whether the server kept up."""
    times: Times = defaultdict(list)
    lessons = []
    for _ in range(size):
        teacher = await new_class(server.port)
        lessons.append(Lesson(teacher, await pupils_of(teacher, server.port), times))
        await lessons[-1].open_screens()
    devices = {device: each.shown for each in lessons for device in each.screens + each.pupils}
    async with keeping_up(devices) as failures:
        began, until = worker_seconds(server.process.pid), time.perf_counter() + SECONDS
        await asyncio.gather(*(each.learn(p, until) for each in lessons for p in each.pupils))
        spent = (worker_seconds(server.process.pid) - began) * 1000 / len(times["press"])
    errors = len(failures) + len(times["error"])
    print(
        f"{size} lessons, {errors} errors; p50/p99 ms: press {cuts(times['press'])},",
        f"teacher's screen and wall {cuts(times['screen'])};",
        f"{spent:.1f} ms of processor time for a press",
    )
    return not errors and cuts(times["press"]).p99 < GIVES_WAY
