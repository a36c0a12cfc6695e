"""The advisor and the strategy lab."""

import pytest

from app.games.shut_the_box.coach import lab


def rows(table):
    return [[cell.text for cell in row.children] for row in table.find("tbody").all("tr")]


@pytest.mark.parametrize("boxes", ["1,3,5,6,8", "8+6;5+3+1", "1&open=3&open=5&open=6&open=8"])
def test_the_advisor_ranks_the_moves(host, boxes):
    page = host.get(f"/advisor?open={boxes}&roll=11&to_beat=4")
    assert [row[:2] for row in rows(page.find("table"))] == [
        ["6 and 5", "35.9%"],
        ["8 and 3", "17.1%"],
    ]
    page = host.press(shut="6 5")
    assert page.find("form").values()["open"] == ["1", "3", "8"]


def test_the_advisor_is_one_press_from_an_answer(host):
    host.get("/advisor")
    assert host.press(roll=9).said("advice").startswith("Shut 9. Then 35 of the 36 rolls")
    assert "score of 15" in host.get("/advisor?open=1,5,9&roll=4").said("advice")
    assert "Roll one die" in host.get("/advisor?open=1,2&one_die=high-shut").said("advice")


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("/advisor?roll=1", "Two dice cannot make 1"),
        ("/advisor?roll=7&open=1,2&one_die=low-sum", "One die cannot make 7"),
        ("/advisor?shut=x", "A box must be"),
        ("/advisor?open=13&boxes=12", "from 1 to 12"),
        ("/advisor?open=1,11&roll=12", "from 1 to 9"),
        ("/advisor?to_beat=many", "from 0 to 45"),
        ("/advisor?after=100", "from 0 to 99"),
        (f"/lab?players=random&games={lab.MOST_GAMES + 1}", f"to {lab.MOST_GAMES:,}"),
        ("/lab?players=lucky", "highest, random, perfect"),
        ("/lab?players=" + "random," * 7, "1 to 6 players"),
        ("/lab?players=random&seed=-1", "The seed"),
    ],
)
def test_bad_questions_are_explained(host, url, reason):
    page = host.get(url)
    assert page.code == 422
    assert reason in page.said("errors")


def test_the_lab_shows_results_and_charts_that_a_seed_repeats(host):
    form = host.get("/lab").find("form")
    page = host.submit(form, {"games": "20,000", "seed": 4})
    perfect, _, random = rows(page.find(id="results"))
    assert perfect[0] == "Expert Robot"
    assert random[0] == "Easy Robot"
    assert float(perfect[3]) < 12 < 19 < float(random[3])
    figures = page.all("figure")
    assert len(figures) == 4
    assert rows(figures[-1])[5][::3] == ["7", "16.667%"]
    assert host.get(page.url).text == page.text


def test_the_lab_offers_the_robots_by_name_and_sends_their_strategies(host):
    options = host.get("/lab").find("select").all("option")
    assert {option.text: option["value"] for option in options} == {
        "Nobody": "",
        "Easy Robot": "random",
        "Tricky Robot": "highest",
        "Expert Robot": "perfect",
    }


def test_the_lab_gives_its_seed_as_it_would_be_typed(host):
    page = host.get("/lab?players=random&games=2000&seed=123456")
    assert "That was 2,000 games, with seed 123456." in page.said("results")


def test_the_lab_copes_with_one_game(host):
    for seed in range(12):
        assert host.get(f"/lab?players=highest,perfect&games=1&seed={seed}").find(id="results")


def test_the_advisor_redraws_its_boxes_for_new_house_rules(host):
    form = host.get("/advisor?open=1,2").find("form")
    page = host.submit(form, {"boxes": "10", "one_die": "low-sum", "roll": ""})
    assert page.find("form").values()["open"] == ["1", "2", "10"]
    assert page.find("button", name="roll", value=1)


def test_a_score_to_beat_that_was_just_typed_is_kept_on_going_on(host):
    host.get("/advisor?open=1,3,5,6,8&roll=11")
    kept = host.press(shut="8 3", typed={"to_beat": "4"}).find("form").values()
    assert kept["open"] == ["1", "5", "6"]
    assert kept["to_beat"] == ["4"]


