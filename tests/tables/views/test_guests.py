"""One table, many devices."""

import pytest
import segno

from app.tables.model.table import PATIENCE
from app.web import invitation
from tests.support.visitors import InProcess, finish_together


@pytest.fixture
def guest(visitor):
    return visitor()


@pytest.fixture
def seated(host, guest):
    """Starts a game with Ada on the host's screen, to move, and Gus on his own device."""

    def seated(kind):
        host.set_up(kind, *(["Ada", ""] if kind == "pontoon" else ["Ada"]), action="invite")
        guest.join(host.table, "Gus")
        host.look()
        return host.press(action="new")

    return seated


def use_up_turn(player):
    while player.look().my_turn:
        player.move()


class TestInvitation:
    def test_it_has_a_link_a_full_size_qr_code_and_a_code_to_type(self, app, guest):
        host = InProcess(app, "http://192.168.1.5:8021/")
        page = host.lobby("pontoon")
        link = page.find(id="invite-link")["href"]
        assert link == f"http://192.168.1.5:8021{host.table}"
        assert segno.make_qr(link).svg_inline(omitsize=True, light="#fff") in page.html
        code = page.find("p", **{"class": "invite__code"}).text
        for typed in (code.lower().replace("-", " ").replace("0", "o"), link):
            guest.submit(guest.get("/").find(id="code").form, {"code": typed})
            assert guest.page.url.endswith(host.table)

    def test_a_host_at_localhost_is_given_the_lan_address(self, app, monkeypatch):
        monkeypatch.setattr(invitation, "_lan_address", lambda _: "192.168.1.5")
        host = InProcess(app, "http://localhost:8021/", SERVER_NAME="0.0.0.0")
        page = host.lobby("pontoon")
        assert page.said("invite-link") == f"http://192.168.1.5:8021{host.table}"
        assert "--lan" not in page.text

    def test_on_loopback_it_says_how_to_change_that(self, host):
        assert "parlour serve --lan" in host.lobby("pontoon").said("invite")

    def test_a_public_url_comes_first(self, make_app):
        host = InProcess(make_app(public_url="https://games.example/play"))
        assert host.lobby("pontoon").said("invite-link").startswith("https://games.example/play/t/")

    def test_a_wrong_code_is_given_back_to_be_corrected(self, guest):
        page = guest.get("/join?code=abc-123")
        assert page.code == 404
        assert page.find(id="code")["value"] == "abc-123"


