"""Who may take, free, hand on and give up a seat."""

import pytest

from app.errors import Illegal, Stale
from app.table import joining, seating, starting
from app.table.model import PATIENCE
from tests.support.tables import HOST

ADA, GUS = 0, 1


@pytest.fixture
def box(at):
    return at("shut-the-box", "Ada", guests=["Gus", "Lee"])


@pytest.mark.parametrize("action", [seating.remove, seating.free, seating.hand_over])
def test_only_the_host_looks_after_seats(box, action):
    with pytest.raises(Illegal, match="Only the host"):
        box.do("Lee", action, GUS)
    before = box.table.seats, box.table.host
    assert (box.do(HOST, action, GUS).table.seats, box.table.host) != before


def test_a_seat_that_a_guest_holds_cannot_be_asked_for(box):
    with pytest.raises(Illegal, match="taken"):
        box.do("Wes", joining.join, "Wes", GUS)


def test_a_freed_seat_keeps_its_wins_for_the_new_device(box):
    box.score(HOST, 43).score("Gus", 34).score("Lee", 43)
    box.do(HOST, seating.free, GUS).do("new phone", joining.join, "Gus")
    assert box.seat("Gus").browser == "new phone"
    assert box.wins["Gus"] == 1
    assert "Gus" not in box.table.members


def test_a_removed_guest_stays_out_until_let_back(box):
    box.do(HOST, seating.remove, GUS)
    with pytest.raises(Illegal, match="removed you"):
        box.do("Gus", joining.join, "Gus")
    assert box.do(HOST, seating.readmit).do("Gus", joining.join, "Gus").seat("Gus")


def test_a_computer_finishes_the_game_of_one_who_leaves(box):
    box.do("Gus", seating.leave).score(HOST, 43)
    assert 1 in box.table.round.game.scores
    box.do(HOST, starting.new_game)
    assert [entrant.name for entrant in box.table.round.entrants] == ["Ada", "Lee"]


def test_a_player_may_go_on_without_someone_only_after_waiting_for_them(box):
    with pytest.raises(Illegal, match="another 120 seconds"):
        box.do("Gus", seating.stand_in, ADA)
    box.now += PATIENCE
    with pytest.raises(Illegal, match="Only the host"):
        box.do("Lee", seating.stand_in, GUS)
    assert box.do("Gus", seating.stand_in, ADA).seat("Ada").computer == "highest"
    with pytest.raises(Illegal, match="not your seat"):
        box.do("Gus", seating.resume, ADA)
    assert box.do(HOST, seating.resume, ADA).seat("Ada").computer is None


def test_a_page_from_before_a_seat_changed_hands_cannot_touch_it(box):
    old = box.table.version
    box.do(HOST, seating.free, GUS).do("new phone", joining.join, "Gus")
    with pytest.raises(Stale):
        box.do(HOST, seating.remove, GUS, version=old)


def test_the_host_hands_the_table_on_before_leaving(box):
    with pytest.raises(Illegal, match="someone else the host"):
        box.do(HOST, seating.leave)
    assert box.do(HOST, seating.hand_over, GUS).do(HOST, seating.leave).table.members == {
        "Gus",
        "Lee",
    }
