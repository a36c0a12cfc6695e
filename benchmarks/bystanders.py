"""One player, while idle pages, a slow disk or slow senders use the server. See `against.py`."""

import asyncio
import socket
from contextlib import ExitStack
from statistics import median

from benchmarks.client import Device, cuts, keeping_up, timed, worker_megabytes
from benchmarks.scale import sized
from tests.support.servers import Server

IDLE_PAGES, PAGES_AT_A_TABLE, SENDERS = sized(5000, 10), 5, sized(200, 10)
PRESSES = sized(300, 6)


async def _presses(player: Device, count: int = PRESSES) -> list[float]:
    player.close()
    times = []
    for _ in range(count):
        async with asyncio.timeout(5):
            times.append(await timed(player.post(player.table, player.next_move())))
        await asyncio.sleep(0.05)
    return times


async def idle_pages(busy: Server, quiet: Server) -> None:
    """Presses at one server that holds thousands of pages, and at the same time at an empty one."""
    pages = [Device(busy.port) for _ in range(IDLE_PAGES)]
    for number, page in enumerate(pages):
        if number % PAGES_AT_A_TABLE:
            await page.get(pages[number - number % PAGES_AT_A_TABLE].table)
        else:
            await page.open_table("pontoon")
        page.close()
    players = [Device(busy.port), Device(quiet.port)]
    for player in players:
        await player.open_table("pontoon")
    # Real pages were not all opened in the same moment, so nor do they all ask again at once.
    async with keeping_up(dict.fromkeys(pages), spread=sized(28, 0.1)) as failures:
        among, alone = map(median, await asyncio.gather(*map(_presses, players)))
        megabytes = worker_megabytes(busy.process.pid)
    print(
        f"{IDLE_PAGES:,} idle pages, {len(failures)} errors: worker {megabytes:.0f} MB;",
        f"a press {among:.1f} ms against {alone:.1f} ms with none: {among / alone:.2f} times",
    )


async def slow_disk(side: str, server: Server) -> None:
    """A page of one table, while another's moves each wait for the disk."""
    player, reader, times = Device(server.port), Device(server.port), []
    await player.open_table("pontoon")
    await reader.open_table("pontoon")
    playing = asyncio.ensure_future(_presses(player, sized(20, 2)))
    while not playing.done():
        times.append(await timed(reader.get(reader.table)))
        await asyncio.sleep(0.02)
    print(f"{side}: p50/p99 ms: a move {cuts(playing.result())}, another page {cuts(times)}")


async def slow_senders(side: str, server: Server) -> None:
    """Presses, beside requests whose bodies never arrive."""
    player = Device(server.port)
    await player.open_table("pontoon")
    before = cuts(await _presses(player, PRESSES // 3))
    head = (
        "POST /pontoon HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
    )
    with ExitStack() as held:
        for _ in range(SENDERS):
            sender = held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            sender.sendall(head.encode())
        try:
            beside = str(cuts(await _presses(player, PRESSES // 3)))
        except TimeoutError:
            beside = "no answer"
    print(f"{side}: a press, p50/p99 ms: {before}; beside {SENDERS} slow senders: {beside}")
