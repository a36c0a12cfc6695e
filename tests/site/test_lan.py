"""Letting other devices in by one press. tests/servers/test_serve.py has the real sockets."""

from unittest.mock import Mock

import pytest

from app.common.network import Door
from app.web import invitation, lan
from tests.support.classes import make_class, sit, start
from tests.support.visitors import InProcess

HERE = "http://localhost:8021/"


@pytest.fixture
def start_listening(monkeypatch):
    monkeypatch.setattr(invitation, "_lan_address", lambda _period: "192.0.2.5")
    return Mock()


@pytest.fixture
def host(app, start_listening):
    lan.install(app, Door(start_listening))
    (host := InProcess(app, HERE)).lobby("pontoon")
    return host


def test_one_press_gives_the_same_table_an_address_that_phones_can_reach(host):
    page = host.press(action="lan")
    assert page.said("invite-link") == f"http://192.0.2.5:8021{host.table}"
    assert not page.find("button", value="lan")


def test_a_double_tap_opens_the_door_once(host, start_listening):
    lobby = host.page
    host.press(action="lan")
    host.press(action="lan", on=lobby)
    start_listening.assert_called_once()


def test_a_private_link_has_the_offer_too(host):
    host.private_link()
    assert host.press(action="lan").said("private-link").startswith("http://192.0.2.5:8021/")


@pytest.mark.parametrize(
    ("base", "environ", "settings"),
    [
        (HERE, {"REMOTE_ADDR": "192.0.2.7"}, {}),
        ("http://elsewhere.example/", {}, {}),
        ("http://0.0.0.0/", {}, {}),
        (HERE, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}, {}),
        (HERE, {}, {"proxies": 1}),
        (HERE, {}, {"public_url": "https://games.example"}),
    ],
)
@pytest.mark.usefixtures("app")
def test_nobody_else_is_offered_it_or_can_press_it(make_app, base, environ, settings):
    lan.install(app := make_app(**settings), door := Door(Mock()))
    other = InProcess(app, base, **environ)
    assert not other.lobby("pontoon").find("button", value="lan")
    assert other.forge("lan", action="lan").code == 403
    assert not door.is_open


def test_another_server_has_no_door(visitor):
    assert not (host := visitor()).lobby("pontoon").find("button", value="lan")
    assert host.forge("lan", action="lan").code == 403


def test_it_needs_a_post_with_the_token(host, start_listening):
    assert "expired" in host.press(action="lan", typed={"csrf_token": "old"}).message
    host.get("lan?action=lan")
    start_listening.assert_not_called()


@pytest.mark.parametrize("back", ["//other.example", "\\other.example", "\r\nX: y", "\t/other"])
def test_the_way_back_is_always_a_path_of_ours(host, back):
    location = host.press(action="lan", typed={"back": back}, follow=False).headers["Location"]
    assert location in ("/other.example", "/%5Cother.example", "/%0D%0AX%3A%20y", "/%09/other")


def test_if_it_cannot_listen_it_says_so_and_offers_again(host, start_listening):
    start_listening.side_effect = OSError
    assert "using port 8021" in host.press(action="lan").message
    assert host.page.find("button", value="lan")


def test_advice_waits_for_a_minute_and_goes_once_a_phone_has_come(app, host, clock):
    assert "after-a-minute" in host.press(action="lan").find(id="no-phone")["class"]
    clock.now += 60
    advice = host.look().find(id="no-phone")
    assert "after-a-minute" not in advice["class"]
    assert "firewall" in host.get(advice.find("a")["href"]).text
    InProcess(app, "http://192.0.2.5:8021/", REMOTE_ADDR="192.0.2.7").get("")
    assert not host.look().find(id="no-phone")


@pytest.fixture
def restart(make_app, clock):
    def restart(visitor):
        clock.now += 60
        lan.install(again := make_app(), Door(Mock()))
        visitor.client.application = again

    return restart


@pytest.mark.parametrize("place", ["home", "board"])
def test_after_a_restart_the_host_is_told_and_offered_it_again(host, visitor, restart, place):
    visitor().join(host.table, "Gus")
    host.look()
    host.press(action="new")
    restart(host)
    page = host.get("" if place == "home" else host.table)
    assert "other devices cannot reach it" in page.said("shut-out")
    assert host.press(action="lan").url == page.url
    assert not host.page.find("button", value="lan")


def test_after_a_restart_a_teacher_is_offered_it_too(host, visitor, restart):
    start(host, url := make_class(host), "sums")
    sit(visitor(), url, "Ann")
    restart(host)
    for page in "", url:
        assert host.get(page).find(id="shut-out").find("button", value="lan")


def test_with_no_guests_lately_a_restart_is_not_mentioned(host, visitor, restart, clock):
    restart(host)
    assert not host.get("").find(id="shut-out")
    visitor().join(host.table, "Gus")
    clock.now += 9 * 24 * 60 * 60
    restart(host)
    assert not host.get("").find(id="shut-out")


def test_a_guest_in_another_browser_on_this_computer_is_not_shut_out(host, visitor):
    visitor().join(host.table, "Gus")
    assert not host.look().find(id="shut-out")
