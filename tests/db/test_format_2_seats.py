"""Format 2 had other ways to hold a seat, and stored default names in English."""

import pytest

from tests.db.dumps import restore, returning

CLASS, RETYPED, ROBOT = "t/CDTSGDVVYK", "t/H1H3PQ3278", "t/F1B4X4WGCZ"


@pytest.fixture
def app(make_app, empty_database):
    restore("format_2_seats.sql", "0002", empty_database)
    return make_app(database_url=empty_database, secret_key="format-2-format-2")


@pytest.fixture
def host(app):
    return returning(app, "host")


def test_an_open_claim_is_granted_and_a_freed_seats_owner_gets_back_in(app, host, visitor):
    assert host.get(CLASS).said("headline") == "Everyone is playing"
    assert "Ann (2)" not in host.press(action="grant").text
    (ben := visitor()).ask_for(CLASS, "Ben")
    host.look()
    host.press(action="grant")
    assert returning(app, "ann-2").get(CLASS).said("match").startswith("Round 2 of 3. Ann has 43")
    assert ben.look().said("match").startswith("Round 2 of 3. Ben has 35")
    while ben.page.my_turn:
        ben.move()
    assert host.look().said("prompt") == "1 of 2 has finished."


def test_someone_who_left_keeps_their_result_and_can_be_renamed(host):
    assert "Won by Cy" in host.get(f"{CLASS}/games").text
    host.get(f"{CLASS}/setup")
    assert host.press(action="save", typed={"former-2": "Cyril"}).status == "playing"
    assert "Won by Cyril" in host.get(f"{CLASS}/games").text


def test_past_games_keep_the_names_that_were_typed_over(host):
    for _stored_as in ("format 2", "format 3"):
        past = host.get(f"{RETYPED}/games").text
        assert "Review game 2 Won by Ed" in past
        assert "Review game 1 Won by Bo" in past
        assert "Ed winner · 2 wins" in host.get(RETYPED).said("players")
        host.press(action="invite")


def test_default_names_are_ours_again(host, store):
    assert host.get(ROBOT).players == ["You", "Tricky Robot"]
    assert [seat.name for seat in store.load(host.code).seats] == [None, None]
    assert host.get(f"{ROBOT}/games/1").said("verdicts").startswith("You lost")
    host.look()
    assert host.finish().status == "over"
