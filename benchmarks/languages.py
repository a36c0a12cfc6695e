"""Pages in each language, against the same pages in English."""

import asyncio
import tempfile
from pathlib import Path

from app.web.languages import CATALOGUES
from benchmarks.client import Device
from benchmarks.moves import Job, at_table, compare, moving, timed
from tests.support.games import KINDS
from tests.support.servers import gunicorn


async def reading(port: int, language: str, path: str) -> Job:
    """Fetch one page again and again."""
    device = Device(port, language)
    return lambda: timed(device.get(path))


async def playing(port: int, language: str, kind: str) -> Job:
    """Play game after game."""
    device = await at_table(port, kind)
    device.language = language
    return moving(device)


async def main() -> None:
    """Without waiting for the disk, which would hide the difference."""
    pages = ("/", "/shut-the-box/rules", "/puzzles?game=shut-the-box&open=1,3,5,6,8&roll=11")
    jobs = [(playing, kind) for kind in KINDS] + [(reading, path) for path in pages]
    with (
        tempfile.TemporaryDirectory() as folder,
        gunicorn(Path(folder), workers=1, limit_factor=100, wait_for_disk="0") as server,
    ):
        for code in sorted(file.stem for file in CATALOGUES.glob("*.po")):
            for job, what in jobs:
                sides = [await job(server.port, language, what) for language in (code, "en")]
                await compare(f"{code} / en: {what}", *sides, each=10)


if __name__ == "__main__":
    asyncio.run(main())
