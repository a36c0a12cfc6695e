"""Solving Shut the Box from cold, and the slowest things that a page can ask for."""

import asyncio
import multiprocessing
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.games.shut_the_box.coach import lab
from benchmarks.client import Device, worker_megabytes
from benchmarks.moves import timed
from parlour.shut_the_box.rules import SCORINGS, SEATS, ShutTheBox
from parlour.shut_the_box.solver import Stakes, solver_for
from tests.support.plain_solvers import PlainBox
from tests.support.servers import gunicorn

Solve = Callable[[int], float]


def ours(players: int, scoring: str = "sum") -> float:
    """The first player's chance to win."""
    rules = ShutTheBox(scoring=scoring)
    return solver_for(rules).prospects(rules.all_boxes, Stakes(after=players - 1)).win


def plain(players: int) -> float:
    """The same, by memoised recursion."""
    box = PlainBox()
    return float(box.win(box.full, None, players - 1))


def _time(solve: Solve, players: int) -> tuple[float, float]:
    start = time.perf_counter()
    return solve(players), (time.perf_counter() - start) * 1000


def cold(solve: Solve, players: int) -> tuple[float, float]:
    """The answer and the median milliseconds, each time in a new process with empty caches."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        runs = [pool.apply(_time, (solve, players)) for _ in range(3)]
    return runs[0][0], statistics.median(taken for _, taken in runs)


async def slowest_pages() -> None:
    """Each in a new gunicorn with one worker."""
    rules = {"boxes": 12, "one_die": "high-shut"}
    with tempfile.TemporaryDirectory() as folder:
        with gunicorn(Path(folder), workers=1) as server:
            device, seats = Device(server.port), SEATS[-1]
            await device.get("/shut-the-box/setup")
            rows = {"seat": [""] * seats, "name": [""] * seats, "player": ["perfect"] * seats}
            form = device.form(action="new", **rows, **rules)
            game = await timed(device.post("/shut-the-box/setup", form))
            assert device.state("status") == "over"
            review = await timed(device.get(f"{device.state('url')}/games/1"))
            peak = worker_megabytes(server.process.pid, "VmHWM")
            print(f"{seats} Perfect players on 12 boxes: {game:,.0f} ms, worker {peak:.0f} MB")
            print(f"The review of that game: {review:,.0f} ms")
        with gunicorn(Path(folder), workers=1) as server:
            players = ",".join(["highest", "random"] + ["perfect"] * (lab.MOST_PLAYERS - 2))
            url = f"/lab?players={players}&games={lab.MOST_GAMES}&boxes=12&one_die=high-shut"
            print(f"The lab at its cap: {await timed(Device(server.port).get(url)):,.0f} ms")


def main() -> None:
    """Compare, then add seats."""
    (answer, fast), (check, slow) = cold(ours, 4), cold(plain, 4)
    assert abs(answer - check) < 1e-9
    print(f"Four players: {fast:.0f} ms against {slow:,.0f} ms, {slow / fast:.0f} times as fast")
    for scoring in SCORINGS:
        solve = partial(ours, scoring=scoring)
        times = [f"{cold(solve, players)[1]:,.0f}" for players in (4, 25, 50, 100)]
        print(f"4, 25, 50 and 100 players by {scoring}: {', '.join(times)} ms")
    asyncio.run(slowest_pages())


if __name__ == "__main__":
    main()
