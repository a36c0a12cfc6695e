import pytest

from app.common.pictures import PICTURES
from app.db import pruning
from app.db.schema import shelves
from tests.support.luck import sweep
from tests.support.visitors import InProcess

CAT, STAR, APPLE, FISH = list(PICTURES)[:4]


def cards(visitor):
    """The medals on the shelf's page, by name."""
    found = visitor.get("shelf").find(id="regulars")
    return {
        card.find("h2").text: [medal.find("span").text for medal in card.all("li")]
        for card in (found.all("section") if found else ())
    }


def edit(visitor, was, action="save", **typed):
    form = visitor.get("shelf").find("input", name="was", value=was).form
    return visitor.submit(form, {"action": action, **typed})


def play_ones(host, luck, *seats):
    """On a grid of ones, the first player wins."""
    luck.will_deal([1] * 25)
    host.set_up("pontoon", *seats)
    return host.finish()


def in_files(tmp_path, name):
    return any(name.encode() in file.read_bytes() for file in (tmp_path / "data").iterdir())


def test_each_name_on_a_shared_screen_keeps_its_own_figures(family, luck):
    family.press(action="new")
    sweep(family, luck)
    assert cards(family) == {
        "Ann": [
            "2 wins",
            "1 shut box Most recently: 15 January 2027",
            "Best score: 0",
            "2 games played",
        ],
        "Bo": ["Best score: 38", "1 game played"],
        "Cy": ["Best score: 43", "1 game played"],
    }


def test_a_shelf_is_nobody_elses(family, visitor):
    assert cards(visitor()) == {}


def test_a_guests_game_goes_on_their_own_shelf(host, visitor, lose):
    host.set_up("shut-the-box", "Ann", action="invite")
    (guest := visitor()).join(host.table, "Gus")
    host.look()
    host.press(action="new")
    lose(host)
    lose(guest, 9)
    assert cards(guest) == {"Gus": ["1 win", "Best score: 34", "1 game played"]}
    assert list(cards(host)) == ["Ann"]


def test_scores_under_other_rules_are_not_compared(host, lose):
    host.set_up("shut-the-box", "Ann")
    lose(host)
    host.set_up("shut-the-box", "ann", scoring="count")
    lose(host)
    assert cards(host)["Ann"] == [
        "Best score: 8 House rules: scoring by count.",
        "Best score: 43",
        "2 games played",
    ]


def test_three_taps_seat_three_people(family):
    family.set_up("shut-the-box", "")
    page = family.get("shut-the-box/setup")
    for name in page.find("form").values()["name"]:
        family.press(edit=f"name {name}")
    for name in ("Cy", "Ann", "Bo"):
        page = family.press(edit=f"name {name}")
    assert len(page.all("button", **{"aria-pressed": "true"})) == 3
    assert family.press(edit="done").players == ["Cy", "Ann", "Bo"]


def test_at_a_full_table_a_tap_takes_the_place_of_whoever_sat_first(family):
    family.get("pontoon/setup")
    assert family.press(edit="name Cy").find("form").values()["name"] == ["Bo", "Cy"]
    family.press(edit="robot medium")
    assert family.press(action="new").players == ["Bo", "Tricky Robot"]


def test_tapping_someone_into_a_full_table_does_not_rename_its_past_games(family, luck):
    play_ones(family, luck, "Ann", "Bo")
    family.get(f"{family.table}/setup")
    family.press(edit="name Cy")
    assert family.press(action="new").players == ["Bo", "Cy"]
    assert "Ann won" in family.get(f"{family.table}/games/1").said("verdicts")


def test_undo_takes_a_game_out_and_its_second_end_counts_once(host, luck):
    play_ones(host, luck, "Ann", "Bo")
    host.press(action="undo")
    assert cards(host) == {"Ann": [], "Bo": []}
    host.look()
    host.finish()
    assert cards(host) == {"Ann": ["1 win", "1 game played"], "Bo": ["1 game played"]}


def test_undoing_the_end_of_a_race_takes_its_best_score_out(host, lose):
    host.set_up("shut-the-box", "Ann", "Bo", play="together")
    lose(host, 9)
    host.press(action="finish")
    host.press(action="undo")
    assert cards(host)["Ann"] == []
    lose(host)
    assert cards(host)["Ann"] == ["1 win", "Best score: 34", "1 game played"]


def test_a_corrected_name_changes_at_its_tables_too(family):
    edit(family, "Bo", name=" Beau ", picture=FISH)
    assert cards(family)["Beau"] == ["Best score: 38", "1 game played"]
    assert FISH in family.page.find(id="regulars").all("header")[1].text
    assert family.look().players == ["Ann", "Beau", "Cy"]


def test_correcting_a_name_to_anothers_makes_them_one(family, lose):
    family.set_up("shut-the-box", "Anne")
    lose(family)
    edit(family, "Anne", name="Ann")
    assert list(cards(family)) == ["Ann", "Bo", "Cy"]
    assert cards(family)["Ann"] == ["1 win", "Best score: 34", "2 games played"]


@pytest.mark.parametrize(("name", "reason"), [("x" * 41, "at most 40"), (" ", "Type a name")])
def test_a_name_that_will_not_do_is_given_back_with_the_reason(family, name, reason):
    page = edit(family, "Bo", name=name)
    assert page.code == 422
    assert reason in page.said("name-2-error")
    assert page.find(id="name-2")["value"] == name


def test_a_slip_that_is_mended_before_a_game_ends_is_not_kept(host):
    host.set_up("shut-the-box", "Amm")
    host.get(f"{host.table}/setup")
    host.press(action="save", typed={"name": ["Ann"]})
    assert list(cards(host)) == ["Ann"]


