"""The players and the game are two things: only a change to the game ends one, after asking."""

import pytest

from tests.support.tables import tally


@pytest.fixture
def match(host, lose):
    """The Players page, in the second round of a match."""
    host.set_up("shut-the-box", "Ann", "Bne", match="rounds", target=3)
    lose(host, 9)
    lose(host)
    host.press(action="new")
    host.press(action="roll")
    return host.get(f"{host.table}/setup")


def goes_on(page):
    return page.state("round") == "2" and page.state("totals") == "34 43" and page.state("dice")


@pytest.mark.parametrize("button", [{"edit": "enter"}, {"action": "save"}, {"action": "invite"}])
def test_a_name_is_put_right_and_the_match_goes_on(host, match, button):
    page = host.press(typed={"name": ["Ann", "Ben"]}, **button)
    assert page.players == ["Ben", "Ann"]
    assert goes_on(page)


@pytest.mark.parametrize(
    ("button", "typed"),
    [
        ({"action": "new"}, {}),
        ({"edit": "enter"}, {"boxes": 12}),
        ({"action": "save"}, {"practice": "on"}),
        ({"action": "invite"}, {"match": "single"}),
    ],
)
def test_ending_it_is_asked_about_and_either_answer_keeps_the_names(host, match, button, typed):
    asking = host.press(typed={"name": ["Ann", "Ben"]} | typed, **button)
    assert asking.find("h1").text == "End this match?"
    assert goes_on(host.look())
    page = host.press(action="save", on=asking)
    assert goes_on(page)
    assert page.players == ["Ben", "Ann"]
    yes = asking.find("input", name="sure").form.find("button")
    page = host.submit(yes.form, {"action": yes["value"]})
    assert page.players == ["Ann", "Ben"]
    assert not page.state("dice")


def test_a_yes_from_before_another_game_began_does_not_end_that_one(host, match):
    asking = host.press(action="new")
    host.press(action="new", on=asking)
    dice = host.press(action="roll").state("dice")
    assert host.press(action="new", on=asking).state("dice") == dice


def test_hints_are_turned_off_in_mid_game(host, match):
    page = host.press(action="save", typed={"no_hints": "on"})
    assert goes_on(page)
    assert not page.find(id="assist")


def test_a_seat_added_in_mid_match_waits_and_a_double_click_adds_one(host, match):
    form = host.press(edit="add")
    for _ in range(2):
        page = host.press(action="save", typed={"name": ["Ann", "Bne", "Cy"]}, on=form)
    assert page.players == ["Bne", "Ann", "Cy"]
    assert "Cy next match" in page.said("players")
    assert goes_on(page)


def test_two_players_can_swap_names(host, match):
    assert host.press(action="save", typed={"name": ["Bne", "Ann"]}).players == ["Ann", "Bne"]


def test_saving_cannot_leave_a_game_with_nobody(host):
    host.set_up("shut-the-box", "Ann", ("", "random"))
    host.press(action="roll")
    host.get(f"{host.table}/setup")
    host.press(edit="remove-1")
    assert "would end the game" in host.press(action="save").said("errors")
    assert host.look().my_turn


def test_an_empty_lobbys_players_page_deals_nobody_in(host, visitor):
    host.lobby("shut-the-box")
    host.get(f"{host.table}/setup")
    for name in ("Ann", "Ben"):
        visitor().join(host.table, name)
    assert host.press(action="new").players == ["Ann", "Ben"]


def test_a_guest_who_leaves_while_players_is_open_stays_gone(host, visitor):
    host.set_up("shut-the-box", "Ada", action="invite")
    (gus := visitor()).join(host.table, "Gus")
    host.get(f"{host.table}/setup")
    gus.press(action="leave")
    assert host.press(action="new").players == ["Ada"]


def test_wins_outlast_a_stand_in_and_a_default_name_stays_with_its_wins(host, lose, store):
    host.start("shut-the-box")
    lose(host)
    lose(host, 9)
    host.manage("stand-in", "Player 2")
    host.press(edit="remove-1")
    host.press(edit="add")
    host.press(action="new")
    assert tally(store.load(host.code)) == {"Player 2": 1, "Player 3": 0}


def test_looking_after_a_seat_keeps_what_was_typed(host, visitor):
    host.lobby("shut-the-box")
    for name in ("Ann", "Ben"):
        visitor().join(host.table, name)
    host.get(f"{host.table}/setup")
    host.press(edit="add")
    page = host.press(manage="remove 0", typed={"name": ["Ann", "Ben", "Cy"]})
    assert [field["value"] for field in page.all("input", name="name")] == ["Ben", "Cy"]


def test_the_question_before_deleting_counts_finished_games(host):
    host.start("pontoon")
    host.finish()
    for _ in range(3):
        host.press(action="new")
    assert "its 1 finished game " in host.get(f"{host.table}/delete").text


def test_only_a_table_with_a_computer_offers_to_hurry_it(host):
    assert not host.start("pontoon").find(id="instant")
    assert host.set_up("pontoon", "", ("", "easy")).find(id="instant")


def test_saving_cannot_end_a_match_by_leaving_one_player(host, match):
    page = host.press(action="save", typed={"player": ["random", "person"]})
    assert "would end the game" in page.said("errors")
    assert goes_on(host.look())


def test_privacy_that_is_turned_on_in_a_round_stays_with_it(host, visitor, lose):
    host.set_up("shut-the-box", "Ann", "Ben", play="together")
    host.get(f"{host.table}/setup")
    host.press(action="save", typed={"discreet": "on"})
    lose(host, 9)
    lose(host)
    host.get(f"{host.table}/setup")
    host.press(action="save", typed={"discreet": ""})
    assert "Ben 43" not in visitor().get(f"{host.table}/games").text
