"""Two jobs, timed by turns. `against.py` uses this."""

import statistics
from collections.abc import Awaitable, Callable

from benchmarks.client import Device, timed
from benchmarks.scale import sized

ROUNDS = sized(20, 1)

Job = Callable[[], Awaitable[float]]


async def compare(title: str, job: Job, baseline: Job, each: int = 25) -> None:
    """Take turns, so that a busy moment slows both, and print the medians."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(ROUNDS):
        for side, taken in zip((job, baseline), times, strict=True):
            taken += [await side() for _ in range(each)]
    ours, theirs = map(statistics.median, times)
    print(f"{title:56} {ours:5.2f} ms against {theirs:5.2f} ms: {ours / theirs:.2f} times")


async def at_table(port: int, kind: str) -> Device:
    """A device with a game under way."""
    device = Device(port)
    await device.open_table(kind)
    return device


def moving(device: Device) -> Job:
    """Make one move, and check that it was saved."""

    async def move() -> float:
        version = int(device.state("version"))
        taken = await timed(device.post(device.table, device.next_move()))
        assert int(device.state("version")) == version + 1
        return taken

    return move
