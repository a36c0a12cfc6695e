"""The rules pages, hints and reviews."""

import re

import pytest

from tests.support.luck import FIVE_OF_EACH


def hinted(page):
    return [int(b["value"]) for b in page.all("button") if "hinted" in b.attrs.get("class", "")]


def rows(table):
    return [[cell.text for cell in row.children] for row in table.find("tbody").all("tr")]


@pytest.mark.parametrize("game", ["pontoon", "shut-the-box"])
def test_the_rules_call_each_robot_by_its_name_alone(host, game):
    page = host.get(f"/{game}/rules")
    assert [name.text for name in page.all("b")] == ["Easy Robot", "Tricky Robot", "Expert Robot"]
    assert "Perfect" not in page.text


def test_a_pontoon_hint_marks_a_winning_value_only_on_request(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    assert hinted(host.start("pontoon")) == []
    page = host.press(action="hint")
    assert hinted(page) == [2, 7, 12, 17, 22]
    assert page.message.startswith("Take a 3")
    assert hinted(host.press(square=2)) == []


def test_a_box_hint_knows_the_score_to_beat_and_stays_while_boxes_are_flipped(host, luck):
    host.start("shut-the-box")
    first = [((4, 5), [9]), ((4, 4), [8]), ((3, 4), [7]), ((5, 6), [6, 5]), ((3, 3), [3, 2, 1])]
    second = [((6, 6), []), ((4, 5), [9]), ((3, 4), [7]), ((3, 3), [4, 2]), ((5, 6), [])]
    for dice, boxes in first + second:
        luck.will_roll(*dice)
        host.press(action="roll")
        for box in boxes:
            host.press(box=box)
    page = host.press(action="hint")
    assert page.message == (
        "Shut 6 and 5. Then you get down to 4 or less on 12 of the 36 rolls, "
        "against 3 if you shut 8 and 3."
    )
    assert hinted(page) == hinted(host.press(box=6)) == [5, 6]


def test_a_hint_says_to_lift_a_worse_choice(host, luck):
    host.set_up("shut-the-box", "Ada", one_die="high-shut")
    for dice, boxes in [
        ((4, 5), [9]),
        ((4, 4), [8]),
        ((3, 4), [7]),
        ((5, 6), [6, 5]),
        ((1, 1), [2]),
        ((2, 2), [3, 1]),
    ]:
        luck.will_roll(*dice)
        host.press(action="roll")
        for box in boxes:
            host.press(box=box)
    assert host.press(action="hint").message.startswith("Lift 3 and 1. Shut 4")


def test_a_hint_says_plainly_when_pontoon_is_lost(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.start("pontoon")
    host.press(square=2)
    assert host.press(action="hint").message.startswith("You will lose unless")


def test_a_table_can_turn_hints_off(host):
    assert not host.set_up("pontoon", "Ada", "Ben", no_hints="on").find(id="assist")
    page = host.forge(host.table, action="hint")
    assert hinted(page) == []
    assert page.message == "Hints are turned off at this table."


def test_a_pontoon_review_says_where_the_game_was_thrown_away(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.set_up("pontoon", "Ada", "Ben")
    for square in (2, 4, 9, 14, 7, 0):
        host.press(square=square)
    page = host.get(host.page.find(id="review")["href"])
    assert "Ben lost, but could have won at move 4." in page.said("verdicts")
    assert "Took a 5 at a total of 13, when a 2 would have won." in page.said("verdicts")
    assert [row[2] for row in rows(page.find("table"))] == [*["Ada"] * 3, "Ben", *["Ada"] * 3]
    puzzle = host.get(page.find(id="verdicts").all("a")[-1]["href"])
    assert puzzle.find(id="puzzle")["data-total"] == "13"
    assert host.press(answer=2).find(id="puzzle")["data-result"] == "right"


def test_a_box_review_leads_with_each_players_costliest_move(host, luck):
    host.set_up("shut-the-box", "Ada")
    luck.will_roll(4, 5, 1, 1)
    for button in ({"action": "roll"}, {"box": 4}, {"box": 3}, {"box": 2}, {"action": "roll"}):
        host.press(**button)
    verdict = host.get(f"{host.table}/games/1").said("verdicts")
    assert verdict.startswith("Ada scored 36. Unlucky dice. Costly choices.")
    figures = r"scores 11.2 on average. The dice cost (\S+) points. The choices cost (\S+) points."
    assert 11.2 + sum(map(float, re.search(figures, verdict).groups())) == pytest.approx(
        36, abs=0.15
    )
    lead, _fold, rest = verdict.partition("in figures")
    assert "it was better to shut 9 than 4, 3 and 2." in lead
    assert "points" not in lead
    assert "Shutting 4, 3 and 2 instead of 9 cost" in rest
    again = host.page.find(id="verdicts").all("a")[-1]
    assert again.text == "Try the roll of 9 again"
    host.get(again["href"])
    assert host.press(answer=9).find(id="puzzle")["data-result"] == "right"


@pytest.mark.parametrize(
    ("kind", "computers", "rules"),
    [
        ("pontoon", ["easy", "perfect"], {}),
        ("shut-the-box", ["random"], {"one_die": "low-sum"}),
        ("shut-the-box", ["random", "perfect", "highest"], {"boxes": 10, "one_die": "high-shut"}),
    ],
)
def test_a_review_steps_from_the_first_position_to_the_last(host, kind, computers, rules):
    end = host.set_up(kind, *(("", name) for name in computers), **rules)
    page = host.get(end.find(id="review")["href"])
    while page.find(id="next").enabled:
        assert page.status == "playing"
        page = host.get(page.find(id="next")["href"])
    for name in ("status", "winners", "total" if kind == "pontoon" else "open"):
        assert page.state(name) == end.state(name)
    assert host.get(f"{host.table}/games/1?step=99999").message == page.message


@pytest.mark.parametrize(("kind", "robot"), [("pontoon", "easy"), ("shut-the-box", "random")])
def test_a_review_offers_no_retry_of_a_robots_move(host, kind, robot):
    host.set_up(kind, ("", robot), ("", robot))
    verdicts = host.get(f"{host.table}/games/1").said("verdicts")
    assert "Biggest mistake" in verdicts
    assert "Try " not in verdicts


def test_how_to_win_says_when_its_puzzle_has_other_rules(host):
    assert "puzzle, by the usual rules" in host.get("/pontoon/how-to-win?limit=30").text
    assert "puzzle, by the usual rules" not in host.get("/pontoon/how-to-win").text


def test_past_games_are_listed_in_pages_without_the_abandoned_ones(host):
    host.start("pontoon")
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"player": ["easy", "easy"]})
    for _ in range(29):
        host.press(action="new")
    first = host.get(f"{host.table}/games")
    older = host.get(first.find("main").all("a")[-1]["href"])
    listed = [link.text for page in (first, older) for link in page.find("ul").all("a")]
    assert listed == [f"Review game {number}" for number in range(31, 1, -1)]
    assert "not finished" in host.get(f"{host.table}/games/1").text
    assert "no such game" in host.get(f"{host.table}/games/{10**30}").text


@pytest.mark.slow
def test_at_a_big_table_losing_a_small_chance_is_still_bad_luck(host):
    host.set_up("shut-the-box", *[("", "perfect")] * 60, boxes="12")
    verdicts = host.get(f"{host.table}/games/1").find(id="verdicts").all("li")
    assert "Unlucky dice. Perfect choices." in verdicts[0].text
    assert sum("and won" in v.text for v in verdicts) == len(host.look().numbers("winners"))
