"""Classes that play at once: the load, a hundred presses in one instant, and a big table's cost."""

import asyncio
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.client import Device, allow_many_connections
from benchmarks.moves import Job, compare, timed
from tests.support.postgres import Postgres
from tests.support.servers import Server, gunicorn, parlour_serve

PUPILS, SECONDS, PRESS_EVERY, BETWEEN_ROUNDS = 35, 30, 2, 3

Times = dict[str, list[float]]


class Lesson:
    """A projector and its pupils, who poll and fetch as the page's script does."""

    def __init__(self, port: int, size: int) -> None:
        self.host, self.pupils = Device(port), [Device(port) for _ in range(size)]
        self._unshown: list[tuple[int, float]] = []

    async def open(self) -> "Lesson":
        """Invite everyone, and start a round."""
        host = self.host
        await host.get("/shut-the-box")
        await host.post("/shut-the-box", host.form(action="invite"))
        for device in (host, *self.pupils):
            device.table = host.state("url")
        for number, pupil in enumerate(self.pupils):
            await pupil.get(pupil.table)
            await pupil.post(pupil.table, pupil.form(action="join", name=f"Pupil {number}"))
            pupil.close()  # or it might time out while the others join
        await self.next_round()
        return self

    async def next_round(self) -> None:
        """Give everyone a fresh box."""
        await self.host.get(self.host.table)
        await self.host.post(self.host.table, self.host.form(action="new", play="together"))
        for pupil in self.pupils:
            await pupil.get(pupil.table)
            pupil.close()

    async def play(self, until: float, times: Times) -> None:
        """Run every device."""
        self.host.close()
        await asyncio.gather(
            self._project(until, times), *(self._learn(p, until, times) for p in self.pupils)
        )

    async def _learn(self, pupil: Device, until: float, times: Times) -> None:
        due = time.perf_counter() + random.uniform(0, PRESS_EVERY)
        poll = time.perf_counter() + random.uniform(0, pupil.poll_wait)
        while (now := time.perf_counter()) < until:
            playing = pupil.state("turn") != ""
            await asyncio.sleep((min(due, poll) if playing else poll) - now)
            start = time.perf_counter()
            if playing and start >= due:
                times["press"].append(await timed(pupil.post(pupil.table, pupil.next_move())))
                times["refused"] += [1] * ("not counted" in pupil.html)
                self._unshown.append((int(pupil.state("version")), start))
                due = start + PRESS_EVERY
            elif await pupil.follow():
                due = due if playing else time.perf_counter() + random.uniform(0, PRESS_EVERY)
            poll = time.perf_counter() + pupil.poll_wait
        pupil.close()

    async def _project(self, until: float, times: Times) -> None:
        host = self.host
        while time.perf_counter() < until:
            await host.follow()
            now, version = time.perf_counter(), int(host.state("version"))
            times["projector"] += [(now - at) * 1000 for v, at in self._unshown if v <= version]
            self._unshown = [(v, at) for v, at in self._unshown if v > version]
            if host.state("status") == "over":
                await asyncio.sleep(BETWEEN_ROUNDS)
                await host.post(host.table, host.form(action="new"))
            await asyncio.sleep(host.poll_wait)
        host.close()


async def load(title: str, server: Server, classes: int) -> float:
    """Give the presses a second. Every class begins in the same moment, which is the worst case."""
    lessons = [await Lesson(server.port, PUPILS).open() for _ in range(classes)]
    times: Times = defaultdict(list)
    start = time.perf_counter()
    await asyncio.gather(*(lesson.play(start + SECONDS, times) for lesson in lessons))
    rate = len(times["press"]) / (time.perf_counter() - start)
    cuts = {what: statistics.quantiles(times[what], n=100) for what in ("press", "projector")}
    print(
        f"{title}, {classes} x {PUPILS}: {len(times['press']):,} presses,",
        f"{len(times['refused'])} refused; p50/p99 ms:",
        ", ".join(f"{what} {cut[49]:.0f}/{cut[98]:.0f}" for what, cut in cuts.items()),
    )
    return rate


async def same_instant(title: str, server: Server) -> None:
    """A hundred players roll at once."""
    lesson = await Lesson(server.port, 100).open()
    before, pupils = int(lesson.host.state("version")), lesson.pupils
    taken = await timed(asyncio.gather(*(p.post(p.table, p.next_move()) for p in pupils)))
    lesson.host.close()
    await lesson.host.get(lesson.host.table)
    rolled, saved = (
        sum(bool(p.state("dice")) for p in pupils),
        int(lesson.host.state("version")) - before,
    )
    print(f"{title}, 100 in one instant: {rolled} answered, {saved} saved, in {taken:,.0f} ms")
    for device in (lesson.host, *pupils):
        device.close()


async def big_against_small(server: Server) -> None:
    """Presses spread over each table's players, through whole rounds."""

    def pressing(lesson: Lesson) -> Job:
        async def press() -> float:
            if not (playing := [pupil for pupil in lesson.pupils if pupil.state("turn")]):
                await lesson.next_round()
                playing = lesson.pupils
            pupil = random.choice(playing)
            await pupil.has_changed("")  # so that its connection is open
            return await timed(pupil.post(pupil.table, pupil.next_move()))

        return press

    big, small = await Lesson(server.port, 100).open(), await Lesson(server.port, 10).open()
    await compare("a press at a table of 100 / of 10", pressing(big), pressing(small))
    for device in (big.host, small.host, *big.pupils, *small.pupils):
        device.close()


async def main() -> None:
    """Each server with its default settings."""
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=True) as postgres:
        with parlour_serve(Path(folder, "serve")) as server:
            await load("parlour serve", server, 1)
            await same_instant("parlour serve", server)
        for title, url in (("SQLite", None), ("PostgreSQL", postgres.new_database())):
            with gunicorn(Path(folder, title), workers=2, database_url=url) as server:
                for classes in (5, 10):
                    await load(title, server, classes)
                await same_instant(title, server)
                await big_against_small(server)


if __name__ == "__main__":
    allow_many_connections()
    asyncio.run(main())
