"""Puzzles, their addresses, and the daily five."""

from datetime import date

import pytest

from app.coach.views import daily
from app.games.shut_the_box.coach import puzzle as box
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.solver import Stakes
from tests.support.nim import app_with_nim
from tests.support.plain_solvers import PlainBox, winning_values
from tests.support.visitors import InProcess

pytestmark = pytest.mark.slow
DAY = 24 * 60 * 60
BOX = PlainBox()
TO_BEAT_4 = "/puzzles?game=shut-the-box&open=1,3,5,6,8&roll=11&to_beat=4"


def shown(page):
    return {n[5:]: value for n, value in page.find(id="puzzle").attrs.items() if n[:5] == "data-"}


def best_answer(page):
    """Worked out from nothing but what the page says."""
    state = shown(page)
    if state["game"] == "pontoon":
        (value,) = winning_values(map(int, state["values"].split()), int(state["total"]))
        return str(value)

    def worth(answer):
        left = tuple(int(box) for box in state["open"].split() if box not in answer.split())
        if state["to-beat"]:
            return BOX.win(left, int(state["to-beat"]), int(state["after"]))
        return -BOX.score(left)

    return max((button["value"] for button in page.all("button", name="answer")), key=worth)


def answer(visitor, right=True):
    best, buttons = best_answer(visitor.page), visitor.page.all("button", name="answer")
    page = visitor.press(answer=next(b["value"] for b in buttons if (b["value"] == best) == right))
    assert shown(page)["result"] == ("right" if right else "wrong")
    return page


def go_on(visitor):
    return visitor.get(visitor.page.find("a", rel="next")["href"])


def do_the_daily(visitor, *rights):
    visitor.get("/daily")
    for right in rights or [True] * 5:
        answer(visitor, right)
        go_on(visitor)
    return visitor.page


def test_a_puzzle_states_its_stakes_and_gives_a_reason_that_can_be_counted(host):
    page = host.get(TO_BEAT_4)
    assert "A tie wins, so you need 4 or less" in page.said("facts")
    assert "result" not in shown(page)
    assert page.find("table") is None
    assert page.find(rel="next") is None
    page = host.press(answer="8 3")
    # From 1, 3 and 8, rolls of 8, 9, 11 and 12 will do. From 1, 5 and 6, only 11 and 12 will.
    assert page.said("reason") == (
        "Shut 6 and 5. Then you get down to 4 or less on 12 of the 36 rolls, "
        "against 3 if you shut 8 and 3."
    )
    assert "6 and 5 35.9%" in page.find("table").text


def test_a_pontoon_reason_says_which_value_has_run_out(host):
    host.get("/puzzles?game=pontoon&free=5,6,5,0,5&total=14")
    assert host.press(answer=1).said("reason") == (
        "Take a 3, to make 17. From 17 it takes a 4 to make 21, and there is no 4 left. "
        "Whatever is taken instead, the reply can make 21. "
        "Taking a 1 makes 15, and loses to a 2, which makes 17."
    )


@pytest.mark.parametrize(
    ("position", "answer", "counted"),
    [
        ("open=2&one_die=high-shut", "2", "1 in 6, against 1 in 36 with two dice"),
        ("open=1,5,6&one_die=high-shut&to_beat=1", "1", "3 in 36, against 0 in 6 with one"),
    ],
)
def test_a_reason_counts_in_good_english(host, position, answer, counted):
    host.get(f"/puzzles?game=shut-the-box&{position}")
    assert counted in host.press(answer=answer).said("reason")


@pytest.mark.parametrize("start", [TO_BEAT_4, "/daily"])
def test_the_first_answer_counts_whatever_is_pressed_next(host, start):
    asked = host.get(start)
    best, first = best_answer(asked), answer(host, right=False)
    again = host.press(answer=best, on=asked)
    assert "the first answer counts" in again.text
    assert again.said("puzzle") == first.said("puzzle") == host.get(first.url).said("puzzle")
    assert "0 of 1 puzzle." in host.get("/better").said("solved")


