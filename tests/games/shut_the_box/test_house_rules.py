"""Each house rule is passed on, and obeyed. A new one is tried here as soon as it is a field."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from statistics import fmean

import click
import pytest

from app.cli._shared import house_rules
from app.games.shut_the_box.coach import progress, puzzle
from app.games.shut_the_box.play.options import BoxRulesForm
from app.games.shut_the_box.play.scene import house_rules_in
from app.games.shut_the_box.play.variant import HOUSE_RULES
from parlour.shut_the_box.dice import FACES
from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import ShutTheBox, Turn
from parlour.shut_the_box.solver import Stakes, solver_for

pytestmark = pytest.mark.parametrize("name", HOUSE_RULES)


@pytest.fixture
def unusual(name):
    """Each other value that the forms offer for the rule, with the rules that it makes."""
    field = BoxRulesForm()[name]
    values = [value for value in field.labels if value != field.default]
    assert values
    return {value: replace(ShutTheBox(), **{name: value}) for value in values}


def test_a_table_keeps_it_and_says_so(host, store, name, unusual):
    for value, rules in unusual.items():
        page = host.set_up("shut-the-box", "Ann", **{name: value})
        assert store.load(host.code).round.game.rules == rules
        assert page.said("house") == str(house_rules_in(rules))


def test_the_robots_obey_it(unusual):
    rng = Random(0)
    for rules, robot, _game in product(unusual.values(), PLAYERS.values(), range(10)):
        game = rules.start(1, rng)
        while game.to_move:
            move = robot.choose(game, rng)
            assert move in game.legal_moves()
            game = game.apply(move, rng)


@cache
def lowest_score(rules, open_boxes):
    """What the best play expects, by trying every throw and every move on the game itself."""

    def worth(game):
        if game.outcome:
            return game.scores[0]
        if game.to_make:
            return min(worth(game.apply(move)) for move in game.legal_moves())
        return lowest_score(rules, game.open)

    game = replace(rules.start(), current=Turn(0, open_boxes))
    throws = (product(FACES, repeat=roll.dice) for roll in game.legal_moves())
    return min(fmean(worth(game.rolled(faces)) for faces in each) for each in throws)


def test_the_solver_obeys_it(unusual):
    for rules in unusual.values():
        open_boxes = frozenset([1, 2, 3, 4, rules.boxes])
        solved = solver_for(rules).prospects(open_boxes, Stakes()).score
        assert solved == pytest.approx(lowest_score(rules, open_boxes))


def test_progress_keeps_its_games_apart(unusual):
    for rules in unusual.values():
        game, rng = rules.start(1, Random(0)), Random(0)
        while game.to_move:
            game = game.apply(game.legal_moves()[0], rng)
        assert progress.rules_of(progress.credit_for(game, 0).group) == rules


def test_a_puzzles_address_has_it(name, unusual):
    for value, rules in unusual.items():
        posed = puzzle.read({"open": "1,2,3,9", "roll": "3", name: str(value)})
        assert (posed.position.rules, posed.fields[name]) == (rules, value)


def test_the_commands_take_it(name, unusual):
    given = []
    command = click.command()(house_rules(lambda rules: given.append(rules)))
    for value in unusual:
        command([f"--{name.replace('_', '-')}", str(value)], standalone_mode=False)
    assert given == list(unusual.values())
