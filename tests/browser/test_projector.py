"""What a room sees on a projector of 1280 x 720."""

import pytest
from playwright.sync_api import expect

from app.common.network import Door
from app.web import lan
from tests.browser.faults import axe_faults, boxes
from tests.support.chromium import LAN_HOST, LAPTOP
from tests.support.classes import make_class, sit
from tests.support.visitors import InProcess


def gather(app, host, players):
    host.lobby("shut-the-box")
    for number in range(players):
        InProcess(app).join(host.table, f"Pupil {number + 1}")
    host.look()


@pytest.mark.parametrize("players", [0, 24])
def test_the_whole_lobby_is_on_the_screen(app, device, host, players):
    gather(app, host, players)
    projector = device(viewport=LAPTOP).take_over(host)
    parts = boxes(projector, ".invite__qr, .invite__address, .invite__code, #players li, #new")
    assert max(part["bottom"] for part in parts) <= 720
    assert boxes(projector, ".invite__qr")[0]["height"] > 300


@pytest.mark.parametrize("players", [4, 13, 24])
def test_the_boxes_fill_the_wall(app, device, host, players):
    gather(app, host, players)
    host.press(action="new", typed={"play": "together"})
    small = boxes(device(viewport=LAPTOP).take_over(host), "#finals li")
    assert sum(box["width"] * box["height"] for box in small) > 0.5 * 1280 * 720
    assert max(box["bottom"] for box in small) <= 720


def test_letting_devices_in_is_accessible_and_shows_the_address_in_place(app, device, host, site):
    lan.install(app, Door(lambda: None))
    host.lobby("pontoon")
    laptop = device(site.replace(LAN_HOST, "localhost"), reduced_motion="reduce").take_over(host)
    assert list(axe_faults(laptop)) == []
    laptop.click("Let other devices join")
    laptop.says("invite", "Scan to join")
    expect(laptop["#no-phone"]).to_be_hidden()


def test_in_a_narrow_window_the_walls_offer_to_let_devices_in_is_not_squeezed(
    app, device, host, site
):
    lan.install(app, Door(lambda: None))
    gather(app, host, 2)
    host.press(action="new", typed={"play": "together"})
    narrow = device(site.replace(LAN_HOST, "localhost")).take_over(host)
    warning, button = boxes(narrow, "#lan p, #lan button")
    assert button["top"] >= warning["bottom"]


@pytest.mark.parametrize(
    ("lesson", "part", "least"), [("adding", "li b", 17), ("pontoon", "li p", 80)]
)
def test_31_pupils_boards_can_be_read_on_an_old_projector(app, device, host, lesson, part, least):
    names = [f"Pupil {number}" for number in range(1, 32)]
    url = make_class(host, "\n".join(names), lesson=lesson)
    for name in names:
        sit(InProcess(app), url, name)
    host.get(f"{url}/wall")
    projector = device(viewport={"width": 1024, "height": 768}).take_over(host)
    (frame,), boards = boxes(projector, "#boards"), boxes(projector, "#boards li")
    assert len(boards) == 31
    assert max(board["bottom"] for board in boards) <= frame["bottom"] <= 768
    # A digit's size, or the width of a grid.
    measure = "parseFloat(getComputedStyle(e).fontSize)" if lesson == "adding" else "e.clientWidth"
    assert projector[f"#boards {part}"].first.evaluate(f"(e) => {measure}") >= least
