"""Hurried fingers, old browsers and other keyboards."""

import pytest
from playwright.sync_api import expect

from tests.support.luck import ALL_FIVES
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
    device.stop_clock()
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


@pytest.mark.parametrize(("kind", "piece"), [("pontoon", "#square-20"), ("shut-the-box", "#roll")])
def test_a_tap_outside_the_menu_closes_it_and_does_nothing_else(hurried, host, kind, piece):
    host.start(kind)
    hurried.take_over(host).pause()
    hurried["#menu > summary"].tap()
    hurried.pause()
    box = hurried[piece].bounding_box()
    hurried.page.touchscreen.tap(box["x"] + 10, box["y"] + box["height"] - 10)
    expect(hurried["#rules"]).to_be_hidden()
    hurried.from_menu("Invite")  # requests go in order, so a move would have landed first
    hurried.says("invite", "Scan to join")
    assert host.look().version == 2


def test_escape_closes_the_menu_and_leaves_the_focus_on_it(phone, host):
    host.start("pontoon")
    phone.take_over(host)["#menu > summary"].press("Enter")
    phone["#rules"].press("Escape")
    expect(phone["#rules"]).to_be_hidden()
    expect(phone["#menu > summary"]).to_be_focused()


def test_tabbing_out_of_the_menu_closes_it(phone, host):
    host.start("pontoon")
    phone.take_over(host)["#menu > summary"].press("Enter")
    phone["#shortcuts > summary"].press("Tab")
    expect(phone["#rules"]).to_be_hidden()


def test_a_second_tap_on_try_again_starts_no_new_game(phone, host):
    host.start("pontoon")
    phone.take_over(host).expects_failed_requests = True
    new_game = phone["#restart button"].bounding_box()
    phone.context.set_offline(True)
    phone["#square-0"].click()
    retry = phone["#trouble button"].bounding_box()
    phone.context.set_offline(False)
    phone.click("Try again")
    phone.shows(version=2)
    phone.pause()
    phone.page.mouse.click(new_game["x"] + new_game["width"] / 2, 22)  # the bar is still there
    expect(phone["#trouble"]).to_be_empty()
    phone.page.mouse.click(retry["x"] + retry["width"] / 2, 22)
    expect(phone["#rules"]).to_be_visible()
    assert host.look().version == 2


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
    luck.will_deal(ALL_FIVES).will_roll(*[1] * 8)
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
