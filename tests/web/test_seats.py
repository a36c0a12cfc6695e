"""A seat and its wins go to the right person, and the screens show the way back to one."""

import pytest

from tests.support.tables import tally


@pytest.fixture
def wins(store, host):
    def wins():
        table = store.load(host.code)
        return tally(table)

    return wins


@pytest.fixture
def ann(visitor):
    return visitor()


@pytest.fixture
def ben(host, ann, visitor, lose):
    """Ann and Ben are on their own phones, and Ben has won a game."""
    host.lobby("shut-the-box")
    ann.join(host.table, "Ann")
    (ben := visitor()).join(host.table, "Ben")
    host.forge(host.table, action="new")
    lose(ann)
    lose(ben, 9)
    return ben


def test_of_two_freed_seats_a_new_phone_gets_the_one_that_it_names(host, ben, visitor, wins):
    host.forge(host.table, action="close")
    host.manage("free", "Ann")
    host.manage("free", "Ben")
    assert "Pick your seat" in visitor().join(host.table, "Zed").said("join-error")
    assert "Ben winner · you" in visitor().join(host.table, "Ben").said("players")
    assert wins() == {"Ann": 0, "Ben": 1}
    assert "moved to another device" in ben.look().said("standing")


@pytest.mark.parametrize("inviting", [True, False])
def test_a_held_seat_moves_only_when_the_host_says_so(host, ben, visitor, wins, inviting):
    if not inviting:
        host.forge(host.table, action="close")
    (other := visitor()).get(host.table)
    page = other.press(action="join" if inviting else "claim", typed={"name": "ben"})
    assert "The host is being asked" in page.said("standing")
    assert "Ben winner · you" in ben.look().said("players")
    assert "says that it is Ben" in host.look().text
    host.press(action="grant")
    assert "Ben winner · you" in other.look().said("players")
    assert wins() == {"Ann": 0, "Ben": 1}
    assert "moved to another device" in ben.look().said("standing")


def test_a_second_ben_keeps_a_seat_of_his_own(host, ben, visitor, wins):
    visitor().join(host.table, "Ben")
    host.look()
    assert not host.press(action="deny").find("button", value="grant")
    assert wins() == {"Ann": 0, "Ben": 1, "Ben (2)": 0}


def test_a_refused_claim_is_answered_and_an_overtaken_one_is_not_granted(host, ben, visitor):
    first, second = visitor(), visitor()
    first.forge(host.table, action="claim", name="Ben")
    asked = host.look()
    second.forge(host.table, action="claim", name="Ben")
    assert "moved on" in host.press(action="grant", on=asked).message
    host.press(action="deny")
    assert "someone else's" in second.look().said("standing")


def test_a_private_link_moves_a_seat_once(host, ben, visitor):
    link = ben.get(f"{host.table}/move").said("invite-link")
    tablet, late = visitor(), visitor()
    asking = tablet.get(link)
    assert "Ben winner · you" in ben.look().said("players"), "opening it changes nothing"
    for _ in range(2):
        page = tablet.submit(asking.find("form"))
        assert "Ben winner · you" in page.said("players")
        assert "used" not in page.message
    assert "has been used" in late.get(link).message
    assert "has been used" in late.forge(link).message


def test_the_hosts_private_link_moves_the_table(host, visitor):
    host.start("pontoon")
    laptop = visitor()
    laptop.submit(laptop.get(host.get(f"{host.table}/move").said("invite-link")).find("form"))
    assert laptop.get(f"{host.table}/setup", follow=False).code == 200
    assert not host.look().my_turn


def test_a_freed_seat_can_be_claimed_from_its_stand_in(host, ben, visitor, wins):
    host.manage("free", "Ben")
    host.manage("stand-in", "Ben")
    assert "Ben winner · you" in visitor().join(host.table, "Ben").said("players")


def test_wins_outlast_a_stand_in(host, lose, wins):
    host.set_up("shut-the-box", "Ada", "Bo")
    lose(host, 9)
    lose(host)
    host.manage("stand-in", "Ada")
    host.press(action="new", typed={"player": ["person", "person"]})
    assert wins() == {"Ada": 1, "Bo": 0}
    assert host.page.my_turn


def test_a_default_name_stays_with_its_wins(host, lose, wins):
    host.start("shut-the-box")
    lose(host)
    lose(host, 9)
    host.get(f"{host.table}/setup")
    host.press(edit="remove-1")
    host.press(edit="add")
    host.press(action="new")
    assert wins() == {"Player 2": 1, "Player 3": 0}


@pytest.mark.parametrize(
    ("typed", "expected"), [("Zoe", {"Ada": 0, "Zoe": 0}), ("bo", {"Ada": 0, "bo": 1})]
)
def test_the_spare_seat_brings_its_wins_only_to_its_own_name(
    host, visitor, luck, wins, typed, expected
):
    luck.will_deal([5] * 25)
    host.set_up("pontoon", "Ada", "Bo")
    host.finish()
    host.press(action="invite")
    visitor().join(host.table, typed)
    assert wins() == expected


def test_one_who_follows_a_winner_sees_herself(host, visitor, luck):
    luck.will_deal([5] * 25)
    host.start("pontoon")
    host.press(action="invite")
    (gus := visitor()).join(host.table, "Gus")
    for square in range(5):
        (host, gus)[square % 2].forge(host.table, square=square)
    gus.forge(host.table, action="leave")
    players = visitor().join(host.table, "Zoe").said("players")
    assert "Gus winner · has left" in players
    assert "Zoe you" in players


@pytest.mark.parametrize(
    ("kind", "after"), [("shut-the-box", ["Ada"]), ("pontoon", ["Ada", "Player 2"])]
)
def test_a_guest_who_leaves_while_players_is_open_stays_gone(host, visitor, kind, after):
    host.set_up(kind, *["Ada", ""][: len(after)], action="invite")
    (gus := visitor()).join(host.table, "Gus")
    host.get(f"{host.table}/setup")
    gus.press(action="leave")
    assert host.press(action="new").players == after


def test_the_hosts_last_seat_is_on_offer_only_in_the_lobby(host, visitor):
    host.set_up("shut-the-box", "Ada", action="invite")
    assert visitor().get(host.table).find(id="seat-0")
    host.press(action="new")
    assert not visitor().get(host.table).find(id="seat-0")
    assert "taken" in visitor().join(host.table, "Zed", seat=0).said("join-error")


def test_a_projector_seats_two_phones_at_pontoon(host, visitor):
    host.lobby("pontoon")
    visitor().join(host.table, "Ann")
    assert visitor().join(host.table, "Bo").players == ["Bo", "Ann"]


def test_a_new_host_and_the_old_one_are_told(host, ben):
    assert "handed the table on" in host.manage("hand-over", "Ben").message
    assert ben.look().said("standing") == "You are now the host of this table."


def test_looking_after_a_seat_keeps_what_was_typed(host, ben):
    host.get(f"{host.table}/setup")
    host.press(edit="add")
    page = host.press(manage="remove 0", typed={"name": ["Ann", "Ben", "Cy"]})
    assert [field["value"] for field in page.all("input", name="name")] == ["Ben", "Cy"]


def test_with_the_last_guest_gone_the_host_can_sit_down(host, ben):
    host.manage("remove", "Ann")
    host.manage("remove", "Ben")
    host.look()
    assert "take a seat yourself" in host.press(action="new").message
    host.press(action="join", typed={"name": "Hal"})
    assert host.press(action="new").players == ["Hal"]
