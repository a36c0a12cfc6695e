import pytest

from tests.support.luck import CLEAN_SWEEP


@pytest.fixture
def play(host, luck):
    def play(steps):
        for dice, boxes in steps:
            luck.will_roll(*dice)
            host.press(action="roll")
            for box in boxes:
                host.press(box=box)
        return host.page

    return play


def test_a_new_game_has_two_people_and_waits_for_a_roll(host):
    page = host.start("shut-the-box")
    assert page.players == ["Player 1", "Player 2"]
    assert page.state("dice") == ""
    assert page.numbers("open") == [*range(1, 10)]
    assert page.pressable("box") == []
    assert page.find(id="roll").enabled


def test_only_boxes_that_fit_can_be_pressed_and_roll_lights_up_when_they_make_it(host, play):
    host.start("shut-the-box")
    page = play([((2, 3), [])])
    assert page.numbers("dice") == [2, 3]
    assert page.pressable("box") == [1, 2, 3, 4, 5]
    page = host.press(box=4)
    assert page.pressable("box") == [1, 4]
    assert not page.find(id="roll").enabled
    assert "1 more to make 5" in page.said("prompt")
    page = host.press(box=1)
    assert page.numbers("open") == [*range(1, 10)]
    assert page.find(id="roll").enabled
    assert play([((6, 6), [])]).numbers("open") == [2, 3, 5, 6, 7, 8, 9]


def test_the_roll_that_ends_a_turn_stays_on_show(host, play):
    host.start("shut-the-box")
    page = play([((1, 1), [2]), ((1, 1), [])])
    assert page.state("turn") == "1"
    assert page.numbers("dice") == [1, 1]
    assert len(page.numbers("open")) == 9
    assert "No open boxes make 2" in page.message
    assert "Player 1 scored 43" in page.said("felt")
    assert [b["value"] for b in page.all("button", **{"class": "tile shut"})] == ["2"]
    assert page.said("headline") == "Player 1 scored 43"
    assert page.said("prompt") == "Player 2 is next. Roll the dice."
    assert "score of 43" in page.message
    page = play([((1, 2), [])])
    assert page.said("headline") == "Player 2's turn"
    assert page.all(**{"class": "tile shut"}) == []
    assert "To beat 43" in page.said("felt")


def test_the_last_box_stays_with_the_result_and_everyones_is_at_their_seat(host, play):
    host.set_up("shut-the-box", "Ann", "Bo")
    page = play([((1, 1), [2]), ((1, 1), []), ((4, 5), [9]), ((1, 1), [2]), ((1, 1), [])])
    assert [box["aria-disabled"] for box in page.all("button", name="box")] == ["true"] * 9
    assert [b["value"] for b in page.all("button", **{"class": "tile shut"})] == ["2", "9"]
    assert page.said("felt") == "Bo wins! 34 Can't make 2 1 + 3 + 4 + 5 + 6 + 7 + 8 Bo scored 34"
    assert [box["aria-label"] for box in page.find(id="players").all("p", role="img")] == [
        "Open boxes: 1, 3, 4, 5, 6, 7, 8 and 9",
        "Open boxes: 1, 3, 4, 5, 6, 7 and 8",
    ]
    assert not page.find(id="lid")


def test_the_next_players_name_is_never_over_the_last_players_box(host, visitor, play):
    host.start("shut-the-box")
    page = play([((1, 1), [2]), ((1, 1), [])])
    assert page.find(id="actions").find(id="prompt"), "on one screen, it is by the Roll button"

    host.set_up("shut-the-box", "Ann")
    host.press(action="invite")
    (gus := visitor()).join(host.table, "Gus")
    host.look()
    host.press(action="new")
    assert play([((1, 1), [2]), ((1, 1), [])]).said("headline") == "Ann scored 43"
    assert gus.look().said("headline") == "Your turn, Gus"
    assert gus.page.all(**{"class": "tile shut"}) == []


def test_shutting_the_box_closes_the_lid_with_its_own_sound(host, play):
    host.set_up("shut-the-box", "Ann", "Bo")
    page = play(CLEAN_SWEEP)
    assert "The box is shut! Ann" in page.said("lid")
    assert page.state("sound") == "lid"
    assert len(page.all("button", name="box")) == 9


