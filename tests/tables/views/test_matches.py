"""An evening: setting up a match, its board, its sheet and its history."""

import pytest

from tests.support.luck import ALL_FIVES, sweep


def sheet(page):
    return [row.text for row in page.find(id="sheet").find("tbody").all("tr")]


def test_one_game_is_the_default_with_nothing_of_matches_on_the_board(host):
    page = host.start("shut-the-box")
    assert page.state("scores") == "- -"
    assert page.find(id="match") is None
    assert "data-round" not in page.find(id="board").attrs
    assert "open" not in host.get("shut-the-box/setup").find(id="matches").attrs


def test_a_match_by_total_from_first_roll_to_rematch(host, luck, lose, make_app):
    host.set_up("shut-the-box", "Ann", "Ben", match="rounds", target="２")
    sweep(host, luck)
    assert host.page.status == "playing"
    assert host.page.state("scores") == "0 -"
    page = lose(host)
    assert [page.state(name) for name in ("round", "totals", "champions")] == ["1", "0 43", ""]
    assert page.said("new") == "Next round"
    assert page.said("match") == "Round 1 of 2. Ann leads."
    assert "Carry on" in host.get("").text

    cookie = host.client.get_cookie("parlour").value
    host.client = make_app().test_client()
    host.client.set_cookie("parlour", cookie)
    host.look()
    page = host.press(action="new")
    assert page.state("turn") == "1"
    assert page.said("match") == "Round 2 of 2. Ben has 43, and is 43 behind."
    lose(host, 9)
    page = lose(host)
    assert page.said("headline") == "Ann is the champion!"
    assert page.state("champions") == "0"
    assert page.state("winners") == "1"
    assert sheet(page) == ["Ann champion 0 43 43", "Ben 43 34 77"]

    link = page.find(id="sheet").all("a")[-1]
    assert link.text == "34"
    assert "Ben scored 34" in host.get(link["href"]).said("felt")
    assert "Best play scores" in host.page.said("verdicts")
    past = host.get(f"{host.table}/games")
    assert past.find("h2").text == "2 rounds: won by Ann"
    assert "Round 2. Ben 34, Ann 43. 15 January 2027" in past.text
    assert sheet(host.get(past.find("section").find("a")["href"])) == sheet(page)
    page = host.press(action="new", on=page)
    assert page.state("round") == "1"
    assert page.state("totals") == "0 0"
    assert "1 match won" in page.said("players")


def test_best_of_three_alternates_and_undo_takes_back_a_championship(host, luck):
    luck.will_deal([5] * 75)
    assert (
        host.set_up("pontoon", "Ann", "Ben", match="wins").said("match")
        == "Best of three, round 1. Ann needs 2 wins."
    )
    firsts = []
    for _ in range(3):
        firsts.append(host.page.state("turn"))
        if not host.finish().state("champions"):
            host.press(action="new")
    assert firsts == ["0", "1", "0"]
    assert sheet(host.page) == ["Ben champion 1 0 1 2", "Ann 0 1 0 1"]
    page = host.press(action="undo")
    assert page.state("champions") == ""
    assert page.state("totals") == "1 1"
    assert "match won" not in page.text
    host.finish()
    assert "1 match won" in host.press(action="new").said("players")


def test_one_who_is_out_watches_and_one_press_plays_the_computers_out(host, lose):
    host.set_up("shut-the-box", "Ann", ("", "perfect"), ("", "highest"), match="out", target=43)
    assert host.page.said("match") == "Out at 43, round 1. Ann needs 42 or less to stay in."
    page = lose(host)
    assert page.said("new") == "Play it out"
    assert sheet(page)[-1] == "Ann out 43 43"
    page = host.press(action="new")
    assert page.state("champions") in ("1", "2")
    assert page.state("scores")[0] == "-"


def test_a_match_of_computers_is_bounded_and_taken_up_by_the_next_press(host, service, clock):
    clock.tick = 0.25
    page = host.set_up("shut-the-box", ("", "random"), ("", "highest"), match="rounds", target=12)
    assert 2 < int(page.state("round")) < 12
    assert host.press(action="new").state("champions") == "1"


