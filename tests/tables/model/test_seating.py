"""Who may take, hand on and give up a seat."""

import pytest

from app.common.errors import Illegal
from app.tables.model import joining, seats, starting
from app.tables.model.table import PATIENCE
from tests.support.tables import HOST, names_in

ADA, GUS = 0, 1


@pytest.fixture
def box(at):
    return at("shut-the-box", "Ada", guests=["Gus", "Lee"])


@pytest.mark.parametrize("action", [seats.remove, seats.hand_over])
def test_only_the_host_looks_after_seats(box, action):
    with pytest.raises(Illegal, match="Only the host"):
        box.do("Lee", action, GUS)
    before = box.table.seats, box.table.host
    assert (box.do(HOST, action, GUS).table.seats, box.table.host) != before


def test_a_seat_keeps_its_wins_for_the_new_device(box):
    box.score(HOST, 43).score("Gus", 34).score("Lee", 43)
    box.move_seat("Gus", "new phone")
    assert box.seat("Gus").person == "new phone"
    assert box.wins["Gus"] == 1
    assert "Gus" not in box.table.members


def test_a_removed_guest_stays_out_until_let_back(box):
    box.do(HOST, seats.remove, GUS)
    with pytest.raises(Illegal, match="removed you"):
        box.do("Gus", joining.join, "Gus")
    assert box.do(HOST, joining.readmit).do("Gus", joining.join, "Gus").seat("Gus")


def test_a_computer_finishes_the_game_of_one_who_leaves(box):
    box.do("Gus", seats.leave).score(HOST, 43)
    assert 1 in box.table.round.game.scores
    box.do(HOST, starting.new_game)
    assert names_in(box.table) == ["Ada", "Lee"]


def test_a_player_may_go_on_without_someone_only_after_waiting_for_them(box):
    with pytest.raises(Illegal, match="another 120 seconds"):
        box.do("Gus", seats.stand_in, ADA)
    box.now += PATIENCE
    with pytest.raises(Illegal, match="Only the host"):
        box.do("Lee", seats.stand_in, GUS)
    assert box.do("Gus", seats.stand_in, ADA).seat("Ada").has_stand_in
    with pytest.raises(Illegal, match="not your seat"):
        box.do("Gus", seats.take_back, ADA)
    assert not box.do(HOST, seats.take_back, ADA).seat("Ada").has_stand_in


def test_the_host_hands_the_table_on_before_leaving(box):
    with pytest.raises(Illegal, match="someone else the host"):
        box.do(HOST, seats.leave)
    assert box.do(HOST, seats.hand_over, GUS).do(HOST, seats.leave).table.members == {
        "Gus",
        "Lee",
    }
