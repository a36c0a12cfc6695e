"""Hurried fingers, old browsers and other keyboards."""

import pytest
from playwright.sync_api import expect

from tests.support.luck import FIVE_OF_EACH
from tests.support.programs import ROOT

AS_SAFARI_15 = """
delete AbortSignal.timeout;
delete SubmitEvent.prototype.submitter;
for (const name of ["at", "findLast"]) delete Array.prototype[name];
delete Object.hasOwn; delete window.structuredClone; delete Navigator.prototype.wakeLock;
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""


@pytest.fixture(params=["script", "no script"])
def hurried(request, device):
    return device(java_script_enabled=request.param == "script", has_touch=True)


def twice(device, control, has_acted):
    """Tap, and tap the same place once what follows has been drawn, with time held still."""

    def slowed(route):
        styles = (ROOT / "static/base.css").read_text()
        route.fulfill(body=styles.replace("guard .55s", "guard 55s"), content_type="text/css")

    control.tap(trial=True)
    device.page.route("**/base.css?*", slowed)
    device.page.add_init_script("Date.now = () => 0")
    device.page.evaluate("Date.now = () => 0")
    box = control.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    device.page.touchscreen.tap(*place)
    has_acted.first.wait_for()
    device.page.wait_for_load_state()
    device.page.touchscreen.tap(*place)
    device.page.wait_for_timeout(700)


def test_a_double_tap_on_carry_on_takes_no_square(hurried, host):
    host.start("pontoon")
    hurried.take_over(host).page.goto("/")
    twice(hurried, hurried.page.get_by_role("link", name="Carry on"), hurried["#grid"])
    assert host.look().version == 1


def test_a_double_tap_on_the_roll_that_ends_a_turn_rolls_once(hurried, host, luck):
    host.start("shut-the-box")
    luck.will_roll(1, 1, 1, 1)
    host.press(action="roll")
    host.press(box=2)
    twice(hurried.take_over(host), hurried["#roll"], hurried["[data-version='4']"])
    assert host.look().version == 4


def test_a_double_tap_removes_one_seat(hurried, host):
    host.set_up("shut-the-box", "Ann", "Bo", "Cy")
    hurried.take_over(host, f"{host.table}/setup")
    twice(hurried, hurried["[value=remove-1]"], hurried["#name-1[value=Bo]"])
    expect(hurried["[name=name]"]).to_have_count(2)


def test_back_to_a_form_that_was_posted_shows_our_page(hurried):
    hurried.page.goto("/shut-the-box/setup")
    hurried.click("Add a seat")
    hurried["#name-3"].wait_for()
    hurried.click("Start the game")
    hurried.shows(status="playing")
    hurried.page.go_back()
    expect(hurried["h1"]).to_have_text("Players for Shut the Box")


def test_without_the_script_the_focus_stays_at_the_board(device, host):
    host.start("shut-the-box")
    laptop = device(java_script_enabled=False).take_over(host)
    laptop.move(lambda button: button.press("Enter"))
    expect(laptop["#headline"]).to_be_focused()
    laptop.page.keyboard.press("Tab")
    expect(laptop["[name=box]:focus"]).to_have_count(1)


@pytest.mark.parametrize(
    ("removed", "in_place"),
    [(AS_SAFARI_15, True), ("delete window.AbortController", False)],
    ids=["Safari 15", "older"],
)
@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_a_game_without_the_newer_script_features(phone, host, luck, kind, removed, in_place):
    luck.will_deal(FIVE_OF_EACH).will_roll(*[1] * 8)
    phone.page.add_init_script(removed)
    host.start(kind)
    phone.take_over(host).page.evaluate("window.sameDocument = true")
    phone.finish()
    assert phone.page.evaluate("'sameDocument' in window") == in_place


@pytest.mark.parametrize(
    ("key", "code", "pressed"),
    [
        ("-", "Digit6", "box-6"),
        ("6", "Numpad6", "box-6"),
        ("-", "Minus", "box-11"),
        ("р", "KeyH", "assist"),
    ],
)
def test_a_key_does_what_its_player_means(phone, host, key, code, pressed):
    host.set_up("shut-the-box", "Ann", boxes=12)
    phone.take_over(host).page.evaluate(
        """([key, code]) => {
            addEventListener("click", (event) => (window.pressed = event.target.id));
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, code, bubbles: true}));
        }""",
        [key, code],
    )
    assert phone.page.evaluate("window.pressed") == pressed
