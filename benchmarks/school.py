"""Many lessons at once under gunicorn, in growing numbers until it gives way."""

import asyncio
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks import lessons
from benchmarks.client import allow_many_connections, worker_megabytes
from tests.support.postgres import Postgres
from tests.support.servers import Server, gunicorn

SIZES = (10, 12, 14, 16, 20, 25, 30)
GIVES_WAY = 500
"""Milliseconds for a press, at the 99th percentile."""


async def climb(name: str, server: Server, language: str) -> None:
    """Each lesson has 35 pupils, the teacher's screen and the projector."""
    classes = []
    for size in SIZES:
        while len(classes) < size:
            teacher = await lessons.new_class(server.port)
            wall = await lessons.wall_of(teacher, server.port)
            classes.append((teacher, wall, await lessons.pupils_of(teacher, server.port)))
        for teacher, wall, pupils in classes:
            for device in (teacher, wall, *pupils):
                device.language = language
        played = await asyncio.gather(*(lessons.whole_class(*each) for each in classes))
        press, shown = (
            statistics.quantiles([time for each in times for time in each], n=100)
            for times in zip(*played, strict=True)
        )
        print(
            f"{name}, {size} lessons; p50/p99 ms: press {press[49]:.0f}/{press[98]:.0f},",
            f"teacher's screen {shown[49]:.0f}/{shown[98]:.0f};",
            f"worker {worker_megabytes(server.process.pid):.0f} MB",
        )
        if press[98] > GIVES_WAY:
            return


async def main(language: str = "en") -> None:
    """On each database, with two workers."""
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=True) as postgres:
        for name, url in ("SQLite", None), ("PostgreSQL", postgres.new_database()):
            with gunicorn(Path(folder, name), workers=2, database_url=url) as server:
                await climb(name, server, language)


if __name__ == "__main__":
    allow_many_connections()
    asyncio.run(main(*sys.argv[1:]))
