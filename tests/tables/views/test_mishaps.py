"""Presses that should change nothing, and end on the right board with a plain sentence."""

import re
import time

import pytest
from flask import request

from app.web.security import LARGEST_BODY

MOVED_ON = "The table had moved on"


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_a_double_click_counts_once(host, kind):
    page = host.start(kind)
    for _ in range(2):  # in Shut the Box, a roll and then a flip
        first = host.press(on=page, **page.next_move())
        second = host.press(on=page, **page.next_move())
        assert second.version == first.version == page.version + 1
        assert MOVED_ON in second.message
        page = second


@pytest.mark.parametrize("action", ["new", "computer", "invite"])
def test_a_double_click_on_the_home_page_opens_one_table(host, action):
    home = host.get("/")
    assert host.press(action=action).url == host.press(action=action, on=home).url
    assert host.page.version == 1
    assert len(host.get("/").find("ul").all("li")) == 1


def test_a_page_from_the_back_button_or_another_tab_cannot_move_or_restart(host):
    old = host.start("pontoon")
    now = host.press(square=0)
    for button in ({"square": 1}, {"action": "new"}):
        page = host.press(on=old, **button)
        assert page.version == now.version
        assert page.state("values") == now.state("values")
        assert MOVED_ON in page.message


def test_an_old_tab_plays_at_its_own_table_and_not_the_newest(host):
    old = host.start("pontoon")
    host.set_up("pontoon", "Ada", "Ben")
    assert host.press(square=0, on=old).url == old.url


def test_a_page_left_open_overnight_still_works(host, monkeypatch):
    before, tomorrow = host.start("pontoon"), time.time() + 30 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert host.move().version == before.version + 1


@pytest.mark.parametrize(
    ("kind", "forged"),
    [
        *(("pontoon", {"square": s}) for s in (25, -1, "", "x", "1\0", "9" * 5000, [1, 2], 0)),
        *(("shut-the-box", {"box": box}) for box in (0, 10, 9, 1.5, [4, 4])),
        ("pontoon", {"box": 1}),
        ("pontoon", {"action": "roll"}),
        ("pontoon", {"square": 1, "action": "new"}),
        ("pontoon", {"square": 1, "version": 99}),
        ("pontoon", {"square": 1, "version": "9" * 5000}),
        ("pontoon", {}),
        ("shut-the-box", {"square": 1}),
        ("shut-the-box", {"action": "roll"}),
        ("shut-the-box", {"action": "roll-one"}),
        ("shut-the-box", {"action": "win"}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_forged_press_is_refused(host, luck, kind, forged):
    host.start(kind)
    luck.will_roll(4, 4)
    before = host.press(square=0) if kind == "pontoon" else host.press(action="roll")
    page = host.forge(host.table, **forged)
    assert page.code == 200
    assert page.version == before.version
    assert "notice" in page.find(id="message")["class"]


def test_a_move_before_any_game_is_refused(host):
    page = host.forge("/pontoon", square=3)
    assert page.status == "ready"
    assert page.message == "No game has begun. Press New Game."


def test_a_post_without_its_token_returns_to_the_board(host):
    before = host.start("pontoon")
    page = host.press(square=0, typed={"csrf_token": ""})
    assert page.code == 200
    assert page.version == before.version
    assert "expired" in page.message


def test_a_token_that_has_passed_is_still_no_good_in_another_browser(host, visitor):
    token = host.start("pontoon").find("input", name="csrf_token")["value"]
    other = visitor()
    other.get("pontoon")
    page = other.press(action="new", typed={"csrf_token": token})
    assert page.status == "ready"
    assert "expired" in page.message


def test_every_route_that_takes_a_post_needs_the_token(host, app, monkeypatch):
    version, code = host.start("pontoon").version, host.code
    host.get("teach")
    class_code = host.press(action="create", typed={"names": "Ann"}).url.rpartition("/")[2]
    blanks = {"<code:code>": code, "<kind:kind>": "pontoon", "<code:class_code>": class_code}
    rules = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    reached = []

    def view(**_):
        if request.method == "POST":  # one view may draw the form's page too
            reached.append(1)
        return ""

    for rule in rules:
        monkeypatch.setitem(app.view_functions, rule.endpoint, view)
    for rule in rules:
        url = re.sub("<.*?>", lambda blank: blanks.get(blank[0], "0"), rule.rule)
        sent = {"action": "new", "version": version}
        assert host.request("POST", url, sent, follow=False).code < 500
        assert not reached, url
    assert len(rules) > 12


def test_with_cookies_off_the_board_says_so(host, app):
    host.client = app.test_client(use_cookies=False)
    assert "cookies" in host.start("pontoon").message


def test_no_get_changes_a_table(host, store):
    host.start("shut-the-box")
    before = store.load(host.code)
    for path in ("?action=roll&version=1", "?hint=1", "/setup?action=new", "/delete", "?since=1"):
        assert host.get(host.table + path).code == 200
    assert store.load(host.code) == before


@pytest.mark.parametrize(
    ("method", "url", "size", "status"),
    [
        ("GET", "/nowhere", 0, 404),
        ("GET", "/t/0000000000", 0, 404),
        ("GET", "/t/%00", 0, 404),
        ("GET", "/static/%00", 0, 404),
        ("GET", "/pontoon/new", 0, 405),
        ("POST", "/", 1, 405),
        ("POST", "/pontoon", LARGEST_BODY, 413),
    ],
)
def test_error_pages_lead_back_to_the_games(host, method, url, size, status):
    page = host.request(method, url, {"x": "x" * size} if size else None)
    assert page.code == status
    assert page.find("a", href="/pontoon")
    assert page.find("a", href="/shut-the-box")


def test_a_fault_of_ours_leads_back_to_the_table_and_shows_no_details(host, service, monkeypatch):
    host.start("pontoon")
    monkeypatch.setattr(service.store, "save", lambda *_: 1 / 0)
    page = host.move()
    assert page.code == 500
    assert "Division" not in page.html
    assert page.find("a", href=host.table)
