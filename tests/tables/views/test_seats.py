"""A seat, its wins and its moves stay with the right person, and a finished round is a fact."""

import csv
import io

import pytest

from app.tables.model.table import PATIENCE
from tests.support.tables import tally
from tests.support.visitors import finish_together


@pytest.fixture
def wins(store, host):
    return lambda: tally(store.load(host.code))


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


@pytest.fixture
def gather(host, visitor):
    """Starts a game of Shut the Box for guests with these names."""

    def gather(*names, **options):
        host.lobby("shut-the-box")
        guests = [visitor() for _ in names]
        for guest, name in zip(guests, names, strict=True):
            guest.join(host.table, name)
        host.get(f"{host.table}/setup")
        host.press(action="new", typed=options)
        return guests

    return gather


def answer(host, action="grant"):
    host.look()
    return host.press(action=action)


def results(host):
    text = host.get(f"{host.table}/results.csv").html.removeprefix("\ufeff")
    rows = csv.DictReader(io.StringIO(text))
    return [(row["game"], row["player"], row["score"], row["won"]) for row in rows]


def play_pontoon(*in_turn):
    """On a grid of fives, the fifth square loses."""
    for square in range(5):
        in_turn[square % 2].forge(in_turn[0].table, square=square)


class TestComingBack:
    @pytest.mark.parametrize("inviting", [True, False])
    def test_a_seat_moves_only_when_the_host_says_so(self, host, ben, visitor, wins, inviting):
        if not inviting:
            host.forge(host.table, action="close")
        page = (other := visitor()).ask_for(host.table, "Ben")
        assert page.said("standing") == "The host is being asked if you are Ben."
        assert page.players == ["Ann", "Ben"], "they have no seat meanwhile"
        assert "Ben winner · you" in ben.look().said("players")
        assert "says that it is Ben" in host.look().text
        host.press(action="grant")
        assert "Ben winner · you" in other.look().said("players")
        assert wins() == {"Ann": 0, "Ben": 1}
        assert "moved to another device" in ben.look().said("standing")

    def test_a_no_is_passed_on_and_they_can_still_join(self, host, ben, visitor, wins):
        (other := visitor()).ask_for(host.table, "Ben")
        answer(host, "deny")
        assert "someone else's" in other.look().said("standing")
        other.join(host.table, "Ben")
        assert wins() == {"Ann": 0, "Ben": 1, "Ben (2)": 0}

    def test_two_who_ask_for_one_seat_are_told_apart_by_a_word(self, host, ben, visitor):
        first, second = visitor(), visitor()
        first.ask_for(host.table, "Ben")
        assert "your word: boat" in second.ask_for(host.table, "Ben").said("standing")
        assert "your word: apple" in first.look().said("standing")
        (yes,) = (b for b in host.look().all("button", value="grant") if "boat" in b.text)
        assert not host.submit(yes.form, {"action": "grant"}).find("button", value="grant")
        assert "Ben winner · you" in second.look().said("players")
        assert "someone else's" in first.look().said("standing")

    def test_a_yes_from_an_old_page_is_for_the_one_that_it_showed(self, host, ben, visitor):
        first, second = visitor(), visitor()
        first.ask_for(host.table, "Ben")
        asked = host.look()
        first.press(action="stop-asking")
        second.ask_for(host.table, "Ben")
        assert "Nobody is asking" in host.press(action="grant", on=asked).message
        assert "Ben winner · you" in ben.look().said("players")

    def test_a_namesake_may_swap_their_new_seat_until_they_move(self, host, gather, visitor, lose):
        ann, _cat = gather("Ann", "Cat", play="together", match="rounds", target=2)
        new_phone = visitor()
        assert "another Cat" in new_phone.join(host.table, "cat").said("namesake")
        new_phone.press(claim=1)
        assert "cat (2)" not in answer(host).text
        lose(ann)
        assert lose(new_phone).state("winners") == "0 1"
        assert [row[1] for row in results(host)] == ["Ann", "Cat"]

    @pytest.mark.parametrize("play", ["turns", "together"])
    @pytest.mark.parametrize("ending", ["deny", "stop-asking"])
    def test_a_namesake_keeps_their_seat_in_the_match_without_a_yes(
        self, host, gather, store, lose, play, ending
    ):
        sam, other = gather("Sam", "Sam", play=play, match="rounds", target=2)
        before = store.load(host.code).round
        other.look()
        assert "You keep your own seat" in other.press(claim=0).said("standing")
        assert not other.page.find(id="namesake")
        if ending == "deny":
            answer(host, "deny")
            assert "someone else's" in other.look().said("standing")
        else:
            other.press(action="stop-asking")
        assert store.load(host.code).round == before
        lose(sam)
        assert lose(other, 9).state("totals") == "43 34"
        assert not other.page.find(id="standing")

    def test_a_namesake_who_moves_while_asking_has_stopped_asking(self, host, gather):
        sam, other = gather("Sam", "Sam", play="together")
        other.look()
        other.press(claim=0)
        asked = host.look()
        other.press(action="roll")
        assert "Nobody is asking" in host.press(action="grant", on=asked).message
        assert sam.look().my_turn
        assert other.look().state("dice")

    def test_a_namesake_who_is_made_host_has_stopped_asking(self, host, gather):
        _sam, other = gather("Sam", "Sam")
        other.look()
        other.press(claim=0)
        other.look()
        host.forge(host.table, action="hand-over", seat=1)
        assert "You are now the host" in other.look().said("standing")
        assert not other.page.find("button", value="grant")

    def test_at_a_full_pontoon_table_a_yes_puts_the_old_seat_in_the_new_ones_place(
        self, host, visitor, wins
    ):
        host.set_up("pontoon", "Ann", "", action="invite")
        (sam := visitor()).join(host.table, "Sam")
        answer(host, "new")
        finish_together(host, sam)
        before = wins()
        sam.press(action="leave")
        (phone := visitor()).join(host.table, "Sam")
        phone.press(claim=phone.page.find("button", name="claim")["value"])
        assert answer(host, "new").players == ["Ann", "Sam (2)"]
        assert answer(host).players == ["Ann", "Sam"]
        assert wins() == before
        host.move()
        assert phone.look().my_turn

    def test_once_a_namesake_has_moved_their_work_is_their_own(self, host, gather, visitor, lose):
        gather("Amy", play="together")
        (new_phone := visitor()).join(host.table, "Amy")
        assert not lose(new_phone, 9).find(id="namesake")
        answer(host, "finish")
        before = results(host)
        assert "already at this table" in new_phone.forge(host.table, claim=0).message
        new_phone.press(action="leave")
        new_phone.ask_for(host.table, "Amy")
        answer(host)
        assert results(host) == before == [("1", "Amy", "45", "0"), ("1", "Amy (2)", "34", "1")]

    def test_the_host_cannot_be_claimed(self, host, visitor, wins, lose):
        host.set_up("shut-the-box", "Hal", action="invite")
        page = (new_phone := visitor()).ask_for(host.table, "Hal")
        assert "A host cannot take their table back" in page.said("claim-error")
        assert not host.look().find("button", value="grant")
        assert new_phone.join(host.table, "Zed", seat=0).players == ["Hal", "Zed"]

    def test_someone_who_left_can_ask_for_their_seat_from_a_new_phone(
        self, host, ben, visitor, wins
    ):
        ben.press(action="leave")
        visitor().ask_for(host.table, "Ben")
        answer(host)
        assert wins() == {"Ann": 0, "Ben": 1}