class TestJoining:
    def test_until_the_host_invites_the_link_is_only_for_watching(self, host, guest):
        host.start("pontoon")
        page = guest.get(host.table)
        assert page.find(id="join") is None
        assert page.pressable("square") == []
        assert "not inviting" in guest.forge(host.table, action="join", name="Gus").message

    def test_in_pontoon_a_guest_takes_the_second_seat_at_once(self, host, guest):
        host.start("pontoon")
        host.move()
        host.press(action="invite")
        page = guest.join(host.table, "Gus")
        assert page.players == ["Player 1", "Gus"]
        assert page.said("headline") == "Your turn, Gus"
        assert page.my_turn
        assert not host.look().my_turn
        assert host.page.find(id="refresh")
        finish_together(host, guest)

    def test_a_guest_replaces_the_computer_and_not_the_host(self, host, guest):
        host.set_up("pontoon", ("", "easy"), "Ada", action="invite")
        assert guest.join(host.table, "Gus").players == ["Gus", "Ada"]

    def test_of_two_who_want_the_last_seat_one_is_told_clearly(self, host, guest, visitor):
        host.set_up("pontoon", "Ada", "", action="invite")
        late = visitor()
        late.get(host.table)
        guest.join(host.table, "Gus")
        page = late.press(action="join", typed={"name": "Lee"})
        assert page.players == ["Ada", "Gus"]
        assert page.message == "Every seat is taken. You can still watch."

    def test_an_empty_lobby_fills_starts_and_closes(self, host, visitor):
        assert host.lobby("shut-the-box").players == []
        assert "Nobody has joined" in host.press(action="new").message
        stale, guests = host.page, [visitor() for _ in range(3)]
        for guest in guests:
            guest.join(host.table, "Sam")
        assert host.press(action="new", on=stale).players == ["Sam", "Sam (2)", "Sam (3)"]
        host.press(action="close")
        assert not visitor().get(host.table).find(id="join")
        finish_together(host, *guests)

    def test_a_guest_can_take_a_seat_from_the_hosts_screen_in_mid_turn(self, host, guest):
        host.set_up("shut-the-box", "Ada", "Ben")
        host.press(action="invite")
        guest.ask_for(host.table, "Ada")
        host.look()
        host.press(action="grant")
        assert guest.look().players == ["Ada", "Ben"]
        assert guest.page.my_turn
        assert not host.page.my_turn

    def test_one_who_arrives_in_mid_game_spoils_no_move_and_plays_next_time(self, host, guest):
        host.start("shut-the-box")
        host.press(action="invite")
        assert "from the next game" in guest.join(host.table, "Gus").said("standing")
        assert host.press(action="roll").state("dice")
        host.finish()
        guest.look()
        assert guest.press(action="new").players == ["Player 1", "Player 2", "Gus"]

    def test_a_double_click_on_join_takes_one_seat(self, host, guest):
        host.lobby("shut-the-box")
        form = guest.get(host.table)
        for _ in range(2):
            assert guest.press(action="join", typed={"name": "Gus"}, on=form).players == ["Gus"]

    @pytest.mark.parametrize("typed", [{"name": "x" * 41}, {"name": "Gus", "csrf_token": "old"}])
    def test_a_refused_guest_need_not_type_again(self, host, guest, typed):
        host.lobby("shut-the-box")
        guest.get(host.table)
        page = guest.press(action="join", typed=typed)
        assert page.players == []
        assert page.find(id="name")["value"] == typed["name"]

    def test_the_hosts_set_up_keeps_a_guest_who_joined_meanwhile(self, host, guest):
        host.set_up("shut-the-box", "Ada", action="invite")
        host.get(f"{host.table}/setup")
        guest.join(host.table, "Gus")
        assert host.press(action="new").players == ["Ada", "Gus"]


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
@pytest.mark.slow
class TestNobodyCanStallATable:
    def test_two_who_press_new_game_together_get_one_game(self, host, guest, seated, kind):
        seated(kind)
        finish_together(host, guest)
        assert guest.press(action="new").version == host.press(action="new").version

    def test_a_closed_browser_finds_its_seat_again(self, guest, seated, kind):
        seated(kind)
        assert "Gus you" in guest.get(kind).said("players")

    def test_the_host_can_hand_a_seat_to_a_computer(self, host, guest, seated, kind):
        seated(kind)
        host.manage("stand-in", "Gus")
        host.look()
        assert host.finish().status == "over"
        guest.look()
        guest.press(action="take-back")
        guest.press(action="new")
        use_up_turn(host)
        assert guest.look().my_turn

    def test_the_host_can_remove_a_guest_and_let_them_back(self, host, guest, seated, kind):
        seated(kind)
        use_up_turn(host)
        host.manage("remove", "Gus")
        host.look()
        assert host.finish().status == "over"
        assert "removed you" in guest.look().said("standing")
        assert guest.get(kind).status == "ready"
        host.get(f"{host.table}/setup")
        host.press(manage="readmit")
        assert guest.join(host.table, "Gus").find("button", value="leave")

    def test_a_seat_goes_to_the_new_phone(self, host, guest, visitor, seated, kind):
        seated(kind)
        host.press(action="close")
        use_up_turn(host)
        (new_phone := visitor()).ask_for(host.table, "Gus")
        host.look()
        host.press(action="grant")
        assert "Gus to play · you" in new_phone.look().said("players")
        assert not guest.look().my_turn
        finish_together(host, new_phone)

    def test_a_host_can_hand_the_table_on_and_leave(self, host, guest, seated, kind):
        seated(kind)
        host.manage("hand-over", "Gus")
        assert "Only the host" in host.get(f"{host.table}/setup").message
        assert host.press(action="leave").said("standing") == "You are watching."
        assert guest.look().find(id="manage")
        assert guest.finish().status == "over"

    def test_if_the_host_has_gone_the_others_finish_and_play_again(
        self, guest, seated, clock, kind
    ):
        seated(kind)
        assert not guest.look().find("button", value="stand-in")
        assert "Give Ada another" in guest.forge(guest.table, action="stand-in", seat=0).message
        clock.now += PATIENCE
        guest.look()
        guest.press(action="stand-in")
        guest.finish()
        guest.press(action="new")
        assert guest.finish().status == "over"

    def test_a_lobby_whose_host_has_gone_can_be_started(self, host, guest, clock, kind):
        host.lobby(kind)
        guest.join(host.table, "Gus")
        assert not guest.page.find(id="new")
        assert guest.forge(host.table, action="new").status == "ready"
        clock.now += PATIENCE
        assert guest.look().said("new") == "Start without the host"
        assert guest.press(action="new").status == "playing"


def test_the_home_page_lists_tables_that_wait_for_this_browser_first(host, guest, seated):
    seated("pontoon")
    waiting = host.table
    host.set_up("shut-the-box", ("", "random"))
    page = host.get("/")
    assert [link["href"] for link in page.find(id="waiting").all("a")] == [waiting]
    assert [link["href"] for link in page.find(id="tables").all("a")] == [host.table]
    assert page.find("main").text.index("Your turn") < page.find("main").text.index("Carry on")
    assert "Playing" in guest.get("/").find("ul").text


def test_a_host_deletes_their_table_after_being_asked(host, guest, seated):
    seated("pontoon")
    page = host.submit(host.get(f"{host.table}/delete").find("form"))
    assert "has been deleted" in page.text
    assert guest.look().code == 404
    assert guest.get("/pontoon").status == "ready"


def test_a_pontoon_lobby_says_when_it_is_full(host, visitor):
    assert (
        host.set_up("pontoon", "Ada", "", action="invite").said("prompt")
        == "There is a seat for a guest."
    )
    visitor().join(host.table, "Gus")
    assert host.look().said("headline") == "Ready to play"
    assert "every seat is taken" in visitor().get(host.table).said("standing")