@pytest.mark.parametrize(
    ("query", "to_beat", "after"),
    [
        ("to_beat=20&after=3", "15", "2"),
        ("to_beat=7&after=1", "7", ""),
        ("scoring=count&to_beat=4&after=1", "3", ""),
        ("scoring=digits&to_beat=1,000&after=1", "159", ""),
    ],
)
def test_when_a_turn_ends_the_advisor_offers_the_next(host, query, to_beat, after):
    assert f" {to_beat}. A tie wins." in host.get(f"/advisor?open=1,5,9&roll=4&{query}").text
    asked = host.press(turn="next").find("form").values()
    assert len(asked["open"]) == 9
    assert asked["to_beat"] == [to_beat]
    assert asked["after"] == [after]
    assert asked["scoring"][0] in query or asked["scoring"] == ["sum"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("roll=7&to_beat=0", "someone has shut the box"),
        ("open=3,4&roll=7", "That shuts the box!"),
        ("open=1,2&one_die=high-shut", "3 in 6, against 3 in 36 with two dice"),
        ("open=1,2,3,4,5,6&roll=11&one_die=high-shut", "33 of the 36 rolls"),
        ("open=1,2,3,4&roll=4&one_die=low-sum", "6 of the 6 rolls can be played, against 3 of"),
        ("open=1,2,3&roll=3&to_beat=5", "You win either way"),
        ("open=1,2&one_die=high-shut&to_beat=5", "You win either way"),
        ("roll=12&scoring=digits", "down to 1,234,689, against 1,235,679 if you shut 8 and 4"),
        ("open=1,2,3,9&roll=3&scoring=count", "down to 2, against 3 if you shut 3"),
    ],
)
def test_the_advisor_gives_the_true_reason(host, query, reason):
    assert reason in host.get(f"/advisor?{query}").said("advice")


@pytest.mark.parametrize("scoring", ["sum", "count", "digits"])
def test_the_labs_charts_share_a_scale_and_the_players_order(host, scoring):
    page = host.get(f"/lab?players=random,perfect,highest&games=9000&seed=1&scoring={scoring}")
    charts = page.all("figure")[:-1]
    players = [row[0] for row in rows(page.find(id="results"))]
    assert [chart.find("h2").text.removeprefix("Scores of ") for chart in charts] == players
    assert len({str([(t.attrs, t.text) for t in chart.all("text")]) for chart in charts}) == 1
    assert [name.text for name in page.find(id="strategies").all("dt")] == [
        players[nth] for nth in (1, 2, 0)
    ]


@pytest.mark.parametrize(
    ("players", "games", "verdict"),
    [
        ("perfect,random", 999, "Expert Robot won most often"),
        ("perfect,highest", 50, "too close to call"),
        ("highest,highest", 999, "is luck"),
        ("random", 99_999, "played alone, and scored 20.4"),
    ],
)
def test_the_lab_says_what_happened_before_its_figures(host, players, games, verdict):
    results = host.get(f"/lab?players={players}&games={games}&seed=1").find(id="results")
    assert verdict in results.find("h2").text
    assert ("Wins" in results.text) == ("," in players)


def end_turn(host, left_open, roll):
    return host.press(roll=roll, typed={"open": left_open})


def choose_players(host, players):
    return host.press(playing=players)


def test_the_advisor_follows_three_players_and_names_the_winners(host):
    host.get("/advisor")
    assert choose_players(host, 3).said("standing") == "Player 1 of 3"
    end_turn(host, [7], 2)
    assert host.press(turn="next").said("standing") == "Player 2 of 3 To beat 7 (a tie wins)"
    end_turn(host, [3, 9], 2)
    assert host.press(turn="next").said("standing") == "Player 3 of 3 To beat 7 (a tie wins)"
    end = end_turn(host, [3, 4], 2)
    assert end.said("advice").startswith("Players 1 and 3 share the win with 7.")
    assert end.find("button", name="turn", value="next") is None
    assert host.press(turn="new").said("standing") == "Player 1 of 3"


def test_the_advisor_asks_how_many_are_playing_before_it_goes_on(host):
    assert host.get("/advisor?open=1,5,9&roll=4").find("button", name="turn") is None
    choose_players(host, 4)
    assert host.press(turn="next").said("standing") == "Player 2 of 4 To beat 15 (a tie wins)"


@pytest.mark.parametrize(
    ("query", "result"),
    [
        ("to_beat=20", "You win with 15."),
        ("to_beat=15", "You share the win with 15."),
        ("to_beat=7", "The earlier score of 7 wins."),
        ("players=2&scores=20&turn=next", "Player 2 wins with 15."),
    ],
)
def test_after_the_last_turn_the_advisor_says_who_won(host, query, result):
    assert host.get(f"/advisor?open=1,5,9&roll=4&{query}").said("advice").startswith(result)