class TestNewcomersAtPontoon:
    @pytest.fixture(autouse=True)
    def _fives(self, luck):
        luck.will_deal([5] * 100)

    def test_a_played_seat_is_not_taken_until_the_host_gives_it_up(self, host, visitor, wins):
        host.start("pontoon")
        host.finish()
        assert "give up a seat" in host.press(action="invite").said("no-room")
        offered = host.page
        zoe = visitor()
        assert "every seat is taken" in zoe.get(host.table).said("standing")
        host.submit(offered.all("button", value="give-up")[0].form, {"action": "give-up"})
        zoe.join(host.table, "Zoe")
        assert wins() == {"Player 2": 1, "Zoe": 0}

    def test_a_full_table_still_has_a_link_for_watchers(self, host, visitor):
        host.set_up("pontoon", "Ada", "", action="invite")
        visitor().join(host.table, "Gus")
        assert not host.look().find(id="invite-link")
        assert host.press(action="invite").said("invite-link").endswith(host.table)

    def test_a_removed_guests_moves_stay_theirs(self, host, visitor, wins):
        host.set_up("pontoon", "Ada", "", action="invite")
        (xan := visitor()).join(host.table, "Xan")
        answer(host, "new")
        host.press(square=0)
        xan.forge(host.table, square=1)
        host.manage("remove", "Xan")
        page = visitor().join(host.table, "Zed")
        assert page.find(id="square-1")["aria-label"].endswith("taken by Player 1")
        assert "from the next game" in page.said("standing")
        host.look()
        host.finish()
        assert wins() == {"Ada": 0, "Zed": 0}

    def test_a_match_that_a_guest_leaves_says_why_it_is_over(self, host, visitor):
        host.set_up("pontoon", "Pat", "", action="invite", match="wins")
        (gus := visitor()).join(host.table, "Gus")
        answer(host, "new")
        play_pontoon(host, gus)
        gus.look()
        gus.press(action="leave")
        page = host.look()
        assert page.said("headline") == "Pat is the champion!"
        assert page.said("match").endswith("Gus has left.")
        assert [name.text for name in page.find(id="sheet").all("bdi")] == ["Pat", "Gus"]
        assert "A seat is empty" in host.press(action="new").message

    def test_a_projector_seats_two_phones(self, host, visitor):
        host.lobby("pontoon")
        visitor().join(host.table, "Ann")
        assert visitor().join(host.table, "Bo").players == ["Bo", "Ann"]

    def test_a_host_who_has_yet_to_move_keeps_their_last_seat(self, host, visitor):
        host.start("pontoon")
        host.press(action="invite")
        visitor().join(host.table, "Ann")
        assert not visitor().get(host.table).find(id="join")