def test_a_tie_is_a_win_for_both(host, play):
    host.start("shut-the-box")
    page = play([((1, 1), [2]), ((1, 1), [])] * 2)
    assert page.numbers("winners") == [0, 1]
    assert page.said("players").count("· 1 win") == 2
    assert page.said("headline") == "Player 1 and Player 2 win!"


def test_the_first_of_three_shuts_the_box_and_new_game_works(host, play):
    host.set_up("shut-the-box", "Ada", "Ben", "Cy")
    page = play(CLEAN_SWEEP)
    assert page.status == "over"
    assert page.state("winners") == "0"
    assert page.state("open") == ""
    assert "confetti--grand" in page.html
    assert "had no turn" in host.get(page.find(id="review")["href"]).text
    assert host.press(action="new", on=page).status == "playing"


def test_one_may_play_alone(host, play):
    host.set_up("shut-the-box", "Ada")
    assert play([((1, 1), [2]), ((1, 1), [])]).said("headline") == "Ada scores 43"
    assert "win" not in host.page.said("players")
    assert "confetti" not in host.page.html
    host.press(action="new")
    page = play([((4, 5), [9]), ((1, 1), [2]), ((1, 1), [])])
    assert page.said("prompt") == "A new best! Average over 2 games: 38.5."
    host.press(action="new")
    page = play([((1, 1), [2]), ((1, 1), [])])
    assert page.said("prompt") == "Best so far: 34. Average over 3 games: 40.0."


def test_a_browser_cannot_say_what_it_rolled(host, luck):
    host.start("shut-the-box")
    luck.will_roll(1, 2)
    assert host.press(action="roll", typed={"dice": "6 6", "roll": 12}).numbers("dice") == [1, 2]


def test_a_hundred_computers_play_a_whole_game_that_can_be_read_roll_by_roll(host):
    page = host.set_up("shut-the-box", *[("", "random"), ("", "highest")] * 50, boxes=12)
    assert page.status == "over"
    assert len(set(page.players)) == 100
    turns = host.get(f"{host.table}/games/1/turns")
    assert len(turns.all("h2")) == len(page.find(id="players").all("strong"))
    assert "rolled" in turns.text


def test_practice_marks_nothing_and_explains_kindly(host, play):
    host.set_up("shut-the-box", "Ada", practice="on")
    page = play([((2, 3), [])])
    assert page.pressable("box") == [*range(1, 10)]
    assert "fit" not in page.find(id="tiles").text + str([b.attrs for b in page.all(name="box")])
    refused = host.press(box=7)
    assert refused.message == "Not quite: 7 is more than 5. Try a smaller box."
    assert refused.state("open") == page.state("open")


def test_high_shut_offers_one_die_once_7_and_up_are_down(host, play):
    host.set_up("shut-the-box", "Ada", one_die="high-shut")
    assert not play(CLEAN_SWEEP[:2]).find(id="roll-one")
    play(CLEAN_SWEEP[2:3])
    assert len(host.press(action="roll-one").numbers("dice")) == 1


def test_low_sum_rolls_one_die_unasked(host, play):
    host.set_up("shut-the-box", "Ada", one_die="low-sum")
    assert play([*CLEAN_SWEEP[:4], ((2, 2), [4])]).said("roll") == "Roll one die"
    assert len(host.press(action="roll").numbers("dice")) == 1


def test_a_computers_turn_is_shown_one_entry_at_a_time_and_gives_nothing_away(host, luck):
    for dice, _ in CLEAN_SWEEP[:3]:
        luck.will_roll(*dice)
    luck.will_roll(5, 6, 4, 6)
    final = host.set_up("shut-the-box", ("", "highest"), "Ada")
    assert final.status == "over"
    page, shown = host.get(f"{host.table}?seen=0.0"), []
    while "data-pause" in page.find(id="board").attrs:
        assert page.status == "playing"
        assert page.state("winners") == ""
        assert "1 win" not in page.text
        shown.append(len(page.numbers("open")))
        page = host.get(f"{host.table}?seen={page.state('seen')}")
    assert shown == [9, 9, 8, 8, 7, 7, 6, 6, 4, 4]
    assert host.get(f"{host.table}?seen=1.2&skip=1").status == page.status == "over"
