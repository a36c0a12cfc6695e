"""Many races at once, and a hundred presses in one instant. `against.py` runs this."""

import asyncio
import random
import time
from collections import defaultdict

from benchmarks.client import Device, cuts, keeping_up, timed, worker_seconds
from benchmarks.scale import sized
from tests.support.servers import Server

PUPILS, SECONDS, PRESS_EVERY, BETWEEN_ROUNDS = sized((35, 30, 2, 3), (3, 1, 0.3, 0.3))

Times = dict[str, list[float]]


class Race:
    """A projector and its pupils."""

    def __init__(self, port: int, size: int) -> None:
        self.host, self.pupils = Device(port), [Device(port) for _ in range(size)]

    async def open(self) -> "Race":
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

    async def learn(self, pupil: Device, until: float, times: Times) -> None:
        """Press until then, whenever there is anything to press."""
        await asyncio.sleep(random.uniform(0, PRESS_EVERY))
        while (start := time.perf_counter()) < until:
            if pupil.state("turn"):
                times["press"].append(await timed(pupil.post(pupil.table, pupil.next_move())))
                times["refused"] += [1] * ("not counted" in pupil.html)
            await asyncio.sleep(start + PRESS_EVERY - time.perf_counter())
        pupil.close()

    async def lead(self, until: float) -> None:
        """Begin the next round whenever one has ended."""
        while time.perf_counter() < until:
            await asyncio.sleep(BETWEEN_ROUNDS)
            if self.host.state("status") == "over":
                self.host.close()
                await self.host.post(self.host.table, self.host.form(action="new"))


async def load(title: str, server: Server, size: int) -> None:
    """Every race begins in the same moment, which is the worst case."""
    races = [await Race(server.port, PUPILS).open() for _ in range(size)]
    times: Times = defaultdict(list)
    async with keeping_up({d: None for race in races for d in (race.host, *race.pupils)}):
        began, until = worker_seconds(server.process.pid), time.perf_counter() + SECONDS
        await asyncio.gather(
            *(race.lead(until) for race in races),
            *(race.learn(pupil, until, times) for race in races for pupil in race.pupils),
        )
        spent = (worker_seconds(server.process.pid) - began) * 1000 / len(times["press"])
    print(
        f"{title}, {size} races of {PUPILS}: {len(times['press']):,} presses,",
        f"{len(times['refused'])} refused; p50/p99 {cuts(times['press'])} ms;",
        f"{spent:.1f} ms of processor time for a press",
    )


async def same_instant(title: str, server: Server) -> None:
    """A hundred players roll at once."""
    race = await Race(server.port, sized(100, 5)).open()
    before, pupils = int(race.host.state("version")), race.pupils
    taken = await timed(asyncio.gather(*(p.post(p.table, p.next_move()) for p in pupils)))
    race.host.close()
    await race.host.get(race.host.table)
    rolled, saved = (
        sum(bool(p.state("dice")) for p in pupils),
        int(race.host.state("version")) - before,
    )
    print(f"{title}, all in one instant: {rolled} answered, {saved} saved, in {taken:,.0f} ms")
    for device in (race.host, *pupils):
        device.close()