@pytest.mark.parametrize("start", ["/puzzles", "/daily"])
def test_a_friend_gets_the_same_puzzle_without_the_answer(host, visitor, start):
    asked = host.get(start)
    assert shown(host.get(start)) == shown(asked), "reloading is no way out of a puzzle"
    link = answer(host).said("puzzle-link")
    assert shown(visitor().get(link)) == shown(asked)
    following = go_on(host)
    assert start == "/daily" or shown(visitor().get(following.url)) == shown(following)


def test_puzzles_get_harder_with_success_and_easier_without(host):
    def level():
        return host.get("/better").said("pontoon").partition("level ")[2][0]

    seen = []
    host.get("/puzzles?game=pontoon")
    for _ in range(9):
        seen.append(shown(host.page))
        answer(host)
        go_on(host)
    assert {state["game"] for state in seen} == {"pontoon"}
    assert int(seen[0]["total"]) > 15 > int(seen[2]["total"]) > 9 > int(seen[4]["total"])
    assert level() == "5"
    for _ in range(2):
        host.get("/puzzles?game=pontoon")
        answer(host, right=False)
    assert level() == "4"


def test_the_games_take_turns_and_no_puzzle_comes_back_soon(host):
    addresses = []
    host.get("/puzzles")
    for _ in range(50):
        addresses.append(answer(host).url)
        go_on(host)
    assert len(set(addresses)) == 50
    assert ["pontoon" in address for address in addresses] == [True, False] * 25


def test_the_daily_five_end_in_a_line_that_gives_no_answer_away(host, visitor):
    page = do_the_daily(host, True, True, False, True, False)
    assert page.said("share") == (
        "Parlour daily five, 15 January 2027: 3/5 ✓✓✗✓✗ Streak: 1 "
        "http://localhost/daily?day=2027-01-15"
    )
    assert "UTC" not in page.text
    assert host.get("/daily").said("share") == page.said("share")
    assert visitor().get(page.url).find("h1").text == "Daily puzzle 1 of 5"


def test_a_days_five_are_fixed_by_its_date(app):
    # Changing these makes Parlours of different releases disagree.
    with app.test_request_context():
        found = [daily.puzzle_for(date(2027, 1, 1), level).query for level in range(1, 6)]
    assert found == [
        "game=shut-the-box&open=1,3,4,5,7&roll=11",
        "game=pontoon&free=5,4,3,2,5&total=11",
        "game=shut-the-box&open=2,3,5,7,8&roll=12&to_beat=3",
        "game=pontoon&free=3,7,1,3,6&total=15",
        "game=shut-the-box&open=1,4,5,8&roll=9&to_beat=7",
    ]


def test_a_streak_grows_by_the_day_and_ends_with_a_day_missed(host, clock):
    for streak in ("1 day", "2 days"):
        assert streak in do_the_daily(host, *[False] * 5).said("streak")
        clock.now += DAY
    assert "streak is 2 days" in host.get("/better").text
    clock.now += DAY
    assert "streak is" not in host.get("/better").text
    assert "1 day." in do_the_daily(host).said("streak")


def test_five_begun_before_midnight_can_be_finished_after_it(host, visitor, clock):
    (late := visitor()).get("/daily")
    do_the_daily(host, True, True)
    clock.now += DAY
    for _ in range(3):
        answer(host)
        go_on(host)
    assert "15 January 2027: 5/5" in host.page.said("share")
    assert "2 days" in do_the_daily(host).said("streak")
    assert late.get("/daily").find("h1").text == "Daily puzzle 1 of 5"


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("puzzles?game=chess", "does not name a game"),
        ("puzzles?open=1", "does not name a game"),
        ("puzzles?game=pontoon&total=3", "how many squares"),
        ("puzzles?game=pontoon&free=5,5,5,5,5&total=22", "from 0 to 21"),
        ("puzzles?game=pontoon&free=5,5,5,5,5&total=9", "No game has"),
        ("puzzles?game=pontoon&free=25,25,5,5,5&total=0", "No game has"),
        ("puzzles?game=pontoon&free=4,4,4,4,4&total=21", "Every square loses"),
        ("puzzles?game=shut-the-box&roll=7", "which boxes are open"),
        ("puzzles?game=shut-the-box&open=1,2,3", "what was rolled"),
        ("puzzles?game=shut-the-box&open=1,2,10&roll=3", "from 1 to 9"),
        ("puzzles?game=shut-the-box&open=1,5,9&roll=6", "no choice"),
        ("puzzles?game=shut-the-box&open=1,2,3&roll=%00", "from 2 to 12"),
        ("puzzles?game=shut-the-box&open=1,2,3&roll=3&to_beat=0", "from 1 to 45"),
        ("puzzles?game=shut-the-box&open=1,2,3&roll=3&boxes=11", "9, 10 or 12"),
        ("puzzles?game=shut-the-box&open=1,2,3&roll=3&scoring=golf", "sum, count"),
        ("daily?n=6", "from 1 to 5"),
        ("daily?day=tuesday", "must be a date"),
        ("daily?day=2027-01-17&n=1", "has not begun"),
    ],
)
def test_a_bad_address_is_explained(host, address, reason):
    page = host.get(address)
    assert page.code == 404
    assert reason in page.said("failure")


