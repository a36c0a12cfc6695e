"""A second device becomes the same person, and can stop being them."""

import logging

import pytest

from app.devices.store import LINK_LIFE, Devices
from app.web.limits import WRONG_CODES
from tests.support.classes import make_class
from tests.support.visitors import InProcess


@pytest.fixture
def tablet(visitor):
    return visitor()


def tables_of(visitor):
    listed = [visitor.get("").find(id=name) for name in ("waiting", "tables")]
    return {link["href"] for section in listed if section for link in section.all("a")}


def best_score(visitor):
    return visitor.get("better").said("shut-the-box").partition("Your best score is ")[2][:2]


def play_alone(visitor, lose, extra=None):
    visitor.set_up("shut-the-box", "")
    lose(visitor, extra)


def test_both_devices_have_the_tables_of_each_and_work_at_once(host, tablet, visitor):
    host.start("pontoon")
    (friend := visitor()).lobby("shut-the-box")
    tablet.join(friend.table, "Hal")
    assert "all the tables of each" in tablet.get(host.private_link()).text
    assert tables_of(host) == {host.table}, "opening the link changes nothing"
    tablet.link_to(host)
    pontoon = host.table
    assert tables_of(host) == tables_of(tablet) == {pontoon, friend.table}
    for square, device in enumerate((host, tablet, host)):
        device.get(pontoon)
        assert device.press(square=square).version == square + 2
    assert tablet.get(f"{pontoon}/setup", follow=False).code == 200
    assert "Hal you" in host.get(friend.table).said("players")
    assert "2 devices" in host.get("devices").said("count")


@pytest.mark.parametrize("has_played", ["host", "tablet"])
def test_progress_comes_along_from_whichever_has_some(host, tablet, lose, has_played):
    play_alone({"host": host, "tablet": tablet}[has_played], lose)
    tablet.link_to(host)
    assert best_score(host) == best_score(tablet) == "43"


def test_if_both_have_progress_it_asks_nothing_and_keeps_both(host, tablet, lose):
    play_alone(host, lose)
    play_alone(tablet, lose, 9)
    assert "is linked" in tablet.link_to(host).text
    assert best_score(host) == best_score(tablet) == "34"
    assert "9 boxes (2 games)" in host.get("better").said("shut-the-box")


def test_a_link_works_once_and_a_double_tap_does_no_harm(host, tablet, visitor):
    host.start("pontoon")
    link = host.private_link()
    offer, late = tablet.get(link), visitor()
    late_offer = late.get(link)
    for _ in range(2):
        assert "is linked" in tablet.press(action="accept", on=offer).text
    assert late.press(action="accept", on=late_offer).code == 404
    assert "Nothing has changed" in late.get(link).said("failure")
    assert tables_of(late) == set()


def test_a_device_that_loses_the_answer_is_linked_all_the_same(host, tablet):
    host.start("pontoon")
    tablet.get(host.private_link())
    cookie = tablet.client.get_cookie("parlour").value
    tablet.press(action="accept", follow=False)
    tablet.client.set_cookie("parlour", cookie)
    assert tables_of(tablet) == {host.table}


@pytest.mark.parametrize("spoil", ["old", "wrong", "signed out"])
def test_a_bad_link_changes_nothing(host, tablet, clock, spoil):
    host.start("pontoon")
    offer, typed = tablet.get(host.private_link()), {}
    if spoil == "old":
        clock.now += LINK_LIFE + 1
    elif spoil == "wrong":
        typed = {"key": "0" * 32}
    else:
        host.forge("/devices", action="sign-out")
    assert tablet.press(action="accept", typed=typed, on=offer).code == 404
    assert tables_of(tablet) == set()


def test_two_who_sit_at_one_table_are_told_why_not(host, tablet):
    host.set_up("shut-the-box", "Cal", action="invite")
    offer = tablet.get(host.private_link())
    tablet.join(host.table, "Cal")
    page = tablet.press(action="accept", on=offer)
    assert "both have a seat at one table" in page.said("failure")
    tablet.look()
    tablet.press(action="leave")
    assert "is linked" in tablet.press(action="accept", on=offer).text
    assert tablet.look().players == ["Cal"]


def test_a_request_for_a_seat_lapses_when_its_device_is_linked(host, tablet, visitor):
    host.lobby("shut-the-box")
    (gus := visitor()).join(host.table, "Gus")
    tablet.ask_for(host.table, "Gus")
    asked = host.look()
    tablet.link_to(gus)
    assert "Nobody is asking" in host.press(action="grant", on=asked).message
    assert "Gus you" in tablet.look().said("players")


def test_devices_that_were_already_linked_come_along(host, tablet, visitor):
    (phone := visitor()).start("pontoon")
    tablet.link_to(phone)
    tablet.link_to(host)
    assert tables_of(host) == tables_of(phone) == tables_of(tablet) == {phone.table}