def test_alone_out_is_how_long_you_last(host, lose):
    host.set_up("shut-the-box", "Ann", match="out")
    lose(host)
    host.press(action="new")
    assert lose(host).said("headline") == "Ann lasted 2 rounds"


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"scoring": "count"}, "Out at 9"),
        ({"scoring": "digits"}, "Out at 1,000"),
        ({"boxes": 12}, "Out at 78"),
    ],
)
def test_a_number_left_blank_suits_the_scoring(host, options, title):
    assert (
        host.set_up("shut-the-box", "Ann", match="out", **options).said("match").startswith(title)
    )


@pytest.mark.parametrize(
    ("kind", "seats", "options", "field", "reason"),
    [
        ("shut-the-box", 2, {"match": "rounds", "target": "0"}, "target", "from 1 to 100"),
        ("shut-the-box", 2, {"match": "wins", "target": "lots"}, "target", "whole number"),
        ("shut-the-box", 2, {"match": "out", "target": "5001"}, "target", "to 5,000"),
        ("shut-the-box", 1, {"match": "wins", "target": "2"}, "match", "at least two"),
        ("pontoon", 2, {"match": "out", "target": "45"}, "match", "no scores"),
    ],
)
def test_a_match_that_makes_no_sense_is_explained_at_its_field(
    host, kind, seats, options, field, reason
):
    page = host.set_up(kind, *["Ann", "Ben"][:seats], **options)
    assert page.code == 422
    assert reason in page.said(f"{field}-error")
    assert page.find(id="target")["value"] == options["target"]
    assert page.find(id="name-1")["value"] == "Ann"


def test_the_set_up_shows_the_tables_match_again(host):
    host.set_up("shut-the-box", "Ann", match="out", target=60)
    values = host.get(f"{host.table}/setup").find("form").values()
    assert values["match"] == ["out"]
    assert values["target"] == ["60"]


@pytest.mark.parametrize(
    ("scoring", "score", "example"), [("count", 8, 3), ("digits", 13456789, 125)]
)
def test_the_board_the_review_and_the_rules_use_the_scoring(host, lose, scoring, score, example):
    host.set_up("shut-the-box", "Ann", "Ben", scoring=scoring)
    assert lose(host).said("headline") == f"Ann scored {score:,}"
    assert lose(host).state("scores") == f"{score} {score}"
    assert f"Ann scored {score:,} and won" in host.get(f"{host.table}/games/1").said("verdicts")
    assert f"you score {example}." in host.get(f"shut-the-box/rules?table={host.code}").text


def test_the_gap_counts_the_scores_already_made_in_this_round(host, lose):
    host.set_up("shut-the-box", "Al", "Bea", match="rounds", target=3)
    lose(host)
    page = lose(host, 9)
    assert page.said("headline") == "Bea wins the round."
    assert "confetti" not in page.html
    assert host.press(action="new").message == "Bea goes first this round."
    assert lose(host, 9).said("match") == "Round 2 of 3. Al has 43, and is 25 ahead."


def test_there_is_confetti_for_a_person_and_none_for_a_robot(host, luck):
    for seats, confetti in [(("Ann", ("", "easy")), False), ((("", "easy"), "Ann"), True)]:
        luck.will_deal(ALL_FIVES)
        host.set_up("pontoon", *seats)
        assert ("confetti" in host.finish().html) == confetti


@pytest.mark.parametrize(
    ("kind", "options", "rule"),
    [
        ("shut-the-box", {"match": "out", "target": 45}, "out at 45"),
        ("shut-the-box", {"match": "rounds", "target": 3}, "3 rounds. The lowest total wins."),
        ("pontoon", {"match": "wins", "target": 2}, "first to win 2 rounds"),
    ],
)
def test_the_rules_page_tells_of_the_tables_match(host, kind, options, rule):
    host.set_up(kind, "Ann", "Ben", **options)
    assert rule in host.get(f"{kind}/rules?table={host.code}").said("match-rule")
    assert "win at once" not in host.page.text
