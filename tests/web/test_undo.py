"""Slips are forgiven, one step back, and at nobody else's cost."""

import pytest

from tests.support.luck import FIVE_OF_EACH


@pytest.fixture(autouse=True)
def _known_grid(luck):
    luck.will_deal(FIVE_OF_EACH)


def offered(visitor):
    button = visitor.look().find("button", value="undo")
    return button and button.text


def test_a_losing_move_is_taken_back_with_its_win_and_the_review_shows_it(host, store):
    host.set_up("pontoon", "Ada", "Ben")
    for square in (4, 9, 14, 19, 24):
        lost = host.press(square=square)
    page = host.press(action="undo")
    assert page.status == "playing"
    assert page.state("total") == "20"
    assert page.state("turn") == "0"
    assert page.message == "That move was taken back."
    assert "win" not in page.said("players")
    assert "moved on" in host.press(action="undo", on=lost).message
    assert "nothing" in host.forge(host.table, action="undo").message
    assert "Review game" not in host.get(f"{host.table}/games").text

    host.look()
    host.press(square=0)
    assert host.press(square=5).said("players") == "Players Ada winner · 1 win Ben"
    assert [event.kind for event in store.load(host.code).round.log[-4:]] == [
        "take",
        "undo",
        "take",
        "take",
    ]
    assert (
        "Ada took a 5 here, and it was taken back"
        in host.get(f"{host.table}/games/1?step=4").message
    )
    assert "taken back" in host.page.said("verdicts")


def test_the_chance_ends_when_the_next_game_begins(host):
    host.start("pontoon")
    host.finish()
    host.press(action="new")
    assert not offered(host)


@pytest.mark.parametrize(("options", "total"), [({}, "0"), ({"no_hints": "on"}, None)])
def test_against_the_computer_its_reply_goes_too_unless_hints_are_off(host, options, total):
    host.set_up("pontoon", "Ada", ("", "easy"), **options)
    after = host.press(square=0).state("total")
    assert bool(offered(host)) == bool(total)
    assert host.forge(host.table, action="undo").state("total") == (total or after)


def test_between_two_devices_it_is_the_opponents_to_offer(host, visitor):
    host.start("pontoon")
    host.press(action="invite")
    (guest := visitor()).join(host.table, "Gus")
    (watcher := visitor()).get(host.table)
    host.forge(host.table, square=4)
    assert [offered(each) for each in (host, guest, watcher)] == [
        None,
        "Let them take that back",
        None,
    ]
    assert host.forge(host.table, action="undo").state("total") == "5"
    assert guest.press(action="undo").state("total") == "0"
    assert host.look().my_turn


def test_a_roll_is_never_taken_back(host):
    host.start("shut-the-box")
    dice = host.press(action="roll").state("dice")
    assert offered(host) is None
    assert host.forge(host.table, action="undo").state("dice") == dice


@pytest.mark.parametrize("presses", [1, 3])
def test_an_abandoned_game_comes_back_whole_however_often_new_game_was_pressed(
    host, luck, store, presses
):
    luck.will_roll(1, 1, 1, 1, 4, 5)
    host.set_up("shut-the-box", ("", "highest"), "Ada")
    host.press(action="roll")
    before = host.press(box=4)
    for _ in range(presses):
        luck.will_roll(1, 1, 1, 1)
        host.press(action="new")
    page = host.press(action="undo")
    for part in ("headline", "prompt", "felt", "players"):
        assert page.said(part) == before.said(part)
    assert store.game(store.load(host.code), 2) is None
    host.finish()
    assert host.press(action="new").state("seen").startswith("2.")


def test_a_guest_is_told_why_the_board_has_been_cleared(host, visitor):
    host.lobby("pontoon")
    guest = visitor()
    guest.join(host.table, "Ben")
    host.look()
    host.press(action="new")
    assert "The host has begun" not in guest.look().said("message")
    host.press(action="new")
    assert guest.look().said("message").startswith("The host has begun a new game.")


def test_undo_never_deletes_a_finished_game(host):
    host.set_up("shut-the-box", "Ada")
    host.press(action="roll")
    host.press(action="new")
    host.manage("stand-in", "Ada")
    assert not offered(host)
    assert "nothing" in host.forge(host.table, action="undo").message
    assert "Review game 2" in host.get(f"{host.table}/games").text


def test_new_game_during_a_robots_last_moves_shows_the_result_first(host, luck):
    host.set_up("shut-the-box", "Ada", ("", "highest"))
    luck.will_roll(1, 1, 1, 1, 4, 5, 1, 1, 1, 1)
    host.press(action="roll")
    seen = host.press(box=2).state("seen")
    assert host.press(action="roll", typed={"seen": seen}).status == "playing"
    page = host.press(action="new", typed={"seen": host.page.state("seen")})
    assert page.said("headline") == "Tricky Robot wins!"
    assert "just ended" in page.message
    assert host.press(action="new").status == "playing"


def test_an_abandoned_game_is_gone_once_a_person_moves_in_the_new_one(host):
    host.start("shut-the-box")
    host.press(action="roll")
    host.press(action="new")
    assert offered(host) == "Undo"
    host.press(action="roll")
    assert not offered(host)
