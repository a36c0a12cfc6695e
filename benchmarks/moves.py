"""One request at a time: a move and a hint, and a move once much is stored."""

import asyncio
import sqlite3
import statistics
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from benchmarks.client import Device, timed
from benchmarks.scale import sized
from tests.support.games import KINDS
from tests.support.servers import gunicorn

ROUNDS = sized(20, 1)
TABLES, PAST_GAMES = 100_000, 1_000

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


async def move_against_an_empty_app(title: str, device: Device, empty: Device) -> None:
    """A POST and the page that answers it, from each."""
    body = device.next_move()
    await compare(
        f"{title}: move / empty", moving(device), lambda: timed(empty.post("/page", body))
    )


async def reading(kind: str, device: Device, empty: Device) -> None:
    """A warm hint."""
    await device.post(device.table, device.form(action="new"))
    await moving(device)()
    await device.post(device.table, device.form(action="hint"))
    await device.post(f"/{kind}/new", device.form(action="new"))
    plain = device.state("url")
    await device.post(plain, device.next_move())
    await compare(
        f"{kind}: hint / plain page",
        lambda: timed(device.get(device.table)),
        lambda: timed(device.get(plain)),
    )


async def against_an_empty_store(port: int, full_port: int, full_file: Path) -> None:
    """Play many games at one table, then store many copies of it and of its first game."""
    newcomer, regular = await at_table(port, "pontoon"), await at_table(full_port, "pontoon")
    for _ in range(PAST_GAMES):
        while regular.state("status") == "playing":
            await moving(regular)()
        await moving(regular)()
    await compare(f"move after {PAST_GAMES:,} games / new table", moving(regular), moving(newcomer))

    with closing(sqlite3.connect(full_file)) as file:
        file.executescript(
            f"""BEGIN;
            CREATE TEMP TABLE codes AS WITH RECURSIVE n(i) AS (
                SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {TABLES}
            ) SELECT hex(randomblob(8)) AS new FROM n;
            INSERT INTO tables (code, kind, version, changed_at, game_number, state, status)
                SELECT new, kind, version, changed_at, 1, state, status FROM codes, tables;
            INSERT INTO games (code, number, setup, log, winners, result)
                SELECT new, 1, setup, log, winners, result FROM codes, games WHERE number = 1;
            INSERT INTO members SELECT new, new FROM codes;
            COMMIT;
            PRAGMA wal_checkpoint(TRUNCATE);"""
        )
    among_many = await at_table(full_port, "pontoon")
    await compare(f"move among {TABLES:,} tables / empty", moving(among_many), moving(newcomer))
    print(f"Those tables take {full_file.stat().st_size / 2**20:.0f} MB.")


async def main() -> None:
    """Run the same gunicorn for each side of each comparison."""
    with (
        tempfile.TemporaryDirectory() as folder,
        gunicorn(Path(folder, "new"), limit_factor=100) as parlour,
        gunicorn(Path(folder, "empty"), app="benchmarks.empty_app:app") as empty,
        gunicorn(Path(folder, "hasty"), wait_for_disk="0") as hasty,
        gunicorn(Path(folder, "bare")) as bare,
        gunicorn(Path(folder, "full")) as full,
    ):
        nothing = Device(empty.port)
        for kind in KINDS:
            device = await at_table(parlour.port, kind)
            await move_against_an_empty_app(kind, device, nothing)
            await reading(kind, device, nothing)
        device = await at_table(hasty.port, "pontoon")
        await move_against_an_empty_app("pontoon, not waiting for the disk", device, nothing)
        # Last, because it keeps the disk busy.
        full_file = Path(folder, "full/data/parlour.sqlite3")
        await against_an_empty_store(bare.port, full.port, full_file)


if __name__ == "__main__":
    asyncio.run(main())
