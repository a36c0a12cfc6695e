"""Hints, reviews, the advisor and the lab."""

import pytest

from app.web.games.shut_the_box import lab
from tests.support.luck import FIVE_OF_EACH


def hinted(page):
    return [int(b["value"]) for b in page.all("button") if "hinted" in b.attrs.get("class", "")]


def rows(table):
    return [[cell.text for cell in row.children] for row in table.find("tbody").all("tr")]


def test_a_pontoon_hint_marks_a_winning_value_only_on_request(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    assert hinted(host.start("pontoon")) == []
    page = host.get(host.page.find(id="assist")["href"])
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
    page = host.get(f"{host.table}?hint=1")
    assert page.message == "Shut 6 and 5: you win 36% of the time, against 17% with 8 and 3."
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
    assert host.get(f"{host.table}?hint=1").message.startswith("Lift 3 and 1. Shut 4")


def test_a_hint_says_plainly_when_pontoon_is_lost(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.start("pontoon")
    host.press(square=2)
    assert host.get(f"{host.table}?hint=1").message.startswith("You will lose unless")


def test_a_table_can_turn_hints_off(host):
    assert not host.set_up("pontoon", "Ada", "Ben", no_hints="on").find(id="assist")
    page = host.get(f"{host.table}?hint=1")
    assert (hinted(page), page.message) == ([], "Hints are turned off at this table.")


def test_a_pontoon_review_says_where_the_game_was_thrown_away(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.set_up("pontoon", "Ada", "Ben")
    for square in (2, 4, 9, 14, 7, 0):
        host.press(square=square)
    page = host.get(host.page.find(id="review")["href"])
    assert "Ben lost, and threw the game away at move 4." in page.said("verdicts")
    assert "Took a 5 at a total of 13, when a 2 would have won." in page.said("verdicts")
    assert [row[2] for row in rows(page.find("table"))] == [*["Ada"] * 3, "Ben", *["Ada"] * 3]


def test_a_box_review_leads_with_each_players_costliest_move(host, luck):
    host.set_up("shut-the-box", "Ada")
    luck.will_roll(4, 5, 1, 1)
    for button in ({"action": "roll"}, {"box": 4}, {"box": 3}, {"box": 2}, {"action": "roll"}):
        host.press(**button)
    verdict = host.get(f"{host.table}/games/1").said("verdicts")
    assert verdict.startswith("Ada scored 36, with unlucky dice and costly choices.")
    assert "Expected score: 11.2 at the start" in verdict
    assert "Shutting 4, 3 and 2 instead of 9 cost" in verdict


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


@pytest.mark.parametrize("boxes", ["1,3,5,6,8", "8+6;5+3+1", "1&open=3&open=5&open=6&open=8"])
def test_the_advisor_ranks_the_moves(host, boxes):
    page = host.get(f"/advisor?open={boxes}&roll=11&to_beat=4")
    assert [row[:2] for row in rows(page.find("table"))] == [
        ["6 and 5", "35.9%"],
        ["8 and 3", "17.1%"],
    ]
    page = host.get(page.find(id="advice").find("a")["href"])
    assert page.find("form").values()["open"] == ["1", "3", "8"]


def test_the_advisor_is_one_press_from_an_answer(host):
    host.get("/advisor")
    assert host.press(roll=9).said("advice").startswith("Shut 9: you score")
    assert "score of 15" in host.get("/advisor?open=1,5,9&roll=4").said("advice")
    assert "Roll one die" in host.get("/advisor?open=1,2&one_die=high-shut").said("advice")


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("/advisor?roll=1", "from 2 to 12"),
        ("/advisor?open=13&boxes=12", "from 1 to 12"),
        ("/advisor?open=1,11&roll=12", "from 1 to 9"),
        ("/advisor?shown=9", "at least one box"),
        ("/advisor?to_beat=many", "from 0 to 45"),
        ("/advisor?after=100", "from 0 to 99"),
        (f"/lab?players=random&games={lab.MOST_GAMES + 1}", f"to {lab.MOST_GAMES:,}"),
        ("/lab?players=lucky", "highest, random, perfect"),
        ("/lab?players=" + "random," * 7, "1 to 6 players"),
        ("/lab?players=random&seed=-1", "The seed"),
    ],
)
def test_bad_questions_are_explained(host, url, reason):
    page = host.get(url)
    assert page.code == 422
    assert reason in page.said("errors")


def test_the_lab_shows_results_and_charts_that_a_seed_repeats(host):
    form = host.get("/lab").find("form")
    page = host.submit(form, {"games": "20,000", "seed": 4})
    perfect, _, random = rows(page.find(id="results"))
    assert (perfect[0], random[0]) == ("Perfect", "Random")
    assert float(perfect[3]) < 12 < 19 < float(random[3])
    figures = page.all("figure")
    assert len(figures) == 4
    assert rows(figures[-1])[5][::3] == ["7", "16.667%"]
    assert host.get(page.url).text == page.text


def test_the_lab_copes_with_one_game(host):
    for seed in range(12):
        assert host.get(f"/lab?players=highest,perfect&games=1&seed={seed}").find(id="results")


@pytest.mark.slow
def test_at_a_big_table_losing_a_small_chance_is_still_bad_luck(host):
    host.set_up("shut-the-box", *[("", "perfect")] * 60, boxes="12")
    verdicts = host.get(f"{host.table}/games/1").find(id="verdicts").all("li")
    assert "unlucky dice and perfect choices" in verdicts[0].text
    assert sum("and won" in v.text for v in verdicts) == len(host.look().numbers("winners"))


def test_the_advisor_redraws_its_boxes_for_new_house_rules(host):
    form = host.get("/advisor?open=1,2").find("form")
    page = host.submit(form, {"boxes": "10", "one_die": "low-sum", "roll": ""})
    assert page.find("form").values()["open"] == ["1", "2", "10"]
    assert page.find("button", name="roll", value=1)
