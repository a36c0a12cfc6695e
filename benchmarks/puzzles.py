"""Puzzles and progress: their pages against a plain one, and after many games against a few."""

import asyncio
import re
import tempfile
from html import unescape
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.client import Device
from benchmarks.moves import compare, moving, timed
from tests.support.servers import gunicorn

PLAIN = "/pontoon/rules"
PUZZLES = {
    "pontoon": "/puzzles?game=pontoon&free=5,6,5,0,5&total=14",
    "shut-the-box": "/puzzles?game=shut-the-box&open=1,3,5,6,8&roll=11&to_beat=4",
    "retry": "/mistakes?game=shut-the-box&open=1,2,3,9&roll=3&played=2+1&code=CDW3SGR73T&number=1",
    "next": "/puzzles",
    "daily": "/daily?n=5",
}


def first_answer(device: Device) -> str:
    """The body of a press on the first choice."""
    fields = re.findall(r'name="(\w+)" value="([^"]*)"', device.html)
    sent = {name: unescape(value) for name, value in reversed(fields)}
    return urlencode({name: sent[name] for name in sent if name not in ("box", "square")})


async def against_a_plain_page(device: Device, title: str, path: str) -> None:
    """The rules are as plain as a page gets: they read nothing from the database."""
    await compare(
        f"{title} / plain page", lambda: timed(device.get(path)), lambda: timed(device.get(PLAIN))
    )


async def after_games(port: int, games: int) -> Device:
    """A device that has played that many games alone."""
    device = Device(port)
    await device.get("/shut-the-box")
    await device.post("/shut-the-box", device.form(action="alone"))
    device.table = device.state("url")
    for _ in range(games):
        while device.state("status") == "playing":
            await moving(device)()
        await moving(device)()
    return device


async def main() -> None:
    """Every page is warm: the first request for it is one in a thousand."""
    with (
        tempfile.TemporaryDirectory() as folder,
        gunicorn(Path(folder), limit_factor=100, wait_for_disk="0") as parlour,
    ):
        device = Device(parlour.port)
        for name, path in PUZZLES.items():
            await against_a_plain_page(device, f"{name} puzzle", path)
            await device.get(path)
            await device.post(path.partition("?")[0], first_answer(device))
            assert "data-result" in device.html
            if name == "retry":  # its answer is in the address, and is not stored
                await against_a_plain_page(device, "retry, answered", f"{path}&given=3")
                continue
            answered = re.findall(r'id="puzzle-link" href="http://[^/]*([^"]*)', device.html)[0]
            await against_a_plain_page(device, f"{name} puzzle, answered", unescape(answered))
        few, many = await after_games(parlour.port, 100), await after_games(parlour.port, 1000)
        await compare(
            "Get better after 1,000 games / after 100",
            lambda: timed(many.get("/better")),
            lambda: timed(few.get("/better")),
        )


if __name__ == "__main__":
    asyncio.run(main())
