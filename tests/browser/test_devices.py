"""Several browsers at one table, over plain http."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAN_HOST, PROJECTOR
from tests.support.servers import parlour_serve


def join(phone, code, name):
    phone.page.goto("/")
    phone.page.get_by_label("Have a code?").fill(code)
    phone.click("Go")
    phone.page.get_by_label("Your name").fill(name)
    phone.click("Join")
    expect(phone["#leaving"]).to_be_attached()


@pytest.mark.parametrize("title", ["Pontoon", "Shut the Box"])
def test_a_game_through_a_reload_a_lost_connection_and_a_restart(device, tmp_path, title):
    with parlour_serve(tmp_path) as server:
        address = f"http://{LAN_HOST}:{server.port}"
        host, guest = device(address), device(address, reduced_motion="reduce")
        projector = device(address, viewport=PROJECTOR, reduced_motion="reduce")
        everyone = [host, guest, projector]
        host.page.goto("/")
        host.click(f"Play with others ({title})")
        assert host.page.evaluate("isSecureContext") is False
        projector.page.goto(host["#invite-link"].inner_text())
        join(guest, host[".invite__code"].inner_text().lower().replace("-", " "), "Gus")
        host.says("players", "Gus")
        if title != "Pontoon":
            host.click("Join")
            host.says("prompt", "2 players are here")
        host.click("Start")
        host.shows(status="playing")

        def reload():
            guest.page.reload()

        def lose_connection():
            guest.expects_failed_requests = True
            guest.context.set_offline(True)
            guest.says("trouble", "Connection lost")
            guest.context.set_offline(False)
            expect(guest["#trouble"]).to_be_empty()

        def restart():
            for each in everyone:
                each.expects_failed_requests = True
            server.kill()
            projector.says("trouble", "Connection lost")
            server.start()
            for each in everyone:
                expect(each["#trouble"]).to_be_empty()

        mishaps, version = [reload, lose_connection, restart], host.shown.version
        while True:
            for each in everyone:
                each.shows(version=version)
            if host["#board"].get_attribute("data-status") == "over":
                break
            (mover,) = (each for each in everyone if each.page.title().startswith("Your turn"))
            if mishaps:
                mishaps.pop()()
            mover.move()
            version += 1
        assert not mishaps
        assert len({each.shown.state("winners") for each in everyone}) == 1
        projector.says("announcer", projector.shown.said("headline"))


@pytest.fixture
def guest(host, visitor):
    host.lobby("pontoon")
    (guest := visitor()).join(host.table, "Gus")
    host.look()
    host.press(action="new")
    guest.look()
    return guest


def test_the_title_and_the_announcer_say_when_it_is_your_turn(phone, host, guest):
    phone.take_over(guest)
    expect(phone["#refresh"]).to_be_hidden()
    phone["#menu > summary"].focus()
    host.move()
    expect(phone.page).to_have_title(re.compile("^Your turn"))
    phone.says("announcer", "Player 1 took")
    phone.says("announcer", "Your turn, Gus")
    expect(phone["#menu > summary"]).to_be_focused()


def test_without_the_script_a_waiting_player_can_refresh(device, host, guest):
    phone = device(java_script_enabled=False).take_over(guest)
    host.move()
    phone["#refresh"].click()
    phone.says("headline", "Your turn, Gus")


def test_a_name_being_typed_survives_others_joining(phone, host, visitor):
    host.lobby("shut-the-box")
    phone.page.goto(host.table)
    phone["#name"].press_sequentially("Ro")
    visitor().join(host.table, "Ann")
    phone.says("players", "Ann")
    phone.page.keyboard.type("sa 1\n")
    phone.says("players", "Rosa 1")


def redraw(device):
    """As if the page had gone out of date."""
    device.page.evaluate("byId('board').dataset.stamp = 'old'; catchUp()")
    expect(device["#board"]).not_to_have_attribute("data-stamp", "old")


def test_someone_is_shown_as_away_although_nothing_has_been_pressed(phone, host, guest, clock):
    clock.now += 118
    phone.take_over(guest)
    clock.now += 4
    phone.says("announcer", "Player 1 is away")
    phone.from_menu("Let a robot play for Player 1")
    phone.says("headline", "Your turn, Gus")


def test_a_redraw_keeps_typed_text_open_folds_and_the_menu(phone, host):
    host.lobby("shut-the-box")
    phone.page.goto(host.table)
    phone["#name"].fill("Ro")
    phone.from_menu("Keyboard shortcuts")
    redraw(phone)
    expect(phone["#name"]).to_have_value("Ro")
    expect(phone["#use-shortcuts"]).to_be_visible()


def test_a_redraw_keeps_a_hint(phone, host):
    host.start("pontoon")
    phone.take_over(host)["#assist"].click()
    expect(phone[".hinted"].first).to_be_visible()
    redraw(phone)
    expect(phone[".hinted"].first).to_be_visible()


def test_the_way_to_play_that_is_ticked_in_the_lobby_is_kept_under_players(phone, host):
    host.lobby("shut-the-box")
    phone.take_over(host)["[name=play][value=together]"].check()
    phone.from_menu("Players")
    expect(phone["#seats"]).to_be_attached()
    expect(phone["[name=play][value=together]"]).to_be_checked()


def test_the_qr_code_of_a_private_link_goes_by_itself_once_a_laptop_types_its_code(phone, device):
    phone.page.goto("/devices")
    phone.click("Link another device")
    (laptop := device()).page.goto("/")
    laptop.page.get_by_label("Have a code?").fill(phone["#link-code"].inner_text())
    laptop.click("Go")
    laptop.click("Yes, both are mine")
    phone.says("count", "2 devices")
    expect(phone["#invite"]).not_to_be_attached()


def test_a_board_left_open_through_a_restart_offers_to_let_its_guests_back(device, tmp_path):
    with parlour_serve(tmp_path) as server:
        (visitor := server.visitor()).lobby("pontoon")
        server.visitor().join(visitor.table, "Gus")
        visitor.look()
        visitor.press(action="new")
        host = device(server.url.rstrip("/")).take_over(visitor)
        host.expects_failed_requests = True
        server.kill()
        server.start()
        host.says("shut-out", "other devices cannot reach it")
        host.click("Let other devices join")
        expect(host["#shut-out"]).not_to_be_attached()
        host.shows(status="playing")


def test_invite_brings_the_whole_invitation_into_view_on_a_tablet(host, device):
    host.set_up("pontoon", "Ivy", "Mum")
    host.finish()
    tablet = device(viewport={"width": 1024, "height": 768}).take_over(host)
    tablet.from_menu("Invite")
    expect(tablet["#invite"]).to_be_in_viewport(ratio=0.99)


def test_the_squares_stay_where_they_are_when_the_turn_passes(device, host, guest):
    phone = device(reduced_motion="reduce")
    waiting = phone.take_over(guest)["#square-24"].bounding_box()
    host.press(square=0)  # another, because a square shrinks as it is taken
    phone.says("headline", "Your turn")
    assert phone["#square-24"].bounding_box() == pytest.approx(waiting, abs=1)
