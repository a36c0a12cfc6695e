"""What each side's own script does in Chromium: how often it asks, and how soon it shows a move."""

import random
import statistics
import time
from collections import defaultdict
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page

from benchmarks.scale import sized
from tests.support.chromium import chromium
from tests.support.servers import Server

LEFT_OPEN, WATCHERS = sized(120, 1), sized(6, 1)
GAPS = sized((2, 2, 10, 2, 2, 600), (0,))
"""Seconds between one move and the next, each with up to a second more."""

_NOTE_VERSIONS = """() => {
  window.shown = {};
  addEventListener("shown", () => (shown[state().version] ??= Date.now()));
}"""


def _opened(browser: Browser, address: str) -> Page:
    page = browser.new_context().new_page()
    page.goto(address)
    return page


def left_open(browser: Browser, sides: dict[str, Server]) -> None:
    """Count the requests from a game on one screen, in mid-game and once it is over."""
    requests: dict[tuple[str, str], list[object]] = {}
    pages = {}
    for side, server in sides.items():
        for status in ("playing", "over"):
            page = pages[status, side] = _opened(browser, f"{server.url}pontoon")
            page.get_by_role("button", name="New Game").click()
            page.wait_for_selector('#board[data-status="playing"]')
            while page.get_attribute("#board", "data-status") != status:
                page.dispatch_event("[name=square]:not([aria-disabled])", "click")
                page.wait_for_timeout(200)
    for key, page in pages.items():
        requests[key] = []
        page.on("request", lambda request, key=key: requests[key].append(request))
    page.wait_for_timeout(LEFT_OPEN * 1000)
    for status in ("playing", "over"):
        ours, theirs = (len(requests[status, side]) for side in sides)
        print(f"left open for {LEFT_OPEN} s, {status}: {ours} requests against {theirs}")
    for page in pages.values():
        page.context.close()


def until_shown(browser: Browser, sides: dict[str, Server]) -> None:
    """From sending a move until a watcher's page has it."""
    moves, watchers = [], []
    for side, server in sides.items():
        for _ in range(WATCHERS):
            host = server.visitor()
            host.set_up("shut-the-box", "Ann", "Ben", "Cy")
            watchers.append((side, host, _opened(browser, urljoin(server.url, host.table))))
    for side, host, page in watchers:
        page.evaluate(_NOTE_VERSIONS)
        host.move()  # from which the first gap is counted
        due = time.time()
        for gap in GAPS:
            due += gap + random.random()
            moves.append((due, f"{side}, after {gap} s", host, page))
    sent = []
    for due, side, host, page in sorted(moves, key=lambda move: move[0]):
        time.sleep(max(0, due - time.time()))
        at = time.time()
        host.move()
        sent.append((side, page, host.page.state("version"), at * 1000))
    time.sleep(sized(5, 1))
    delays: dict[str, list[float]] = defaultdict(list)
    for side, page, version, at in sent:
        delays[side].append(page.evaluate("shown")[version] - at)
    for side, each in sorted(delays.items()):
        print(
            f"{side}: a watcher shows {len(each)} moves after {statistics.fmean(each):.0f} ms",
            f"on average, and {max(each):.0f} at worst",
        )


def in_chromium(sides: dict[str, Server]) -> None:
    """Both sides at once, in one browser."""
    with chromium() as browser:
        left_open(browser, sides)
        until_shown(browser, sides)