@pytest.mark.parametrize("first", [True, False], ids=["the link's maker", "the other"])
@pytest.mark.parametrize("action", ["forget", "sign-out"])
def test_either_device_can_forget_or_sign_the_other_out(host, tablet, first, action):
    host.start("pontoon")
    table = host.table
    tablet.link_to(host)
    presser, other = (host, tablet) if first else (tablet, host)
    presser.get("devices")
    presser.press(action=action)
    stays, goes = (other, presser) if action == "forget" else (presser, other)
    assert tables_of(stays) == {table}
    assert tables_of(goes) == set()
    assert goes.get(table).said("standing") == "You are watching."
    goes.link_to(stays)
    assert tables_of(goes) == {table}


def test_a_pupils_second_device_hears_of_their_own_moves(host, tablet):
    host.set_up("shut-the-box", "Ann", play="together")
    tablet.link_to(host)
    shown = tablet.get(host.table)
    host.look()
    host.press(action="roll")
    assert tablet.ask(shown).code == 200


def test_a_link_stays_out_of_logs_referrers_and_the_database(app, host, store, caplog, monkeypatch):
    link = host.private_link()
    key = link.rpartition("=")[2]
    tablet = InProcess(app)
    assert tablet.get(link).headers.getlist("Referrer-Policy") == ["strict-origin"]
    assert key not in tablet.page.find("form")["action"]
    assert Devices(store.database).link(key)
    with store.database.snapshot() as connection:
        assert key not in str(connection.exec_driver_sql("SELECT * FROM links").all())
    monkeypatch.setattr(Devices, "link", None)
    with caplog.at_level(logging.DEBUG):
        assert tablet.get(link).code == 500
    assert "/devices/accept" in caplog.text
    assert key not in caplog.text


def test_a_seat_that_was_left_comes_along_too(host, tablet, visitor, lose):
    host.set_up("shut-the-box", "Hal", play="together", action="invite")
    tablet.join(host.table, "Ann")
    host.press(action="new")
    lose(tablet, 9)
    tablet.press(action="leave")
    assert tables_of(tablet) == set()
    tablet.link_to(visitor())
    assert tablet.join(host.table, "Ann").said("headline") == "Ann scored 34"


def test_a_teacher_is_given_her_classs_link_before_her_browser_forgets_her(host):
    older_than_the_class = host.get("devices")
    url = make_class(host)
    page = host.press(on=older_than_the_class, action="forget")
    assert "open" in page.find(id="forgetting").attrs
    assert "will lose the class" in page.said("forgetting")
    link = page.find(id="forgetting").find("a")["href"]
    host.press(action="forget")
    assert not host.get(url).find(id="register")
    host.get(link)
    assert host.press(action="accept").find(id="register")


@pytest.mark.parametrize("typed", ["{code}", " {lower} ", "{link}", "Look: {link} ."])
def test_a_laptop_is_linked_by_the_code_or_the_pasted_link(host, tablet, visitor, typed):
    host.start("pontoon")
    link, code = host.private_link(), host.page.said("link-code")
    typed = typed.format(code=code, lower=code.lower().replace("-", " "), link=link)
    tablet.get("join", {"code": typed})
    assert "is linked" in tablet.press(action="accept").text
    assert tables_of(tablet) == {host.table}
    for spent in code, link:
        assert "has been used" in visitor().get("join", {"code": spent}).said("failure")


def test_after_too_many_wrong_codes_the_right_one_looks_no_different(host, tablet):
    host.private_link()
    code = host.page.said("link-code").replace("-", "")
    offer = tablet.get("join", {"code": code})
    for guess in range(WRONG_CODES.per_minute):
        tablet.get("join", {"code": f"{guess:010}"})
    assert tablet.get("join", {"code": code}, follow=False).code == 429
    assert tablet.get("devices/accept", {"key": code}).code == 429
    assert tablet.press(action="accept", on=offer).code == 429


def test_the_qr_code_goes_once_it_is_used(host, tablet):
    link, page = host.private_link(), host.page
    assert host.ask(page).code == 204
    tablet.get(link)
    tablet.press(action="accept")
    assert "2 devices" in host.ask(page).said("count")
    assert not host.page.find(id="invite")


def test_a_device_that_is_signed_out_from_another_is_told_once(host, tablet):
    tablet.link_to(host)
    host.get("devices")
    assert "This device has been" not in host.press(action="sign-out").text
    assert "This device has been signed out" in tablet.get("").text
    assert "signed out" not in tablet.get("").text


def test_linking_leaves_each_tables_time_as_it_was(host, tablet, clock):
    board = tablet.start("pontoon")
    clock.now += 3 * 60 * 60
    assert "3 hours ago" in tablet.link_to(host).said("tables")
    assert tablet.ask(board).code == 200, "an open board still notices"
    host.get(tablet.table)
    assert host.move().version == board.version + 2
