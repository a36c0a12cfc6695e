"""The host has the last word on names and seats, and cannot keep a race waiting."""

import pytest

from app.tables.model.table import PATIENCE
from tests.support.visitors import finish_together


@pytest.fixture
def guest(host, visitor):
    host.lobby("shut-the-box")
    (guest := visitor()).join(host.table, "Rude")
    return guest


def rename(visitor, page, name):
    form = visitor.get(f"{visitor.table}/{page}").find("input", name="name").form
    return visitor.submit(form, {"name": name, "action": "save"})


def test_a_guest_cannot_change_back_a_name_that_the_host_has_changed(host, guest):
    rename(host, "setup", "Gus")
    assert "The host chose this name" in rename(guest, "name", "Rude").text
    guest.look()
    guest.press(action="leave")
    guest.join(host.table, "Rude")
    assert "Gus" in host.look().said("players")
    assert "Rude" not in host.page.text
    assert "Gustav" in rename(host, "setup", "Gustav").text


def test_a_guest_who_has_left_can_still_be_removed(host, guest):
    guest.press(action="leave")
    host.manage("remove", "Rude")
    assert "removed you" in guest.forge(host.table, action="join", name="Rude").text
    assert "Rude" not in host.get(f"{host.table}/setup").text


def test_a_yes_at_a_full_table_offers_a_seat_to_free(host, visitor):
    host.set_up("pontoon", "Ada", "", action="invite")
    (ben := visitor()).join(host.table, "Ben")
    host.look()
    host.press(action="new")
    finish_together(host, ben)
    ben.press(action="leave")
    visitor().join(host.table, "Cy")
    (new_phone := visitor()).ask_for(host.table, "Ben")
    answers = host.look().all("button", value="grant")
    assert [each.text for each in answers] == ["Yes, in place of Ada", "Yes, in place of Cy"]
    assert (
        "choose one to free"
        in host.submit(answers[1].form, {"action": "grant", "seat": ""}).message
    )
    host.submit(answers[1].form, {"action": "grant"})
    new_phone.look()
    assert "Ben you" in new_phone.press(action="new").said("players")
    assert "Cy" not in new_phone.page.said("players")


def test_a_race_goes_on_without_a_host_who_has_left_her_screen_on(host, guest, clock):
    host.look()
    host.press(action="new", typed={"play": "together"})
    guest.look()
    assert not guest.finish().find(id="new")
    hosts_screen = host.look()
    for _ in range(4):
        clock.now += PATIENCE / 4 + 1
        host.ask(hosts_screen)
    assert guest.ask(guest.page).said("new") == "Start without the host"
    assert guest.press(action="new").status == "playing"
