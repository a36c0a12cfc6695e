"""Strategies that are classes, that use chance, or that remember."""

import pickle
import random
from contextlib import nullcontext
from pathlib import Path
from random import Random

import pytest

import parlour as library
from parlour.shut_the_box import rating
from parlour.shut_the_box.functions import FunctionPlayer, LiveFunction
from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.rules import BoxGame, ShutTheBox
from parlour.shut_the_box.simulation import Contest

LAST = pytest.approx(24.228167, abs=5e-7)
"""The mean score of always taking the last option."""

SOURCE = """
import itertools, random, numpy, parlour

class Player(parlour.BoxPlayer):
    def choose_boxes(self, game, total, rng):
        return game.options[-1]

class Chooser:
    def choose(self, open, roll, options):
        return options[-1]

class Callable:
    def __call__(self, open, roll, options):
        return options[-1]

player, chooser = Player(), Chooser()

class Plain(parlour.Player):
    def choose(self, game, rng):
        return game.legal_moves()[-1]

class Drawing(parlour.BoxPlayer):
    def choose_boxes(self, game, total, rng):
        return rng.choice(game.options)

def drawing(open, roll, options):
    return random.choice(options)

def drawing_with_numpy(open, roll, options):
    return options[numpy.random.randint(len(options))]

calls = itertools.count()
def counting(open, roll, options):
    return options[next(calls) % 2]

def failing_late(open, roll, options):
    if next(calls) > 6000:
        return options[99]
    return random.choice(options)

class Empty:
    pass

class Needy(Chooser):
    def __init__(self, depth):
        pass

class Forgetful(parlour.BoxPlayer):
    def choose_boxes(self, game, total, rng):
        rng.choice(game.options)

class Short:
    def choose(self, options):
        pass
"""


@pytest.fixture(autouse=True)
def _with_a_file_and_a_small_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(SOURCE)
    monkeypatch.setattr(rating, "SAMPLE_TURNS", 2000)


@pytest.mark.parametrize("name", ["Player", "Chooser", "Callable", "player", "chooser"])
def test_a_class_or_an_object_is_rated_exactly(report, name):
    rated = report(f"rate mine.py:{name}")
    assert rated["mean_score"] == LAST
    assert rated["exact"] is True
    assert rated["margin"] == 0


def test_the_library_rates_a_class():
    assert library.rate(library.Highest) == library.rate(library.Highest())


@pytest.mark.parametrize(
    ("name", "mean"), [("drawing", 20.4188), ("Drawing", 20.4188), ("Plain", 24.2282)]
)
def test_a_strategy_with_no_table_is_estimated(report, name, mean):
    rated = report(f"rate mine.py:{name}")
    assert rated["exact"] is False
    assert 0 < rated["margin"] < 0.4
    assert rated["mean_score"] == pytest.approx(mean, abs=2 * rated["margin"])


@pytest.mark.parametrize(
    "rules", [library.ShutTheBox(), library.ShutTheBox(9, "high-shut", "count")], ids=str
)
def test_an_estimate_is_near_the_exact_rating_of_the_same_play(rules):
    random.seed(1)
    estimate = library.rate(lambda open, roll, options: random.choice(options), rules)
    exact = library.rate(library.AtRandom(), rules)
    assert estimate.mean_score == pytest.approx(exact.mean_score, rel=0.02)
    assert estimate.shut_rate == pytest.approx(exact.shut_rate, abs=0.003)
    assert estimate.costliest[0].cost == pytest.approx(exact.costliest[0].cost, rel=0.3)


def test_an_estimate_is_marked_in_the_table(parlour):
    assert "mine.py:counting (estimated)" in parlour("rate mine.py:counting").stdout


def test_an_estimate_can_be_pickled():
    estimate = library.rate(lambda open, roll, options: random.choice(options))
    assert pickle.loads(pickle.dumps(estimate)).margin == estimate.margin


