"""What the script adds: quick presses, retries, playback and announcements."""

import pytest
from playwright.sync_api import expect

from tests.support.luck import CLEAN_SWEEP, FIVE_OF_EACH


@pytest.fixture
def rolled_nine(host, luck):
    host.start("shut-the-box")
    luck.will_roll(4, 5)
    host.press(action="roll")
    return host


def hold_posts(device):
    """Keep POSTs from the server until the function that this gives is called."""
    held = []
    device.page.route(
        "**/t/*", lambda r: held.append(r) if r.request.method == "POST" else r.continue_()
    )

    def release():
        while not held:
            device.page.wait_for_timeout(10)
        device.page.unroute("**/t/*")

    return release


def test_quick_presses_on_two_boxes_and_roll_all_count(phone, rolled_nine):
    phone.take_over(rolled_nine)
    release = hold_posts(phone)
    for control in ("#box-4", "#box-5", "#roll"):
        phone[control].click(force=True)
    release()
    phone.shows(open="1 2 3 6 7 8 9")


@pytest.mark.parametrize("gap", [0, 150], ids=["before the answer", "after the answer"])
def test_a_double_click_counts_once(phone, rolled_nine, gap):
    phone.take_over(rolled_nine).stop_clock()
    phone["#box-4"].dblclick(delay=gap)
    phone["#box-5"].click()
    phone.says("felt", "Made 9")
    phone.shows(version=4)


