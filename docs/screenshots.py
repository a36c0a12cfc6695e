"""Draws the README's pictures and the app's icons: .venv/bin/python -m docs.screenshots"""

import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import Browser

from app.factory import create_app
from app.settings import Settings
from tests.support.chromium import LAPTOP, Device, chromium, serving
from tests.support.luck import Loaded
from tests.support.visitors import InProcess, Visitor


def pontoon(host: Visitor, _luck: Loaded) -> None:
    """Four squares into a game with a robot."""
    host.set_up("pontoon", "Ann", ("", "easy"))
    for square in (6, 0):
        host.press(square=square)


def shut_the_box(host: Visitor, luck: Loaded) -> None:
    """The second player is half way to making a 9."""
    luck.will_roll(4, 5, 3, 4, 6, 2, 6, 5, 1, 1, 1, 1, 5, 3, 2, 2, 6, 3)
    host.set_up("shut-the-box", ("", "perfect"), "Ben", "Grandma")
    for box in (8, 4, 6):
        host.press(action="roll")
        host.press(box=box)


def draw_icons(browser: Browser) -> None:
    """The favicon's die, on felt that reaches every edge, since phones cut out their own shape."""
    static = Path(__file__).parent.parent / "static"
    favicon = (static / "favicon.svg").read_text()
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin: 10%; background: #17573f">{favicon}')
        page.screenshot(path=static / f"icon-{size}.png")


def main() -> None:
    """Set each scene with loaded dice, and photograph it on a laptop."""
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        draw_icons(browser)
        luck = Loaded(seed=3).load_dice(pytest.MonkeyPatch())
        app = create_app(Settings(Path(folder)), rng=luck)
        with serving(app) as address:
            for scene, scheme in ((pontoon, "light"), (shut_the_box, "dark")):
                scene(host := InProcess(app), luck)
                context = browser.new_context(
                    base_url=address, viewport=LAPTOP, color_scheme=scheme, reduced_motion="reduce"
                )
                picture = Path(__file__).with_name(f"{scene.__name__.replace('_', '-')}.png")
                Device(context, address).take_over(host).page.screenshot(path=picture)


if __name__ == "__main__":
    main()