class TestLeaving:
    def test_leaving_and_joining_again_gives_the_same_box(self, host, gather, lose):
        ann, ben = gather("Ann", "Ben", play="together")
        lose(ann, 9)
        ann.press(action="leave")
        assert ann.join(host.table, "Ann").said("headline") == "Ann scored 34"
        lose(ben)
        assert results(host) == [("1", "Ann", "34", "1"), ("1", "Ben", "43", "0")]

    def test_someone_else_on_a_device_that_has_left_starts_with_nothing(self, host, ben, wins):
        ben.press(action="leave")
        ben.join(host.table, "Cy")
        assert wins() == {"Ann": 0, "Cy": 0}

    def test_of_two_who_shared_a_screen_each_comes_back_by_name(self, host, visitor, lose, wins):
        host.set_up("shut-the-box", "Ann", "Ben", action="invite")
        visitor().join(host.table, "Cy")
        answer(host, "new")
        lose(host, 9)
        host.manage("hand-over", "Cy")
        host.press(action="leave")
        assert "Ann you Score 34" in host.join(host.table, "Ann").said("players")

    def test_a_newcomer_with_a_leavers_name_is_told_apart_and_offered_the_seat(
        self, host, gather, visitor, lose
    ):
        ann, _ben = gather("Ann", "Ben", play="together")
        lose(ann)
        ann.press(action="leave")
        page = visitor().join(host.table, "Ann")
        assert page.said("headline") == "Your turn, Ann (2)"
        assert page.find(id="namesake")

    @pytest.mark.parametrize("play", ["turns", "together"])
    @pytest.mark.parametrize("rounds_played", [0, 1])
    def test_one_who_is_back_before_the_next_round_is_still_in_the_match(
        self, host, gather, lose, play, rounds_played
    ):
        guests = gather("Ann", "Ben", "Cy", play=play, match="rounds", target=3)
        for guest in guests * rounds_played:
            lose(guest)
        guests[2].look()
        guests[2].press(action="leave")
        guests[2].join(host.table, "Cy")
        for guest in guests * (1 - rounds_played):
            lose(guest)
        answer(host, "new")
        assert "You have a seat" not in guests[2].look().text
        assert "Cy has 43" in guests[2].page.said("match")

    def test_a_guest_leaving_does_not_cancel_the_undo_of_new_game(self, host, gather):
        ann, ben = gather("Ann", "Ben")
        dice = ann.forge(host.table, action="roll").state("dice")
        answer(host, "new")
        ben.forge(host.table, action="leave")
        assert answer(host, "undo").state("dice") == dice

    def test_a_finished_round_stays_won_when_its_winner_is_removed(self, host, gather, lose):
        ann, ben, cy = gather("Ann", "Ben", "Cy", play="together", match="wins", target=2)
        for best in (ann, ben):
            for pupil in (ann, ben, cy):
                lose(pupil, 9 if pupil is best else None)
            if best is ann:
                answer(host, "new")
        before = results(host)
        assert "has been removed" in host.manage("remove", "Ben").text
        page = host.look()
        assert page.state("winners") == "1"
        assert page.state("totals") == "1 1 0"
        assert page.state("champions") == ""
        assert results(host) == [(g, name.replace("Ben", "Player 1"), *r) for g, name, *r in before]

    def test_no_computer_wins_for_the_only_pupil_once_she_is_removed(self, host, gather):
        (ann,) = gather("Ann", play="together")
        ann.look()
        ann.press(action="roll")
        host.manage("remove", "Ann")
        assert host.look().status == "ready"
        assert results(host) == []

    def test_a_removed_guest_is_told_above_the_board(self, host, ben):
        host.manage("remove", "Ben")
        assert "join--first" in ben.look().find(id="your-part")["class"]
        assert not ben.page.find(id="coming-back")

    def test_with_the_last_guest_gone_the_host_can_sit_down(self, host, ben):
        host.manage("remove", "Ann")
        host.manage("remove", "Ben")
        host.look()
        assert "type your own name" in host.press(action="new").message
        host.press(action="join", typed={"name": "Hal"})
        assert host.press(action="new").players == ["Hal"]

    def test_a_new_host_and_the_old_one_are_told(self, host, ben):
        assert "handed the table on" in host.manage("hand-over", "Ben").message
        assert ben.look().said("standing") == "You are now the host of this table."