def test_a_quick_second_square_is_not_played_for_the_opponent(phone, host, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.start("pontoon")
    phone.take_over(host)
    release = hold_posts(phone)
    phone["#square-2"].click()
    phone["#square-4"].click()
    release()
    phone.says("message", "not counted")
    phone.shows(total=3, turn=1)


@pytest.mark.parametrize("arrived", [False, True], ids=["request lost", "answer lost"])
def test_a_failed_request_says_so_and_can_be_retried(phone, rolled_nine, arrived):
    phone.take_over(rolled_nine).expects_failed_requests = True
    phone.context.set_offline(True)
    phone["#box-4"].click()
    phone.says("trouble", "No answer came")
    if arrived:
        rolled_nine.press(box=4)
    phone.context.set_offline(False)
    if not arrived:
        phone.click("Try again")
    expect(phone["#trouble"]).to_be_empty()
    phone.says("felt", "Need 5")
    assert "not counted" not in phone.shown.text
    phone.shows(version=3)


def test_each_roll_move_and_result_is_announced(phone, host, luck):
    host.set_up("shut-the-box", "Ann")
    phone.take_over(host)
    for dice, boxes in CLEAN_SWEEP:
        luck.will_roll(*dice)
        phone.click("Roll")
        phone.says("announcer", f"rolled {dice[0]} and {dice[1]}")
        for box in boxes:
            version = phone.shown.version
            phone.pause()
            phone[f"#box-{box}"].click()
            phone.shows(version=version + 1)
    phone.says("announcer", "Ann shuts the box!")
    expect(phone[".confetti--grand"]).to_be_attached()


@pytest.fixture
def computer_sweeps(phone, luck):
    luck.will_roll(*(face for dice, _ in CLEAN_SWEEP for face in dice))
    phone.page.goto("/shut-the-box/setup")
    phone["#player-1"].select_option("highest")
    phone.click("Start the game")
    phone.says("prompt", "The computer is playing")


@pytest.mark.usefixtures("computer_sweeps")
def test_a_computers_turn_plays_out_and_keeps_its_result(phone):
    for still_open in ("1 2 3 4 5 6 7 8", "1 2 3 4 5 6 7"):
        phone.page.wait_for_selector(f"#board[data-open='{still_open}']")
        shown = phone.shown
        assert shown.status == "playing"
        assert "winner" not in shown.said("players")
        assert "Tricky Robot" in shown.said("announcer")
    phone.page.get_by_role("link", name="Skip ahead").click()
    phone.shows(status="over", winners=0, open="")
    phone.says("announcer", "shuts the box and wins!")


def test_the_computer_answers_in_pontoon(phone):
    phone.page.goto("/")
    phone.click("Play the computer (Pontoon)")
    phone.shows(status="playing")
    phone["#square-0"].click()
    phone.says("announcer", "Easy Robot took")
    phone.shows(turn=0, version=2)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_dice_tumble_unless_reduced_motion_is_asked_for(device, host, motion):
    host.start("shut-the-box")
    phone = device(reduced_motion=motion).take_over(host)
    phone.page.evaluate("addEventListener('animationstart', (e) => (window.moved = true))")
    phone.move()
    phone.page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
    assert bool(phone.page.evaluate("window.moved")) == (motion != "reduce")


def test_a_hint_marks_the_board_in_place(phone, rolled_nine):
    phone.take_over(rolled_nine).page.keyboard.press("h")
    phone.says("announcer", "Shut 9")
    expect(phone[".hinted"]).to_have_accessible_name("Box 9, open, fits the roll, hinted")


def test_a_review_steps_in_place(phone, host):
    host.start("pontoon")
    host.finish()
    phone.take_over(host)["#review"].click()
    for step in (1, 2):
        phone.pause()
        phone["#next"].click()
        phone.says("message", f"Step {step} of")
    expect(phone["#next"]).to_be_focused()
    expect(phone[".taken"]).to_have_count(2)
    assert "step=2" in phone.page.url


def test_the_back_button_shows_the_real_board(phone, host):
    host.start("pontoon")
    phone.take_over(host).move()
    phone.from_menu("Rules")
    phone.page.wait_for_url("**/rules?*")
    phone.page.go_back()
    phone.shows(version=2)
    phone.move()


def test_a_press_shows_before_its_answer_says_when_that_is_slow_and_goes_back_if_refused(
    phone, rolled_nine
):
    phone.take_over(rolled_nine)
    upright = phone["#box-4 span"].bounding_box()["height"]
    phone.page.evaluate("stopAsking()")
    rolled_nine.press(box=9)  # on another device, which this one has not heard of
    release = hold_posts(phone)
    phone["#box-4"].click()
    phone.says("trouble", "Waiting")
    assert phone["#box-4 span"].bounding_box()["height"] < upright * 0.8
    release()
    phone.says("message", "not counted")
    expect(phone["#trouble"]).to_be_empty()
    expect(phone["#box-4 span"]).to_have_css("transform", "none")


def test_pressing_the_dice_rolls_them_and_they_tumble_while_the_roll_is_fetched(phone, host):
    host.start("shut-the-box")
    phone.take_over(host)
    release = hold_posts(phone)
    phone[".dice"].click()
    expect(phone[".dice i"].first).to_have_css("animation-name", "spin")
    release()
    phone.shows(version=2)


@pytest.mark.parametrize(
    ("mistake", "reported"),
    [
        ("dice.animate({rotate: '1turn'}, {duration: 300, iterations: Infinity})", "spinning"),
        ("dice.style.opacity = 0.6", "faded"),
        ("byId('box-1').firstChild.style.transform = 'rotateX(50deg)'", "the wrong way up"),
    ],
    ids=["spinning", "faded", "tilted"],
)
def test_any_test_fails_if_a_press_outlives_its_answer(phone, host, mistake, reported):
    host.start("shut-the-box")
    phone.take_over(host).page.evaluate(
        f"""addEventListener("shown", () => {{
            const dice = document.querySelector(".dice");
            {mistake};
        }})"""
    )
    with phone.page.expect_console_message():
        phone.click("Roll")
    assert reported in phone.errors[0]
    phone.page.goto("/")
    phone.errors.clear()


def test_computers_can_play_at_once_and_that_is_remembered(phone, host, luck):
    host.set_up("pontoon", "Ann", ("", "easy"))
    phone.take_over(host).from_menu("Computers play at once")
    asked = []
    phone.page.on(
        "request", lambda request: "since=&seen=1." in request.url and asked.append(request)
    )
    luck.will_roll(*(face for dice, _ in CLEAN_SWEEP for face in dice))
    host.set_up("shut-the-box", ("", "highest"))
    phone.page.goto(f"{host.table}?seen=0.0")
    phone.shows(status="over")
    assert len(asked) == 1
