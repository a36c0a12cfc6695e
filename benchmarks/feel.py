"""How soon a press shows on a slow network, and how long a computer's turn takes to watch."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.scale import sized
from tests.support.chromium import LAN_HOST, PHONE, Device, chromium
from tests.support.servers import parlour_serve

DELAY, PRESSES, TURNS = sized(300, 50), sized(10, 2), sized(8, 1)

# From the press to the first frame in which the piece looks different, and to the answer.
_WATCH = """(selector) => { window.timing = new Promise((done) => {
  const looks = () => {
    const s = getComputedStyle(document.querySelector(selector) ?? document.body);
    return [s.transform, s.backgroundColor, s.opacity].join(); };
  addEventListener("click", ({ timeStamp }) => {
    const [before, version] = [looks(), state().version];
    let shown;
    const frame = () => {
      if (looks() !== before) shown ??= performance.now() - timeStamp;
      if (state().version === version) return requestAnimationFrame(frame);
      done([shown, performance.now() - timeStamp]);
    };
    requestAnimationFrame(frame);
  }, { capture: true, once: true });
}) }"""


def presses(phone: Device, kind: str) -> None:
    """Play with every request delayed."""
    phone.page.goto(f"/{kind}")
    phone.click("New Game")
    phone.shows(status="playing")
    times: dict[str, list[list[float]]] = {}
    while sum(map(len, times.values())) < 2 * PRESSES:
        if phone.shown.status != "playing":
            phone.click("New Game")
            phone.shows(status="playing")
        ((name, value),) = phone.shown.next_move().items()
        piece = {"square": f"#square-{value}", "box": f"#box-{value} span"}.get(name, ".dice > *")
        phone.page.evaluate(_WATCH, piece)
        phone.move(lambda button: button.tap())
        times.setdefault(name, []).append(phone.page.evaluate("timing"))
    for name, taken in times.items():
        shown, answered = zip(*taken, strict=True)
        print(
            f"{name}: shows in {statistics.median(shown):.0f} ms, at worst {max(shown):.0f};",
            f"answered in {statistics.median(answered):.0f} ms",
        )


def computers_turn(phone: Device) -> None:
    """Watch a robot play alone, with no delay."""
    seconds = []
    for _ in range(TURNS):
        phone.page.goto("/shut-the-box/setup")
        phone.click("Remove seat 2")
        phone["#player-2"].wait_for(state="detached")
        phone["#player-1"].select_option("highest")
        phone.click("Start the game")
        phone.shows(status="playing")
        start = time.perf_counter()
        phone.page.wait_for_selector("#board:not([data-pause])")
        seconds.append(time.perf_counter() - start)
    print(f"A computer's turn: {statistics.fmean(seconds):.1f} s, at most {max(seconds):.1f}")


def main() -> None:
    """In Chromium, at a phone's size."""
    with (
        tempfile.TemporaryDirectory() as folder,
        parlour_serve(Path(folder)) as server,
        chromium() as browser,
    ):
        address = f"http://{LAN_HOST}:{server.port}"
        phone = Device(
            browser.new_context(base_url=address, viewport=PHONE, has_touch=True), address
        )
        computers_turn(phone)
        phone.context.clear_cookies()
        slow = {
            "offline": False,
            "latency": DELAY,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        }
        network = phone.context.new_cdp_session(phone.page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", slow)
        for kind in ("pontoon", "shut-the-box"):
            presses(phone, kind)


if __name__ == "__main__":
    main()