def test_on_their_own_phone_the_next_player_is_told_that_it_is_their_turn(gather, lose):
    ann, ben = gather("Ann", "Ben", match="rounds", target=2)
    assert lose(ann).said("headline") == "Ann scored 43"
    assert ben.look().said("headline") == "Your turn, Ben"
    assert ben.page.said("prompt") == "Roll the dice."
    assert "Ann total 43" in ben.page.said("players")


class TestNames:
    def everywhere(self, host):
        paths = ("", "/games", "/games/1", "/games/1/turns", "/results.csv")
        return [host.get(host.table + path).html for path in paths]

    def test_a_player_changes_their_own_name_everywhere(self, host, ben, wins):
        ben.get(ben.look().find(id="rename")["href"])
        assert ben.press(action="rename", typed={"name": "Benji"}).status == "over"
        assert all("Benji" in page for page in self.everywhere(host))
        assert wins() == {"Ann": 0, "Benji": 1}

    @pytest.mark.parametrize("typed", [{"name": "x" * 41}, {"name": "Bo", "csrf_token": "old"}])
    def test_a_refused_name_is_given_back(self, ben, typed):
        ben.get(f"{ben.table}/name")
        page = ben.press(action="rename", typed=typed)
        assert page.code == 422
        assert page.find(id="name-1")["value"] == typed["name"]

    def test_the_host_renames_a_guest_and_one_who_has_left(self, host, ben):
        ben.press(action="leave")
        host.get(f"{host.table}/setup")
        host.press(action="save", typed={"name": "Anna", "former-1": "Bo"})
        assert not any("Ben" in page for page in self.everywhere(host))
        assert [row[1] for row in results(host)] == ["Anna", "Bo"]

    def test_a_removed_name_is_nowhere(self, host, ben):
        host.manage("remove", "Ben")
        assert not any("Ben" in page for page in self.everywhere(host))

    def test_the_hosts_old_page_does_not_undo_a_guests_new_name(self, host, ben):
        host.get(f"{host.table}/setup")
        ben.forge(f"{host.table}/name", seat=1, name="Benji")
        assert host.press(action="save", typed={"name": ["Anna", "Ben"]}).players == [
            "Anna",
            "Benji",
        ]

    def test_a_guest_called_you_is_not_the_reader(self, host, gather):
        gather("You", "Ann")
        assert host.look().said("headline") == "You (2)'s turn"


class TestSlowGames:
    @pytest.fixture
    def gran(self, host, visitor, luck):
        """The host has just moved, and it is Gran's turn."""
        luck.will_deal([1] * 25)
        host.set_up("pontoon", "Kit", "", action="invite")
        (gran := visitor()).join(host.table, "Gran")
        answer(host, "new")
        for square, player in enumerate((host, gran, host)):
            player.forge(host.table, square=square)
        return gran

    def test_someone_who_is_not_there_is_away(self, host, gran, clock):
        assert host.look().said("prompt") == "Choosing a square."
        assert int(host.page.state("stamp").partition("_")[2]) - clock.now == pytest.approx(
            PATIENCE, abs=2
        )
        clock.now += 3 * 24 * 60 * 60
        away = "Gran is away, and last moved 3 days ago. The game will wait."
        assert host.look().said("prompt") == away
        assert "Gran to play · away" in host.page.said("players")
        assert gran.look().said("prompt") == "Take a square."

    def test_a_stand_in_is_offered_beside_the_news_that_they_are_away(self, host, gran, clock):
        assert not host.look().find("button", value="stand-in")
        clock.now += PATIENCE
        assert "Gran is away" in host.look().said("prompt")
        assert host.page.find("main").find("button", value="stand-in")
        assert host.page.find(id="menu").find("button", value="stand-in")
        assert host.press(action="stand-in").my_turn

    def test_the_home_page_leads_with_it(self, host, gran):
        assert gran.get("").find(id="waiting").find("a")["href"] == host.table
        assert not host.get("").find(id="waiting")
