"""Practice in which the pupil does the sums."""

import re

import pytest

from tests.support.luck import CLEAN_SWEEP, sweep


@pytest.fixture
def answer(host, luck):
    host.set_up("shut-the-box", "Ann", "Ben", practice="sums")

    def answer(boxes=(), then=()):
        """Flip these boxes and press Roll, with those dice to come."""
        luck.will_roll(*then)
        for box in boxes:
            host.press(box=box)
        return host.press(action="roll")

    return answer


def words(page):
    labels = [element.attrs.get("aria-label", "") for element in page]
    return " ".join([page.find("main").text, page.state("news"), *labels])


def test_the_total_is_nowhere_even_in_a_hint_or_after_wrong_answers(host, answer):
    pages = [
        answer(then=(5, 6)),
        host.press(action="hint", typed={"seen": "1.1"}),
        answer([9]),
        answer([9, 3]),
    ]
    pages += [host.press(action="stuck"), host.press(box=9), host.press(box=2)]
    assert [page for page in pages if re.search(r"\b11\b|fit|Need|Made", words(page))] == []
    assert not re.search(r"\b11\b", host.get(f"{host.table}/games/1/turns").text)
    assert pages[0].pressable("box") == [*range(1, 10)]


def test_a_wrong_answer_gets_a_nudge_then_the_reason_and_costs_nothing(host, answer):
    answer(then=(3, 4))
    assert answer([5, 1]).message == "Not quite, but good try! Count the spots again."
    assert (
        answer([5, 3]).message
        == "5 and 3 make 8, which is more than the dice show. Try again, or press “I can't go”."
    )
    assert host.press(action="stuck").message == "You can go: there is a way that uses box 7."
    page = answer([5, 2], then=(1, 2))
    assert page.state("open") == "1 3 4 6 7 8 9"
    assert page.state("dice") == "1 2"
    assert page.state("turn") == "0"


def test_a_dead_end_looks_like_any_roll_until_the_player_says_so(host, answer):
    live = answer(then=(1, 1))
    hint = host.press(action="hint").message
    dead = answer([2], then=(1, 1))
    for part in ("prompt", "actions", "felt", "players"):
        assert dead.said(part) == live.said(part)
    assert dead.status == "playing"
    assert dead.state("scores") == "- -"
    assert dead.state("turn") == "0"
    assert host.press(action="hint").message == hint
    assert answer([1]).message.startswith("Not quite")
    page = host.press(action="stuck")
    assert page.state("scores") == "43 -"
    assert page.state("turn") == "1"
    assert page.said("headline") == "Ann scored 43"


def test_the_last_boxes_are_checked_like_any_others(host, answer):
    boxes = ()
    for dice, following in CLEAN_SWEEP[:4]:
        answer(boxes, then=dice)
        boxes = following
    answer(boxes, then=(4, 5))
    assert answer([4, 3, 2, 1]).message.startswith("Not quite")
    answer([4, 3, 2], then=(1, 1))
    assert host.press(box=1).status == "playing"
    assert host.page.said("roll") == "Check"


def test_shutting_the_box_and_a_computers_dead_end_both_end_a_turn(host, luck):
    luck.will_roll(1, 1, 1, 1)
    assert (
        host.set_up("shut-the-box", ("", "perfect"), "Ann", practice="sums").state("scores")
        == "43 -"
    )
    sweep(host, luck)
    assert host.page.status == "playing"
    assert host.press(action="roll").state("winners") == "1"
    assert host.get(f"{host.table}/games/1?step=3").said("felt").endswith("scored 43")
    assert host.get(f"{host.table}/games/1?step=99").state("open") == ""


def test_i_cant_go_is_no_move_in_the_usual_game(host):
    host.start("shut-the-box")
    assert host.forge(host.table, action="stuck").version == 1
