"""Both games to the end: with the script, without it, and by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.luck import ALL_FIVES, CLEAN_SWEEP
from tests.support.servers import cold_gunicorn, parlour_serve

TITLES = ["Pontoon", "Shut the Box"]
SHORT_TURN = (6, 6, 1, 1, 1, 1)
"""Dice that shut two boxes, then one, and then none."""


@pytest.mark.parametrize("title", TITLES)
def test_with_the_script_the_page_is_never_reloaded(phone, luck, title):
    luck.will_deal(ALL_FIVES).will_roll(*SHORT_TURN * 2)
    phone.page.goto("/")
    phone.click(f"Play {title}")
    phone.shows(status="playing")
    phone.page.evaluate("window.sameDocument = true")
    phone.finish()
    phone.says("headline", "win")
    phone.click("New Game")
    phone.shows(status="playing")
    assert phone.page.evaluate("window.sameDocument") is True
    assert phone.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("practice", ["on", "sums"], ids=["easier", "harder"])
def test_practice_is_played_to_the_end_with_dice_that_can_be_read(phone, host, luck, practice):
    host.set_up("shut-the-box", "Ann", practice=practice)
    luck.will_roll(*(face for dice, _ in CLEAN_SWEEP for face in dice))
    phone.take_over(host)
    for (first, second), boxes in CLEAN_SWEEP:
        phone.pause()
        phone["#roll"].click()  # which at the harder level reads Check, after the first roll
        phone.shows(dice=f"{first} {second}")
        expect(phone["#felt .die"].first).to_have_css("opacity", "1")
        for box in boxes:
            phone.pause()
            phone[f"#box-{box}"].click()
            expect(phone[f"#box-{box}"]).to_have_class(re.compile("flipped|shut"))
    if practice == "sums":
        phone.click("Check")
    phone.says("headline", "shuts the box")


def test_wrong_answers_in_harder_practice_leave_the_board_ready(phone, host, luck):
    host.set_up("shut-the-box", "Ann", practice="sums")
    luck.will_roll(1, 1, 1, 1)
    phone.take_over(host)
    wrong_sum, wrongly_stuck = ["#box-3", "#roll"], ["#stuck"]
    for control in ["#roll", *wrongly_stuck, *wrong_sum]:
        version = phone.shown.version
        phone.pause()
        phone[control].click()
        phone.shows(version=version + 1)
    phone.shows(status="playing", dice="1 1")


def test_a_match_is_played_to_its_champion(phone, host, luck):
    host.set_up("shut-the-box", "Ann", "Ben", match="rounds", target=2)
    luck.will_roll(*[1] * 16)
    phone.take_over(host).finish()
    phone.click("Next round")
    phone.shows(round=2, status="playing")
    phone.finish()
    phone.says("headline", "champion")


def test_everyone_plays_at_once(device, host, visitor, luck):
    host.set_up("shut-the-box", "Ann", play="together", action="invite")
    (guest := visitor()).join(host.table, "Ben")
    host.forge(host.table, action="new")
    luck.will_roll(*[1] * 8)
    phones = [device().take_over(player, host.table) for player in (host, guest)]
    for control, result in (("#roll", "Need 2"), ("#box-2", "Made 2"), ("#roll", None)):
        for phone in phones:
            phone.pause()
            phone[control].click()
            if result:
                phone.says("felt", result)
    for phone in phones:
        phone.shows(status="over")


@pytest.mark.parametrize(
    ("server", "title"), [(parlour_serve, "Pontoon"), (cold_gunicorn, "Shut the Box")]
)
def test_without_the_script_on_a_real_server(device, tmp_path, server, title):
    with server(tmp_path) as running:
        phone = device(running.url, java_script_enabled=False)
        phone.page.goto("/")
        phone.click(f"Play {title}")
        phone.shows(status="playing")
        phone.finish()
        phone.says("headline", "win")


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize("title", TITLES)
def test_by_tab_and_enter_alone(device, luck, title, script):
    luck.will_deal(ALL_FIVES).will_roll(*SHORT_TURN * 2)
    laptop = device(viewport=LAPTOP, java_script_enabled=script)

    def tab_to(button):
        focused = button.and_(laptop[":focus"])
        for _ in range(60):
            if focused.count():
                return laptop.page.keyboard.press("Enter")
            laptop.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {button}")

    laptop.page.goto("/")
    tab_to(laptop.page.get_by_role("button", name=f"Play {title}"))
    laptop.shows(status="playing")
    laptop.finish(press=tab_to)
    laptop.says("headline", "win")


def test_shut_the_box_by_shortcuts_alone(phone, host, luck):
    luck.will_roll(*SHORT_TURN, 5, 6, 4, 6, 1, 1, 1, 1, 1, 1, 1, 1)  # boxes 10, 11 and 12 too
    host.set_up("shut-the-box", "Ann", "Bo", "Cy", boxes="12")
    phone.take_over(host)
    phone.finish(press=lambda button: phone.page.keyboard.press(button.get_attribute("data-key")))
    phone.says("headline", "win")


def test_shortcuts_are_listed_and_can_be_turned_off_for_good(phone, host):
    host.start("shut-the-box")
    phone.take_over(host)
    phone.from_menu("Keyboard shortcuts")
    phone.says("shortcuts", "Flip that box")
    phone["#use-shortcuts"].uncheck()
    phone.page.reload()
    phone.page.keyboard.press("r")
    phone.from_menu("Invite")  # requests go in order, so a roll would have landed first
    phone.says("invite", "Scan to join")
    phone.shows(dice="")


def test_arrows_cross_the_grid_and_focus_survives_a_move(phone, host):
    host.start("pontoon")
    phone.take_over(host)["#square-0"].focus()
    for key in ("ArrowUp", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft", "Enter"):
        phone.page.keyboard.press(key)
    phone.shows(version=2)
    expect(phone[":focus"]).to_have_accessible_name(
        f"Row 2, column 2: {host.page.numbers('values')[6]}, taken by Player 1"
    )
    phone.page.keyboard.press("ArrowDown")
    expect(phone["#square-11"]).to_be_focused()
