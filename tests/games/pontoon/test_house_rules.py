"""Pontoon's house rules. The tests that take `name` try a new one as soon as it is a field."""

import dataclasses
from random import Random

import pytest

from app.games.pontoon.coach import addresses
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.rules import Pontoon
from parlour.pontoon.solver import winning_squares

UNUSUAL = {"limit": 17, "highest": 3, "deal": "even"}


@pytest.fixture(params=[field.name for field in dataclasses.fields(Pontoon)])
def name(request):
    return request.param


@pytest.fixture
def rules(name):
    return Pontoon(**{name: UNUSUAL[name]})


def set_up(host, **fields):
    return host.set_up("pontoon", "Ann", ("", "easy"), **fields)


def near_the_end(rules, seed):
    game = rules.start(2, rng := Random(seed))
    while game.total < rules.limit - 7:
        game = game.apply(rng.choice(game.legal_moves()))
    return game


def is_won(game):
    """Whether the player to move wins, by trying a square of each value on the game itself."""
    moves = {game.values[move.square]: move for move in game.legal_moves()}.values()
    return bool(game.outcome) or any(not is_won(game.apply(move)) for move in moves)


def test_a_table_takes_each_rule_says_so_and_keeps_it_through_a_save(host, store, name, rules):
    assert host.get("pontoon/setup").find("input", name=name)
    page = set_up(host, **{name: UNUSUAL[name]})
    assert store.load(host.code).round.game.rules == rules
    assert page.said("house")
    host.get(f"{host.table}/setup")
    assert host.press(action="save").state("values") == page.state("values")


def test_a_puzzles_address_has_each_rule_but_the_deal(rules):
    game, after_the_deal = near_the_end(rules, 0), dataclasses.replace(rules, deal="random")
    for fields in addresses.of_game(game), addresses.of_position(GridPosition.of(game)):
        read = addresses.read({name: str(value) for name, value in fields.items()})
        assert read.rules == after_the_deal


def test_the_solver_obeys_each_rule(rules):
    for game in (near_the_end(rules, seed) for seed in range(10)):
        winning = [move.square for move in game.legal_moves() if not is_won(game.apply(move))]
        assert winning_squares(game) == winning
        assert set(GridPosition.of(game).winning) == {game.values[square] for square in winning}


def test_with_nothing_changed_the_game_is_the_usual_one(host):
    page = set_up(host)
    assert page.state("limit") == "21"
    assert page.find(id="house") is None


def test_a_preset_is_one_choice(host):
    page = set_up(host, preset="10-3")
    assert page.state("limit") == "10"
    assert set(page.numbers("values")) == {1, 2, 3}
    assert page.said("house") == "To 10, with 1 to 3."
    assert "keep below 11" in page.said("meter")


def test_the_three_public_fields_need_no_preset(host):
    page = set_up(host, preset=[], limit=" ３０ ", highest="8", deal="Even")
    assert page.said("house") == "To 30, with 1 to 8, dealt evenly."


def test_a_typed_number_is_used_in_place_of_the_presets(host):
    assert set_up(host, preset="23-4", limit="17").said("house") == "To 17, with 1 to 4."


def test_saving_the_players_keeps_a_tables_own_numbers(host):
    grid = set_up(host, limit="30", highest="8").state("values")
    host.get(f"{host.table}/setup")
    assert host.press(action="save").state("values") == grid


def test_a_table_with_its_own_numbers_can_go_back_to_a_preset(host):
    set_up(host, limit="30", highest="8")
    host.finish()
    host.get(f"{host.table}/setup")
    assert host.press(action="new", typed={"preset": "21-5"}).state("limit") == "21"


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"limit": "51"}, "limit", "from 5 to 50"),
        ({"limit": "0"}, "limit", "from 5 to 50"),
        ({"highest": "many"}, "highest", "from 2 to 9"),
        ({"limit": "25", "highest": "2"}, "limit", "at most 24"),
        ({"preset": "31-6", "highest": "2"}, "limit", "at most 24"),
        ({"deal": "stacked"}, "deal", "random or even"),
        ({"preset": "99-1"}, "preset", "listed"),
    ],
)
def test_rules_that_are_not_allowed_get_a_message_at_their_field(host, fields, field, words):
    page = set_up(host, **fields)
    assert page.code == 422
    assert words in page.said(f"{field}-error")
    assert page.find(id="limit")["value"] == fields.get("limit", "")


def test_the_rules_page_follows_the_table(host):
    page = host.get(set_up(host, preset="10-3", deal="even").find(id="rules")["href"])
    assert "Keep the total below 11" in page.text
    assert "evenly as it can among the numbers from 1 to 3" in page.text


def test_every_round_of_a_match_has_the_house_rules(host):
    set_up(host, preset="10-3", match="wins")
    assert int(host.finish().state("total")) in (11, 12, 13)
    assert host.press(action="new").state("limit") == "10"


def test_a_guest_plays_by_the_hosts_rules(host, visitor):
    host.set_up("pontoon", "Ann", "", action="invite", preset="23-4")
    assert visitor().join(host.table, "Ben").state("limit") == "23"


@pytest.mark.parametrize(("preset", "counts"), [("21-5", True), ("10-3", False)])
def test_only_the_usual_rules_count_toward_progress(host, preset, counts):
    set_up(host, preset=preset)
    host.finish()
    assert ("against the computer" in host.get("/better").text) == counts