@pytest.mark.parametrize(("earlier", "said"), [(7, "still 7"), (15, "still 15"), (20, "now 15")])
def test_the_advisor_says_whether_the_score_to_beat_has_changed(host, earlier, said):
    page = host.get(f"/advisor?open=1,5,9&roll=4&players=3&scores={earlier}")
    assert f"The score to beat is {said}." in page.said("advice")


@pytest.mark.parametrize(
    ("position", "last_listed"),
    [
        ("open=1,5,9&roll=4", "Player 2 scored 15."),
        ("open=4&roll=4", "Player 2 scored 0."),
        ("open=4,5&roll=4", "Player 1 scored 7."),
    ],
)
def test_the_advisor_lists_a_score_as_soon_as_its_turn_ends(host, position, last_listed):
    page = host.get(f"/advisor?players=2&scores=7&{position}")
    assert page.find(id="scores").all("li")[-1].text == last_listed


def test_the_advisor_refuses_fewer_players_than_have_played(host):
    assert "already player 3" in host.get("/advisor?players=2&scores=4,5").said("errors")


@pytest.mark.parametrize("path", ["/puzzles", "/daily", "/lab", "/advisor", "/better"])
def test_a_page_ignores_what_it_does_not_know(host, path):
    assert host.get(f"{path}?fbclid=x").text == host.get(path).text


def test_the_advisor_does_not_drop_a_score_to_beat_typed_beside_the_players(host):
    page = host.get("/advisor?players=3&to_beat=4")
    assert "Give either" in page.said("errors")
    assert page.find(id="to_beat")["value"] == "4"


def test_tapping_the_number_of_players_keeps_what_was_ticked(host):
    host.get("/advisor")
    ticked = {"one_die": ["high-shut"], "scoring": ["count"], "open": ["1", "2"]}
    page = host.press(playing=3, typed=ticked)
    assert page.said("standing") == "Player 1 of 3"
    assert ticked.items() <= page.find("form").values().items()


def test_the_advisors_new_game_keeps_rules_that_were_just_ticked(host):
    host.get("/advisor?open=4&roll=4&players=2&scores=7")
    asked = host.press(turn="new", typed={"boxes": "10"}).find("form").values()
    assert (len(asked["open"]), asked["players"], asked.get("scores")) == (10, ["2"], None)


def test_using_new_rules_keeps_the_roll(host):
    page = host.get("/advisor?roll=9")
    (button,) = page.find(id="house-rules").all("button")
    page = host.submit(button.form, {button["name"]: button["value"], "boxes": "10"})
    assert page.said("advice").startswith("Shut 9.")


@pytest.mark.parametrize(
    ("query", "field", "score"),
    [("players=3&", "scores", "7"), ("players=3&", "scores", "15"), ("", "to_beat", "7")],
)
def test_a_change_of_scoring_in_mid_game_asks_about_the_scores(host, query, field, score):
    host.get(f"/advisor?{query}{field}={score}")
    page = host.press(roll=9, typed={"scoring": "count"})
    assert "The scoring has changed" in page.said("errors")
    assert page.find("form").values()[field] == [score]
    page = host.press(roll=9, typed={field: "2"})
    assert page.said("advice").startswith("Shut")
    assert page.find("form").values()["scoring"] == ["count"]


@pytest.mark.parametrize("slip", [{"boxes": "9"}, {"players": ""}, {"players": "x"}])
def test_a_slip_in_the_advisor_loses_no_scores(host, slip):
    host.get("/advisor?boxes=12&players=3&scores=70")
    page = host.press(roll=9, typed=slip)
    assert page.code == 422
    assert page.find("form").values()["scores"] == ["70"]


@pytest.mark.parametrize(
    ("query", "said"), [("", "You won."), ("&roll=9&players=3&scores=4", "Player 2 wins.")]
)
def test_shutting_the_last_boxes_by_hand_is_a_win(host, query, said):
    assert f"That shuts the box! {said}" in host.get(f"/advisor?shown=9{query}").said("advice")
    assert (
        len(
            [
                box
                for box in host.press(turn="new").all("input", name="open")
                if "checked" in box.attrs
            ]
        )
        == 9
    )


@pytest.mark.parametrize(("boxes", "dice"), [("1,9", "two dice"), ("1", "one die")])
def test_a_roll_of_1_is_on_show_only_for_one_die(host, boxes, dice):
    page = host.get(f"/advisor?one_die=low-sum&open={boxes}")
    assert f"Roll {dice}." in page.said("advice")
    is_hidden = "once-changed" in page.find("button", name="roll", value=1)["class"]
    assert is_hidden == (dice == "two dice")
