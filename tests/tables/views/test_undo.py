"""Slips are forgiven, one step back, and at nobody else's cost."""

import pytest

from app.coach.store import Progress
from app.tables.model.table import Tally
from tests.support.luck import CLEAN_SWEEP, FIVE_OF_EACH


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


def test_undo_never_deletes_a_game_that_a_person_has_played(host):
    host.set_up("shut-the-box", "Ada")
    host.press(action="roll")
    host.press(action="new")
    host.press(action="roll")
    host.manage("stand-in", "Ada")
    assert not offered(host)
    assert "nothing" in host.forge(host.table, action="undo").message
    assert "Review game 2" in host.get(f"{host.table}/games").text


ROBOT_IS_STUCK = 1, 1, 1, 1
ROBOT_SHUTS_THE_BOX = [face for dice, _boxes in CLEAN_SWEEP for face in dice]


def stored(store, host):
    """All that is kept of the host's table and progress, but for versions and times."""
    table = store.load(host.code)
    return (
        table.round,
        [(seat.tally, seat.pending) for seat in table.seats],
        [store.game(table, number) for number in range(1, 9)],
        Progress(store.database).record(table.host),
    )


@pytest.mark.parametrize("sweeps", [[1], [0, 1], [1, 0], [1, 1], [1, 1, 1, 0, 0]], ids=str)
def test_games_that_a_robot_wins_by_itself_do_not_end_the_chance_and_are_dropped(
    host, luck, store, lose, sweeps
):
    luck.will_roll(*ROBOT_IS_STUCK)
    host.set_up("shut-the-box", ("", "highest"), "Ada")
    lose(host, 9)
    luck.will_roll(*ROBOT_IS_STUCK, 4, 5)
    host.press(action="new")
    host.press(action="roll")
    page, before = host.press(box=4), stored(store, host)
    for sweep in sweeps:
        luck.will_roll(*(ROBOT_SHUTS_THE_BOX if sweep else ROBOT_IS_STUCK))
        assert host.press(action="new").status == ("over" if sweep else "playing")
    assert host.press(action="undo").said("players") == page.said("players")
    assert stored(store, host) == before


@pytest.mark.parametrize("rounds_on", [0, 1, 2])
def test_a_matchs_round_comes_back_though_robots_have_won_it_and_the_next(
    host, luck, store, rounds_on
):
    luck.will_roll(*ROBOT_IS_STUCK * 2, 4, 5)
    host.set_up("shut-the-box", *[("", "highest")] * 2, "Ada", match="wins", target=2)
    page, before = host.press(action="roll"), stored(store, host)
    for _ in range(1 + rounds_on):
        luck.will_roll(*ROBOT_SHUTS_THE_BOX)
        host.press(action="new")
    back = host.press(action="undo")
    assert [back.said(part) for part in ("match", "players")] == [
        page.said(part) for part in ("match", "players")
    ]
    assert stored(store, host) == before


def test_a_match_that_stand_ins_play_out_is_dropped_with_its_champion(host, store):
    host.set_up("shut-the-box", "Ada", ("", "highest"), match="rounds", target=3)
    host.press(action="roll")
    host.press(action="new")
    host.manage("stand-in", "Ada")
    host.look()
    assert host.press(action="new").state("champions")
    host.press(action="take-back")
    page = host.press(action="undo")
    assert (page.status, page.state("round"), page.state("totals")) == ("playing", "1", "0 0")
    table = store.load(host.code)
    assert {seat.tally for seat in table.seats} == {Tally()}
    assert store.count_finished(table) == 0


def test_a_robot_that_loses_with_the_first_move_adds_nothing_to_progress(
    host, luck, store, monkeypatch
):
    monkeypatch.setattr(luck, "choice", min)  # a grid of 1s
    host.set_up("pontoon", ("", "easy"), "Ada", limit=5, highest=9)
    before = stored(store, host)
    monkeypatch.setattr(luck, "choice", max)  # and of 9s
    assert host.press(action="new").status == "over"
    host.press(action="undo")
    assert stored(store, host) == before


def test_the_set_up_asks_before_it_ends_the_chance(host, luck):
    luck.will_roll(*ROBOT_IS_STUCK)
    host.set_up("shut-the-box", ("", "highest"), "Ada")
    host.press(action="roll")
    luck.will_roll(*ROBOT_SHUTS_THE_BOX)
    host.press(action="new")
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"boxes": "12"})
    assert offered(host) == "Undo"


@pytest.mark.parametrize("endings", [1, 2])
def test_after_end_the_round_is_undone_each_players_turn_counts_once(
    host, visitor, store, lose, endings
):
    host.lobby("shut-the-box")
    (ann := visitor()).join(host.table, "Ann")
    (ben := visitor()).join(host.table, "Ben")
    host.forge(host.table, action="new", play="together")
    lose(ann)
    for _ in range(endings):
        host.look()
        host.press(action="finish")
        host.press(action="undo")
    assert lose(ben, 9).status == "over"
    table = store.load(host.code)
    counted = [
        Progress(store.database).record(seat.person).figures.values() for seat in table.seats
    ]
    assert [[(each.games, each.total) for each in own] for own in counted] == [[(1, 43)], [(1, 34)]]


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


@pytest.mark.parametrize("then", ["undo", "new"])
def test_ending_a_round_that_nobody_has_moved_in_does_not_end_the_chance(host, store, then):
    host.set_up("shut-the-box", "Ada", ("", "highest"), play="together")
    host.press(action="roll")
    before = stored(store, host)
    for action in ("new", "finish", then, "undo"):
        host.press(action=action)
    assert stored(store, host) == before
