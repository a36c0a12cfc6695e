"""One table plays while others ask for the heaviest things allowed. `against.py` runs this."""

import asyncio
import statistics
from collections.abc import Awaitable, Callable
from itertools import cycle, islice, product
from urllib.parse import urlencode

from app.games.shut_the_box.coach import lab
from benchmarks.client import Device, cuts, timed, worker_megabytes
from benchmarks.scale import sized
from parlour.shut_the_box.rules import BOX_COUNTS, ONE_DIE_RULES, SCORINGS, SEATS
from tests.support.servers import Server

SECONDS = sized(20, 1)
EVERY_RULE = [
    {"boxes": boxes, "one_die": one_die, "scoring": scoring}
    for boxes, scoring, one_die in product(reversed(BOX_COUNTS), SCORINGS, ONE_DIE_RULES)
    if boxes <= SCORINGS[scoring].most_boxes
]
HEAVIEST = {"boxes": 12, "one_die": "high-shut"}


class Asker(Device):
    """A device that comes back after `patience` seconds when it is told to wait."""

    def __init__(self, port: int, patience: float) -> None:
        super().__init__(port)
        self._patience = patience
        self.statuses: list[str] = []

    async def _send(self, *request: str, expect: tuple[str, ...] = ("200",)) -> tuple[str, str]:
        while True:
            head, page = await super()._send(*request, expect=(*expect, "503"))
            self.statuses.append(head[:3])
            if not head.startswith("503"):
                return head, page
            await asyncio.sleep(self._patience)


Ask = Callable[[Asker, dict[str, object]], Awaitable[None]]
Load = Callable[[int], Awaitable[str]]


async def advice(asker: Asker, rules: dict[str, object]) -> None:
    """For the first of the most players."""
    await asker.get(f"/advisor?after={SEATS[-1] - 1}&roll=9&{urlencode(rules)}")


async def light_advice(asker: Asker, rules: dict[str, object]) -> None:
    """For the first of as many players as never have to wait in line."""
    await asker.get(f"/advisor?after=7&roll=9&{urlencode(rules)}")


async def usual_lab(asker: Asker, rules: dict[str, object]) -> None:
    """The form as it comes, so with a seed of its own."""
    await asker.get("/lab?players=perfect,highest,random")


async def biggest_lab(asker: Asker, rules: dict[str, object]) -> None:
    """A run at the cap."""
    players = ",".join(["highest", "random"] + ["perfect"] * (lab.MOST_PLAYERS - 2))
    await asker.get(f"/lab?players={players}&games={lab.MOST_GAMES}&{urlencode(rules)}")


async def perfect_game(asker: Asker, rules: dict[str, object]) -> None:
    """A game between the most Perfect players, New Game, and a review."""
    seats = SEATS[-1]
    await asker.get("/shut-the-box/setup")
    rows = {"seat": [""] * seats, "name": [""] * seats, "player": ["perfect"] * seats}
    await asker.post("/shut-the-box/setup", asker.form(action="new", **rows, **rules))
    await asker.post(table := asker.state("url"), asker.form(action="new"))
    await asker.get(f"{table}/games/1")


async def crowd(port: int, asks: list[Ask], rules: list[dict[str, object]]) -> str:
    """Twelve devices ask again and again with hardly a pause."""
    askers = [Asker(port, patience=0.25) for _ in range(12)]

    async def pester(nth: int) -> None:
        for house in islice(cycle(rules), nth, None):
            await asks[nth % len(asks)](askers[nth], house)
            await asyncio.sleep(0.25)

    try:
        async with asyncio.timeout(SECONDS):
            await asyncio.gather(*map(pester, range(len(askers))))
    except TimeoutError:
        for asker in askers:
            asker.close()
    statuses = [status for asker in askers for status in asker.statuses]
    return f"{statuses.count('200')} pages answered, {statuses.count('503')} told to wait"


async def whole_class(port: int, ask: Ask) -> str:
    """35 devices ask within one second, and try again as the waiting page does."""

    async def pupil(nth: int) -> float:
        await asyncio.sleep(nth / 35)
        taken = await timed(ask(asker := Asker(port, patience=2), HEAVIEST))
        asker.close()
        return taken / 1000

    waits = await asyncio.gather(*map(pupil, range(sized(35, 2))))
    return f"half answered in {statistics.median(waits):.1f} s, all in {max(waits):.1f} s"


async def play_beside(name: str, load: Load, server: Server) -> None:
    """Play beside a load, and print how it went."""
    player, moves = Device(server.port), []
    await player.open_table("shut-the-box")
    others = asyncio.ensure_future(load(server.port))
    while not others.done() or len(moves) < 2:
        moves.append(await timed(player.post(player.table, player.next_move())))
        await asyncio.sleep(0.05)
    player.close()
    peak = worker_megabytes(server.process.pid, "VmHWM")
    print(f"{name}: {others.result()}. A move, p50/p99 {cuts(moves)} ms; worker {peak:.0f} MB")


# Each with its PARLOUR_LIMIT_FACTOR. A crowd could come from many addresses, so it is not left to
# the rate limits.
LOADS: dict[str, tuple[Load, int]] = {
    "a class opens the lab": (lambda port: whole_class(port, usual_lab), 1),
    "a class asks for the heaviest advice": (lambda port: whole_class(port, advice), 1),
    "the lab at its cap": (lambda port: crowd(port, [biggest_lab], [HEAVIEST]), 100),
    "100 Perfect players": (lambda port: crowd(port, [perfect_game], [HEAVIEST]), 100),
    "everything, under every rule": (
        lambda port: crowd(port, [light_advice, advice, biggest_lab, perfect_game], EVERY_RULE),
        100,
    ),
}
