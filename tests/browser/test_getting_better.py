"""Puzzles and the advisor, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE


def in_view(device, selector):
    device.page.wait_for_load_state()
    boxes = [each.bounding_box() for each in device[selector].all()]
    return boxes and all(0 <= box["y"] <= PHONE["height"] - box["height"] for box in boxes)


def answer_somehow(phone):
    """Play any move: on the board, if that is where the puzzle is played."""
    while not phone["#verdict"].count():
        phone.pause()
        pieces = "#surface button:not([aria-disabled], .flipped)"
        with phone.page.expect_response(lambda response: response.status == 200):
            phone[f"{pieces}, #check:not([aria-disabled]), [name=answer]:visible"].last.dblclick()
        expect(phone["[data-pressed]"]).to_have_count(0)


def test_a_hurried_child_gets_through_the_daily_five(phone):
    phone.page.goto("/daily")
    for number in range(1, 6):
        expect(phone["h1"]).to_have_text(f"Daily puzzle {number} of 5")
        assert in_view(phone, "#headline, #surface, #check")
        answer_somehow(phone)
        assert in_view(phone, "#verdict, #surface, #reason, [rel=next]")
        phone.pause()
        phone["[rel=next]"].click()
    phone.says("share", "Streak: 1")
    phone.page.go_back()
    expect(phone["#verdict"]).to_be_visible()


@pytest.mark.parametrize(
    "query", ["open=1,3,5,6,8&roll=11&to_beat=4", "open=1,2&one_die=high-shut&boxes=12"]
)
def test_the_advice_and_the_keys_are_in_view_together(phone, query):
    phone.page.goto(f"/advisor?{query}")
    assert in_view(phone, "#advice, #open, #roll")


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize(
    "change",
    [
        lambda phone: phone["[name=open][value='3']"].press("Space"),
        lambda phone: phone["[name=open][value='2']"].press("Space"),
        lambda phone: phone["#to_beat"].fill("4"),
    ],
    ids=["a box shut", "a box opened", "a score typed"],
)
def test_advice_goes_when_its_position_changes(device, script, change):
    phone = device(java_script_enabled=script)
    phone.page.goto("/advisor?open=1,3,5,6,8&roll=11&after=1")
    expect(phone["#advice"]).to_be_visible()
    expect(phone["#changed"]).to_be_hidden()
    change(phone)
    for gone in ("#advice", "#figures"):
        expect(phone[gone]).to_be_hidden()
    expect(phone["#changed"]).to_be_visible()


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize(
    "go_on",
    [
        lambda phone: phone["[name=shut].button"].click(),
        lambda phone: phone["[name=open][value='9']"].press("Space"),
        lambda phone: phone["#next-step button"].click(),
    ],
    ids=["as advised", "by hand", "the wrong roll"],
)
def test_the_advisor_takes_no_new_roll_until_the_last_is_dealt_with(device, script, go_on):
    phone = device(java_script_enabled=script)
    phone.page.goto("/advisor?roll=9")
    expect(phone["#roll [value='5']"]).to_be_hidden()
    go_on(phone)
    expect(phone["#roll [value='5']"]).to_be_visible()


def test_advice_goes_when_a_score_is_edited_and_the_new_score_is_used(phone):
    phone.page.goto("/advisor?open=1,3,5,6,8&roll=11&to_beat=40")
    phone.says("advice", "Shut 8 and 3.")
    phone["#to_beat"].fill("4")
    expect(phone["#advice"]).to_be_hidden()
    phone.click("Use these numbers")
    phone.says("advice", "Shut 6 and 5.")
    assert in_view(phone, "#advice")


@pytest.mark.parametrize(("zone", "day"), [("America/Los_Angeles", 15), ("Australia/Sydney", 16)])
def test_a_first_visit_gets_the_players_own_day(device, clock, zone, day):
    # In each zone, this is an hour at which the date is not UTC's.
    clock.now += {15: 20, 16: 7}[day] * 60 * 60
    phone = device(timezone_id=zone)
    phone.page.clock.set_fixed_time(clock.now)
    phone.page.goto("/daily", wait_until="commit")
    expect(phone["#puzzle"]).to_have_attribute("data-day", f"2027-01-{day}")


def test_a_puzzle_keeps_up_with_quick_presses(phone):
    phone.page.goto("/puzzles?game=shut-the-box&open=1,3,5,6,8&roll=11&to_beat=4")
    phone.page.evaluate("['box-6', 'box-5', 'check'].forEach((id) => byId(id).click())")
    expect(phone["#puzzle"]).to_have_attribute("data-result", "right")


def test_each_quick_press_of_next_is_a_step_of_the_review(phone, host):
    host.set_up("shut-the-box", *[("", "perfect")] * 4, boxes="12")
    phone.take_over(host, f"{host.table}/games/1")
    phone["#next"].click(click_count=8)
    phone.says("message", "Step 8 of")


def test_the_lab_plays_again_at_each_press(phone):
    phone.page.goto("/lab?players=random&games=50")
    for _ in range(2):
        before = phone["#results"].text_content()
        phone.click("Play the games")
        expect(phone["#results"]).not_to_have_text(before)


def test_a_puzzle_says_when_the_network_is_lost_and_can_be_pressed_again(phone):
    phone.expects_failed_requests = True
    phone.page.goto("/puzzles?game=shut-the-box&open=1,3,5,6,8&roll=11")
    phone.context.set_offline(True)
    phone["#box-8"].click()
    phone.says("trouble", "No answer came.")
    phone.context.set_offline(False)
    phone.pause()
    phone["#box-8"].click()
    phone.says("prompt", "3 more")
    expect(phone["#trouble"]).to_be_empty()