@pytest.mark.parametrize("seed", range(5))
def test_a_single_tie_broken_at_random_is_noticed(seed, monkeypatch):
    monkeypatch.setattr(rating, "SAMPLE_TURNS", 10)

    def choose(open, roll, options):
        return random.choice(options) if (len(open), roll) == (9, 3) else options[0]

    random.seed(seed)
    assert not library.rate(choose).exact


def test_drawing_from_one_option_is_still_exact():
    assert library.rate(lambda open, roll, options: random.choice(options[:1])).exact


def test_a_player_that_heeds_its_earlier_throws_is_estimated():
    class Tiring(library.BoxPlayer):
        def choose_boxes(self, game, total, rng):
            return game.options[0 if len(game.current.throws) == 1 else -1]

    rated = library.rate(Tiring())
    assert not rated.exact
    assert rated.mean_score > library.rate(library.Highest()).mean_score + 1


@pytest.mark.parametrize("name", ["drawing", "drawing_with_numpy", "Drawing"])
def test_one_that_uses_chance_is_simulated_and_a_seed_repeats_it(report, name):
    line = f"simulate --players highest,mine.py:{name} --games 1500 --seed 1"
    played = report(line)
    assert played["players"][1]["mean_score"] == pytest.approx(20.42, abs=1)
    assert report(line) == played


def test_a_player_in_a_simulation_is_told_what_it_is_up_against(report):
    Path("spy.py").write_text(
        "import parlour\n"
        "class Spy(parlour.BoxPlayer):\n"
        "    def choose_boxes(self, game, total, rng):\n"
        "        return game.options[0 if game.to_beat is None and game.to_come == 1 else -1]\n"
    )
    spy, _ = report("simulate --players spy.py:Spy,highest --games 3000 --seed 1")["players"]
    # It goes first in half of the games, and second unless Highest has shut the box.
    assert spy["mean_score"] == pytest.approx((11.37 + 0.93 * 24.23) / 1.93, abs=0.7)


def test_a_player_in_a_simulation_is_told_the_true_score_to_beat():
    told = set()

    class Spy(library.Highest):
        def choose_dice(self, game):
            told.add(game.to_beat)
            return 2

    players = [LivePlayer(Spy(), "spy"), library.Highest()]
    contest = Contest(library.ShutTheBox(scoring="digits"), players)
    _, highest = contest.simulate(200, seed=1).showings
    assert len(told) > 20
    assert told - {None} <= {score for score, turns in highest.scores.items() if turns}


def test_a_slow_simulation_is_shorter_by_default_and_says_so(parlour, monkeypatch):
    monkeypatch.setattr("app.cli.simulate._GAMES_MOVE_BY_MOVE", 70)
    assert "Estimated from 70 games" in parlour("simulate --players mine.py:drawing").stdout


def test_a_fault_in_mid_simulation_is_shown_with_the_position_and_the_line(parlour):
    result = parlour("simulate --players highest,mine.py:failing_late --games 5000")
    assert result.exit_code == 1
    assert "Position: open {" in result.stderr
    assert result.stderr.endswith("return options[99]\n")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Empty", "a class with such a method named choose"),
        ("Needy", "missing 1 required positional argument: 'depth'"),
        ("Forgetful", "Is a return missing?"),
        ("Short", "It must take (open, roll, options)."),
    ],
)
def test_a_class_that_cannot_play_is_explained(parlour, name, reason):
    result = parlour(f"rate mine.py:{name}")
    assert result.exit_code == 1
    assert reason in result.stderr


@pytest.mark.parametrize("one_die", ["never", "high-shut", "low-sum"])
def test_a_function_plays_the_same_turns_by_the_quick_way_as_by_the_rules(one_die):
    player = FunctionPlayer(lambda open, roll, options: options.pop(roll % len(options)))
    games = [BoxGame.begun(ShutTheBox(10, one_die), (1, 0))] * 300
    by_the_rules = LivePlayer(player).play_turns(games, Random(1))
    assert LiveFunction(player, "", nullcontext).play_turns(games, Random(1)) == by_the_rules
