"""What people, their browsers and their clocks really do."""

import sqlite3
import time
from contextlib import closing

import pytest
from werkzeug.test import create_environ, run_wsgi_app

from app.factory import create_app
from app.settings import Settings
from app.tables.views.company import invitation_to
from tests.support.visitors import InProcess


def names_in(page):
    return [field["value"] for field in page.all("input", name="name")]


def test_enter_goes_on_to_a_blank_name_and_otherwise_starts(host):
    host.get("shut-the-box/setup")
    enter = {host.page.find("form").find("button")["name"]: host.page.find("button")["value"]}
    page = host.press(**enter, typed={"name": ["Ada", ""]})
    assert names_in(page) == ["Ada", ""]
    assert "autofocus" in page.find(id="name-2").attrs
    assert host.press(**enter).players == ["Ada", "Player 2"]


def test_guests_are_told_that_the_table_was_deleted_whatever_was_being_played(host, visitor):
    board = host.start("pontoon")
    (guest := visitor()).get(host.table)
    asking = host.get(f"{host.table}/delete")
    host.press(square=0, on=board)
    assert "has been deleted" in host.submit(asking.find("form")).text
    assert "This table was deleted" in guest.look().text
    assert "This table was deleted" in guest.get(f"join?code={host.code}").text
    assert "deleted" not in guest.get("t/0000000000").text


def test_a_table_shows_its_own_rules(host):
    page = host.set_up("shut-the-box", "Ada", boxes=12, one_die="low-sum")
    assert "12 boxes and one die from 6 down" in page.text
    rules = host.get(f"shut-the-box/rules?table={host.code}").text
    assert "boxes 1 to 12" in rules
    assert "you roll only one" in rules
    assert "boxes 1 to 9" in host.get("shut-the-box/rules?table=0000000000").text


@pytest.mark.parametrize(
    "pasted", ["http://h/t/{code}#invite", "h/T/{code}/", "Code: {spoken}", "join us {spoken} "]
)
def test_a_code_is_found_in_what_is_pasted(host, pasted):
    host.start("pontoon")
    code = host.code
    typed = pasted.format(code=code, spoken=f"{code[:3]}-{code[3:6]} {code[6:]}")
    assert host.get("join", {"code": typed}).url.endswith(f"/t/{code}")
    assert host.get(f"t/{code}/").status == "playing"


def test_two_parlours_on_one_host_both_keep_their_seats(host, tmp_path):
    other = InProcess(create_app(Settings(tmp_path / "other")))
    other.client._cookies = host.client._cookies  # one browser, which ignores ports
    for each in (host, other):
        each.start("pontoon")
    assert [each.move().version for each in (host, other)] == [2, 2]
    other.client.application.extensions["parlour.service"].store.database.close()


def test_nothing_happens_when_the_clock_goes_back(host, clock, monkeypatch):
    host.start("pontoon")
    earlier = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    clock.now -= 3600
    assert host.move().version == 2
    assert host.move().version == 3


def test_a_page_from_before_a_restore_cannot_move_in_another_position(host, tmp_path):
    first = host.start("pontoon")
    with (
        closing(sqlite3.connect(tmp_path / "data/parlour.sqlite3")) as live,
        closing(sqlite3.connect(":memory:")) as backup,
    ):
        live.backup(backup)
        lost = host.press(square=0)
        backup.backup(live)
    assert host.press(square=1, on=first).version == lost.version
    assert "moved on" in host.press(square=2, on=lost).message


def test_page_translation_leaves_names_alone(host):
    page = host.set_up("pontoon", "Rose", "Mark")
    kept = [element.text for element in host.move().all(translate="no")]
    assert page.said("headline") == "Rose's turn"
    assert sorted(kept) == ["Mark", "Mark", "Rose", "Rose"]


@pytest.mark.parametrize("name", ["[::::]", "a" * 300, "a..b"])
def test_a_host_name_that_cannot_be_one_is_refused(app, host, name):
    host.lobby("pontoon")
    for path in ("/", host.table):
        environ = create_environ(path) | {"HTTP_HOST": name, "HTTP_COOKIE": host.cookie}
        assert run_wsgi_app(app, environ, buffered=True)[1].startswith("400")


def test_a_host_name_with_an_underscore_makes_a_good_link(host):
    host.lobby("pontoon")
    with host.client.application.test_request_context(
        environ_overrides={"HTTP_HOST": "my_pc:8021"}
    ):
        assert invitation_to(host.code).link == f"http://my_pc:8021{host.table}"


def test_an_expired_join_puts_no_name_in_a_header(host, visitor):
    host.lobby("shut-the-box")
    (guest := visitor()).get(host.table)
    page = guest.press(action="join", typed={"name": "𝕫" * 400, "csrf_token": "old"}, follow=False)
    assert page.find(id="name")["value"] == "𝕫" * 400
    assert len(str(page.headers)) < 2000
