import pytest

from tests.support.tables import tally

FAMILY = "👨‍👩‍👧‍👦"


def typed_names(page):
    return [field["value"] for field in page.all("input", name="name")]


def test_seats_are_added_and_removed_without_losing_what_was_typed(host):
    host.get("/shut-the-box/setup")
    host.press(edit="add", typed={"name": ["Ada", "Ben"], "boxes": 12})
    page = host.press(edit="add")
    assert typed_names(page) == ["Ada", "Ben", "", ""]
    assert typed_names(host.press(edit="remove-1")) == ["Ben", "", ""]
    page = host.press(action="new")
    assert page.players == ["Ben", "Player 2", "Player 3"]
    assert len(page.numbers("open")) == 12


def test_the_house_rules_are_folded_away_with_the_defaults_chosen(host):
    page = host.get("/shut-the-box/setup")
    assert "open" not in page.find(id="house-rules").attrs
    values = page.find("form").values()
    assert values["boxes"] == ["9"]
    assert values["one_die"] == ["never"]


def test_an_error_links_to_its_field_and_keeps_everything(host):
    seats = "Ada", ("x" * 41, "random")
    page = host.set_up("shut-the-box", *seats, one_die="low-sum", practice="on")
    assert page.code == 422
    assert page.find(id="errors").find("a")["href"] == "#name-2"
    values = page.find("form").values()
    assert values["name"] == ["Ada", "x" * 41]
    assert values["player"] == ["person", "random"]
    assert values["one_die"] == ["low-sum"]
    assert values["practice"] == ["on"]


@pytest.mark.parametrize(
    ("kind", "seats", "options", "reason"),
    [
        ("shut-the-box", [""] * 101, {}, "seats for 100"),
        ("pontoon", ["Ada"], {}, "seats for 2"),
        ("pontoon", ["Ada", "Ben", "Cy"], {}, "seats for 2"),
        ("pontoon", ["Ada", ("Ben", "highest")], {}, "Choose who plays in seat 2"),
        ("shut-the-box", ["Ada"], {"boxes": 11}, "9, 10 or 12"),
        ("shut-the-box", ["Ada"], {"one_die": "x"}, "one-die rule"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_explained(host, kind, seats, options, reason):
    page = host.set_up(kind, *seats, **options)
    assert page.code == 422
    assert reason in page.said("errors")
    assert host.get(kind).status == "ready"


def test_a_hundred_of_the_longest_names_fit_in_the_form(host):
    kiss = "👩🏽‍❤️‍💋‍👨🏿"
    assert len(set(host.set_up("shut-the-box", *[kiss * 40] * 100).players)) == 100


def test_names_are_trimmed_defaulted_and_told_apart(host):
    page = host.set_up("shut-the-box", " Sam ", "sam", " ", "مريم", FAMILY)
    assert page.players == ["Sam", "sam (2)", "Player 3", "مريم", FAMILY]


@pytest.mark.parametrize("kind", ["pontoon", "shut-the-box"])
def test_names_stay_text_on_every_page(host, kind):
    nasty = "\"'><script>{{7*7}}%s"
    host.set_up(kind, nasty, nasty)
    pages = [host.page, host.move(), host.finish()]
    paths = ("/setup", "/games", "/games/1?step=2", "/games/1/turns")
    pages += [host.get("/"), *(host.get(host.table + path) for path in paths)]
    for page in pages:
        assert page.code == 200
        assert [s for s in page.all("script") if "src" not in s.attrs] == []
        assert nasty in page.text or nasty in typed_names(page)


def test_changing_players_between_games_keeps_the_wins_of_those_who_stay(host, store, luck):
    def wins():
        table = store.load(host.code)
        return tally(table)

    luck.will_roll(1, 1, 3, 4, 1, 1, 1, 1, 1, 1)
    host.set_up("shut-the-box", "Ada", "Cy")
    host.finish()
    host.get(f"{host.table}/setup")
    host.press(edit="remove-2")
    host.press(edit="add")
    host.press(action="new", typed={"name": ["Ada L", "Ben"]})
    assert wins() == {"Ada L": 1, "Ben": 0}
    verdicts = host.get(f"{host.table}/games/1").said("verdicts")
    assert "Ada L scored" in verdicts
    assert "Cy scored" in verdicts
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"clear_tally": "on"})
    assert wins() == {"Ada L": 0, "Ben": 0}


def test_a_double_click_on_start_makes_one_game(host, store):
    host.start("shut-the-box")
    form = host.get(f"{host.table}/setup")
    first = host.press(action="new", typed={"name": ["Ada", "Ben"]})
    second = host.press(action="new", typed={"name": ["Ada", "Ben"]}, on=form)
    assert second.version == first.version
    assert second.players == ["Ada", "Ben"]


def test_an_expired_set_up_page_keeps_what_was_typed(host):
    host.get("/pontoon/setup")
    host.client.delete_cookie("parlour")
    assert typed_names(host.press(action="new", typed={"name": ["Ada", "Ben"]})) == ["Ada", "Ben"]
    assert host.press(action="new").players == ["Ada", "Ben"]


def test_a_person_turned_into_a_robot_does_not_lend_it_their_name(host):
    host.set_up("pontoon", "Ada", "Dad")
    for path in (f"{host.table}/setup", "pontoon/setup"):
        host.set_up("pontoon", "Ada", "Dad")
        host.get(path)
        page = host.press(action="new", typed={"player": ["person", "easy"]})
        assert page.players == ["Ada", "Easy Robot"]


def test_a_number_typed_beside_one_game_is_asked_about(host):
    page = host.set_up("shut-the-box", "Ada", "Ben", target=3)
    assert page.code == 422
    assert "A number is for a match" in page.said("errors")
    assert host.press(action="new", typed={"match": "rounds"}).state("round") == "1"


def test_choosing_one_game_at_a_match_leaves_its_number_behind(host, store):
    host.set_up("shut-the-box", "Ada", "Ben", match="rounds", target=3)
    host.get(f"{host.table}/setup")
    host.press(action="new", typed={"match": "single"})
    assert store.load(host.code).options.plan.format == "single"


def test_a_game_chosen_by_name_replaces_a_limit_that_was_typed_before(host):
    host.get("pontoon/setup")
    host.press(edit="robot easy", typed={"limit": "15"})
    assert host.press(action="new", typed={"preset": "23-4"}).state("limit") == "23"
