from tests.shelf.test_shelf import CAT, cards, play_ones
from tests.support.luck import sweep


def play_alone(visitor):
    (button,) = (b for b in visitor.get("").all("button") if b.text.endswith("alone"))
    return visitor.submit(button.form, {"action": button["value"]})


def play_as(visitor, name):
    return visitor.press(**{"play-as": name})


def test_home_and_the_set_up_keep_each_games_line_up(family, lose, luck):
    play_alone(family)
    lose(family)
    play_ones(family, luck, "Bo", "Cy")
    again = [b.text for b in family.get("").all("button") if b.text.startswith("Play again")]
    assert "Ann,Bo,Cy" in again[1].replace(" ", "")
    seated = family.get("shut-the-box/setup").all("input", name="name")
    assert [field["value"] for field in seated] == ["Ann", "Bo", "Cy"]


def test_a_finished_game_of_nobodys_goes_to_whoever_taps_their_picture(family, luck):
    before = cards(family)
    play_alone(family)
    sweep(family, luck)
    play_as(family, "Bo")
    play_as(family, "")
    assert play_as(family, "Cy").said("headline") == "Cy shuts the box!"
    after = cards(family)
    assert after.pop("Cy")[0].startswith("1 shut box")
    assert after == {"Ann": before["Ann"], "Bo": before["Bo"]}
    assert "1 shut box" in family.get("").said("shelf")
    assert play_alone(family).said("headline") == "Cy's turn"


def test_a_tap_after_someone_elses_game_leaves_it_theirs_and_starts_the_next(family, luck):
    play_alone(family)
    play_as(family, "Bo")
    sweep(family, luck)
    before = cards(family)
    family.get(family.table)
    assert play_as(family, "Cy").said("headline") == "Cy's turn"
    assert cards(family) == before
    assert before["Bo"][0].startswith("1 shut box")
    assert "Bo" in family.get(f"{family.table}/games/1").said("verdicts")


def test_a_tap_in_mid_game_leaves_earlier_games_with_their_player(family, luck, lose):
    play_alone(family)
    play_as(family, "Bo")
    sweep(family, luck)
    family.press(action="new")
    play_as(family, "Cy")
    assert "Best so far" not in lose(family).said("prompt")
    assert "Bo" in family.get(f"{family.table}/games/1").said("verdicts")
    assert [medals[-1] for medals in cards(family).values()] == [
        "1 game played",
        "2 games played",
        "2 games played",
    ]


def test_nobody_takes_over_a_game_for_several(family):
    family.forge(family.table, **{"play-as": "Cy"})
    assert "not your seat" in family.page.said("message")


def test_the_last_box_shows_the_winner(family):
    assert "Ann wins!" in family.page.said("plaque")
    assert family.page.find(id="plaque").find("span")["data-picture"] == CAT


def test_only_a_player_who_has_the_dice_added_gets_spots_to_count(host, luck, lose):
    host.set_up("shut-the-box", "Ivy", help=["on"])
    luck.will_roll(3, 4)
    assert len(host.press(action="roll").find(id="spots").all("circle")) == 7
    assert len(host.press(box=5).find(id="spots").all("circle")) == 2
    host.set_up("shut-the-box", "Mum", help=["none"])
    luck.will_roll(3, 4)
    assert not host.press(action="roll").find(id="spots")


def test_every_device_shows_the_same_pictures(host, visitor):
    host.set_up("shut-the-box", "Tom", action="invite")
    (guest := visitor()).join(host.table, "Opa")
    host.look()
    host.press(action="new")
    for screen in (host, guest):
        rows = screen.look().find(id="players").all("li")
        pictures = [row.find("span").attrs.get("data-picture") for row in rows]
        assert pictures == [CAT, None]


def test_a_championship_is_on_the_shelf(host, lose):
    host.set_up("shut-the-box", "Ann", "Bo", match="rounds", target=1)
    lose(host, 9)
    lose(host)
    assert [medals[0] for medals in cards(host).values()] == ["1 match won", "Best score: 43"]