@pytest.mark.parametrize("start", [TO_BEAT_4, "/daily"])
@pytest.mark.parametrize(
    ("sent", "reason"), [({"answer": "99"}, "not one of"), ({"csrf_token": "old"}, "expired")]
)
def test_a_press_that_goes_wrong_comes_back_to_the_puzzle(host, start, sent, reason):
    asked = host.get(start)
    page = host.press(answer=best_answer(asked), typed=sent)
    assert shown(page) == shown(asked)
    assert reason in page.text
    answer(host)


@pytest.mark.parametrize(
    ("rules", "boxes", "roll", "stakes", "right", "wrong", "fact"),
    [
        (ShutTheBox(scoring="digits"), range(1, 10), 12, Stakes(), "7 5", "9 3", "one number"),
        (ShutTheBox(scoring="count"), range(1, 10), 12, Stakes(), "9 3", "6 3 2 1", "number of"),
        (ShutTheBox(12), range(1, 13), 12, Stakes(30, 2), "12", "6 3 2 1", "2 perfect players"),
        (ShutTheBox(one_die="high-shut"), [1, 2], None, Stakes(), "1", "2", "choose one die"),
    ],
)
def test_a_choice_from_any_real_game_can_be_tried_again(
    app, visitor, rules, boxes, roll, stakes, right, wrong, fact
):
    address = f"/puzzles?{box.BoxPuzzle(Position(rules, frozenset(boxes), roll, stakes)).query}"
    for result, given in (("right", right), ("wrong", wrong)):
        assert fact in (player := visitor()).get(address).said("facts")
        assert shown(player.press(answer=given))["result"] == result


def test_equal_answers_are_all_right(app, visitor):
    won_either_way = "/puzzles?game=shut-the-box&open=1,2,3&roll=3&to_beat=9"
    two_openings = "/puzzles?game=pontoon&free=5,5,5,5,5&total=0"
    for address, rights in ((won_either_way, {"3", "2 1"}), (two_openings, {"2", "3"})):
        for button in visitor().get(address).all("button", name="answer"):
            (player := visitor()).get(address)
            result = shown(player.press(answer=button["value"]))["result"]
            assert (result == "right") == (button["value"] in rights)


def test_get_better_is_the_one_way_in_and_all_its_links_work(host):
    assert host.get("").find("a", href="/better")
    links = [link["href"] for link in host.get("/better").find("main").all("a")]
    assert {"/daily", "/advisor", "/lab", "/pontoon/how-to-win"} <= set(links)
    assert {host.get(link).code for link in links} == {200}
    assert "saves 9.0 points a game" in host.get("/shut-the-box/how-to-win").text


def test_a_game_may_have_no_puzzles(make_app):
    host = InProcess(app_with_nim(make_app))
    host.set_up("nim", "Ada", ("", "greedy"), sticks=1)
    assert host.press(take=1).status == "over"
    assert "Nim" not in host.get("/better").said("progress")
    assert [host.get(url).code for url in ("/nim/how-to-win", "/puzzles?game=nim")] == [404, 404]
    assert "5/5" in do_the_daily(host).said("share")