def test_a_removed_name_goes_from_the_tables_and_the_files(host, lose, tmp_path):
    host.set_up("shut-the-box", "Zebedee")
    lose(host)
    assert in_files(tmp_path, "Zebedee")
    edit(host, "Zebedee", "remove")
    assert cards(host) == {}
    assert not in_files(tmp_path, "Zebedee")


def test_deleting_a_table_leaves_only_figures_of_a_name_that_played_nowhere_else(
    host, lose, tmp_path
):
    host.set_up("shut-the-box", "Ann")
    host.set_up("shut-the-box", "Ann", "Zebedee")
    lose(host)
    lose(host, 9)
    host.submit(host.get(f"{host.table}/delete").find("form"))
    assert cards(host) == {
        "Ann": ["Best score: 43", "1 game played"],
        STAR: ["1 win", "Best score: 34", "1 game played"],
    }
    assert not in_files(tmp_path, "Zebedee")


def test_linking_puts_two_shelves_together(make_app, either_database, luck):
    app = make_app(database_url=either_database)
    tablet, phone = InProcess(app), InProcess(app)
    play_ones(tablet, luck, "Ann", "Bo")
    play_ones(phone, luck, "Di", "ann")
    phone.link_to(tablet)
    for device in (tablet, phone):
        assert cards(device) == {
            "Ann": ["1 win", "2 games played"],
            "Bo": ["1 game played"],
            "Di": ["1 win", "1 game played"],
        }
    pictures = [each.find("span").text for each in phone.page.find(id="regulars").all("header")]
    assert pictures == [CAT, STAR, APPLE]


def test_a_shelf_is_pruned_only_with_its_idle_person(family, visitor, store, clock):
    clock.now += 1000
    since = clock.now
    (other := visitor()).set_up("pontoon", "Di", "Ed")
    pruning.prune(store.database, since, with_classes=False)
    assert cards(family) == {}
    assert list(cards(other)) == ["Di", "Ed"]


def test_a_full_shelf_says_so_and_keeps_those_that_it_has(family):
    family.set_up("shut-the-box", *(f"Pupil {number}" for number in range(100)))
    assert len(cards(family)) == 60
    assert "1 win" in cards(family)["Ann"]
    assert "full, at 60" in family.page.said("limit")


def test_a_damaged_shelf_does_not_stop_a_game(family, store, lose):
    with store.database.writing() as connection:
        connection.execute(shelves.update().values(state="[oops"))
    family.look()
    family.press(action="new")
    assert family.finish().status == "over"
    assert "1 game played" in cards(family)["Ann"]


def test_get_better_opens_with_what_has_gone_well(family):
    first = family.get("better").find("section")
    assert first["id"] == "well"
    assert "1 win" in first.text


def test_only_a_score_that_betters_an_earlier_one_is_celebrated(host, lose):
    host.set_up("shut-the-box", "Ann")
    told = []
    for extra in (5, 5, 9, None):
        cheer = lose(host, extra).find(id="new-best")
        told.append(cheer and cheer.find("b").text)
        host.press(action="new")
    assert told == [None, None, "A new best for Ann: 34!", None]


def play_the_computer(host, game):
    label = f"Play the computer ({game})"
    button = host.get("").find("button", **{"aria-label": label})
    return host.submit(button.form, {"action": button["value"]})


def test_play_the_computer_starts_on_the_lowest_rung_not_beaten(host, luck):
    for robot in ("Easy", "Tricky", "Expert", "Expert"):
        assert play_the_computer(host, "Shut the Box").players == ["You", f"{robot} Robot"]
        sweep(host, luck)
    assert play_the_computer(host, "Pontoon").players == ["You", "Easy Robot"]


def test_a_win_offers_the_next_robot_in_one_press(host, luck):
    over = play_ones(host, luck, "Ann", ("", "easy"))
    assert host.press(action="next-robot").players == ["Ann", "Tricky Robot"]
    again = host.press(action="next-robot", on=over)
    assert again.players == ["Ann", "Tricky Robot"], "a double tap climbs one rung"
    assert "Beaten: Easy Robot" in cards(host)["Ann"]


def test_losing_to_a_robot_or_beating_the_last_offers_no_other(host, luck):
    for seats in [(("", "easy"), "Ann"), ("Ann", ("", "perfect"))]:
        assert not play_ones(host, luck, *seats).find("button", value="next-robot")


def test_each_name_has_its_own_rung(host, luck):
    play_ones(host, luck, "Bo", "Ann")
    play_ones(host, luck, "Ann", ("", "easy"))
    for label, players in [
        ("Play Tricky Robot (Pontoon) ( Ann )", ["Ann", "Tricky Robot"]),
        ("Play Easy Robot (Pontoon) ( Bo )", ["Bo", "Easy Robot"]),
    ]:
        (button,) = (b for b in host.get("shelf").all("button") if b.text == label)
        assert host.submit(button.form, {"action": "new"}).players == players


def test_the_set_up_says_how_each_robot_plays(host):
    said = host.get("shut-the-box/setup").said("robots")
    assert "Easy Robot Random:" in said
    assert "Tricky Robot Highest:" in said


def test_the_board_shows_whose_turn_it_is_by_their_picture(family, visitor):
    page = family.press(action="new")
    in_banner, *at_seats = (each["data-picture"] for each in page if "data-picture" in each.attrs)
    assert (in_banner, at_seats) == (CAT, [CAT, STAR, APPLE])
    assert f'data-picture="{CAT}"' in visitor().get(family.table).html
