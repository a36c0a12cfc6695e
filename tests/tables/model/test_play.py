"""The gate before a move, the computers' replies, and the tally."""

import pytest

from app.common.errors import Illegal, Malformed, Stale
from app.tables.model import joining, seats, starting
from tests.support.luck import FIVE_OF_EACH
from tests.support.tables import HOST


@pytest.fixture
def pontoon(at, luck):
    luck.will_deal(FIVE_OF_EACH)
    return at("pontoon", "Ada", "", guests=["Gus"])


def go_over(session):
    for nth, square in enumerate((4, 9, 14, 19, 24)):
        session.press((HOST, "Gus")[nth % 2], square=square)


@pytest.mark.parametrize(("browser", "reason"), [("Gus", "Ada's turn"), ("Wes", "watching")])
def test_only_the_browser_with_the_turn_may_move(pontoon, browser, reason):
    with pytest.raises(Illegal, match=reason):
        pontoon.press(browser, square=0)


def test_nobody_moves_once_the_game_is_over(pontoon):
    go_over(pontoon)
    with pytest.raises(Illegal, match="game is over"):
        pontoon.press("Gus", square=0)


def test_another_games_button_is_no_move(pontoon):
    with pytest.raises(Malformed):
        pontoon.press(HOST, action="roll")


@pytest.mark.parametrize("ahead", [-1, 1])
def test_a_page_from_before_the_last_move_or_from_the_future_is_stale(pontoon, ahead):
    pontoon.press(HOST, square=0)
    with pytest.raises(Stale):
        pontoon.press("Gus", square=1, version=pontoon.table.version + ahead)


def test_a_flip_belongs_to_its_seat_and_outdates_no_other(at, luck):
    session = at("shut-the-box", "Ada", guests=["Gus"])
    luck.will_roll(4, 5)
    rolled = session.press(HOST, action="roll").table.version
    session.press(HOST, box=4).do("Lee", joining.join, "Lee")
    assert [(seat.pending, seat.board_changed.version) for seat in session.table.seats] == [
        ({4}, rolled + 1),
        (set(), rolled),
        (set(), 0),
    ]
    assert session.press(HOST, box=5, version=rolled + 1).seat("Ada").pending == {4, 5}


def test_a_stand_in_starts_from_unflipped_boxes_and_leaves_none(at, luck):
    session = at("shut-the-box", "Ada", guests=["Gus"])
    luck.will_roll(1, 1, 1, 1)
    session.press(HOST, action="roll").press(HOST, box=2).do(HOST, seats.stand_in, 0)
    assert session.seat("Ada").pending == set()
    assert session.table.waiting_for == {"Gus"}


def test_computers_move_until_a_person_must(at):
    table = at("pontoon", ("", "easy"), "Ada").table
    assert len(table.round.game.taken) == 1
    assert table.waiting_for == {HOST}
    assert at("pontoon", ("", "easy"), ("", "perfect")).table.status == "over"


def test_a_win_follows_from_the_outcome_and_is_counted_once(pontoon):
    go_over(pontoon)
    assert pontoon.wins == {"Ada": 0, "Gus": 1}
    assert pontoon.seat("Gus").tally.wins == 0
    pontoon.do(HOST, joining.close_invitations).do("Gus", starting.new_game).do(
        HOST, starting.new_game
    )
    assert pontoon.wins == {"Ada": 0, "Gus": 1}


def test_only_the_host_restarts_in_mid_game(pontoon):
    with pytest.raises(Illegal, match="Only the host"):
        pontoon.do("Gus", starting.new_game)
    assert pontoon.do(HOST, starting.new_game).table.round.number == 2
