"""What the first release stored, every later one must open whole."""

import pytest

from tests.db.dumps import restore, returning
from tests.support.visitors import InProcess, finish_together

HOST, GUEST = "a90fdf995aed468fdbba84fc7d9351fe", "b1632ea7f216f5c5aa1ea7b6e9775586"
COOKIE = (
    ".eJwNyjsOgzAMANC7eGbIP5jLIMexF0SoTKoOFXdv3_y-sL_EThoyJmzT3rJAs-tzi8EGhE67ImaSnsqqvTVak3LtGLNXg"
    "QX4Nt3ndcj4_yA9uOSzOKTQmiu-chakUphjdTElipGZ4PkBPPYlDQ.ay5_JQ.3ovYZQUBQSMpA69trbd7kbuCaEs"
)
TOKEN = (
    "IjJlZDIwNDE1ZTA5YTJiYjA2MTdjNWU5YTY2Y2MzNzAzNDRhMzNjY2Ei.ay5_JQ.TH-0agvb3fl4OJDDFlSiCpoRjk8"
)

STORED = {
    "50Z9WFSCKN": (
        {"status": "over", "version": "6", "winners": "1", "total": "24"},
        "Zoë 🎲 Expert Robot winner · 1 win",
    ),
    "C357JY49CY": (
        {"status": "playing", "version": "13", "turn": "1", "total": "12"},
        "Ann you ليلى to play · 1 win",
    ),
    "FG69GZ11ED": (
        {"status": "over", "version": "13", "winners": "3", "open": "", "dice": "5"},
        "Easy Robot Score 53 Ann Score 39 Expert Robot winner · 1 win",
    ),
    "8BSYYWGTEP": (
        {"status": "playing", "turn": "1", "open": "1 2 3 4 5 6 7 8 9 10", "dice": "5 2"},
        "Bo to play Ann",
    ),
    "V1V8JHEEN8": ({"status": "ready", "version": "2"}, "Gus"),
}


@pytest.fixture
def app(make_app, empty_database):
    restore("format_1.sql", "0001", empty_database)
    return make_app(database_url=empty_database, secret_key="format-1")


def test_every_table_opens_as_it_was_left(app, store):
    host = returning(app, HOST)
    for code, (state, players) in STORED.items():
        assert host.get("").find("a", href=f"/t/{code}")
        page = host.get(f"t/{code}")
        assert {name: page.state(name) for name in state} == state
        assert players in page.said("players")
    for code in ("50Z9WFSCKN", "C357JY49CY", "FG69GZ11ED"):
        assert host.get(f"t/{code}/games/1").find(id="verdicts")
        assert "Won by" in host.get(f"t/{code}/games").text
        assert "\n1," in host.get(f"t/{code}/results.csv").html

    table = store.load("8BSYYWGTEP")
    assert [seat.pending for seat in table.seats] == [set(), {1}]
    assert table.rules.practice == "on"
    assert not table.options.hints
    assert table.rules.one_die == "low-sum"
    assert table.visitors.inviting
    assert len(table.visitors.removed) == 1


def test_unfinished_games_can_be_finished(app):
    host, guest = returning(app, HOST), returning(app, GUEST)
    assert host.get("t/C357JY49CY").status == guest.get("t/C357JY49CY").status == "playing"
    finish_together(host, guest)

    host.get("t/8BSYYWGTEP")
    host.press(box=6)
    assert host.press(action="roll").numbers("open") == [2, 3, 4, 5, 7, 8, 9, 10]
    host.forge(host.table, action="stand-in", seat=0)
    assert host.forge(host.table, action="stand-in", seat=1).status == "over"


def test_a_page_that_it_drew_can_be_pressed_with_the_cookie_that_it_gave(app):
    host = InProcess(app)
    host.client.set_cookie("parlour", COOKIE)
    drawn = {"csrf_token": TOKEN, "version": 7, "seen": "1.2", "box": 6}
    page = host.request("POST", "t/8BSYYWGTEP", drawn)
    assert page.version == 8
    assert page.find(id="roll").enabled


def test_the_owner_of_a_freed_seat_gets_back_in(app):
    host, bo = returning(app, HOST), InProcess(app)
    bo.ask_for("t/8BSYYWGTEP", "Bo")
    host.get("t/8BSYYWGTEP")
    host.press(action="grant")
    assert bo.look().my_turn
    assert "fits" not in bo.page.html, "it is still arithmetic practice"
