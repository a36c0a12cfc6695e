import tracemalloc
from random import Random
from statistics import fmean

import numpy as np
import pytest

from app.common.errors import Malformed
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.players import PLAYERS, BoxPlayer
from parlour.shut_the_box.policies import PerfectPolicy
from parlour.shut_the_box.rules import SCORINGS, ShutTheBox, combinations
from parlour.shut_the_box.simulation import Contest, Performance
from parlour.shut_the_box.solver import Stakes, solver_for


def contest_of(rules, names):
    return Contest(rules, [PLAYERS[name] for name in names])


def mean_of(chances):
    return sum(score * chance for score, chance in chances.items())


class Lowest(BoxPlayer):
    name = "lowest"

    def choose_boxes(self, game, total, rng):
        return combinations(game.open, total)[-1]


def test_a_player_that_the_simulator_has_never_met_plays_its_own_way():
    contest = Contest(ShutTheBox(), [Lowest()])
    exact = contest.exact_scores()["lowest"]
    assert mean_of(exact) == pytest.approx(24.228167, abs=5e-7)
    assert exact[0] == pytest.approx(0.010223, abs=5e-7)
    assert contest.simulate(100_000, seed=1).showings[0].mean_score == pytest.approx(24.23, abs=0.1)


@pytest.mark.parametrize("one_die", ["never", "low-sum", "high-shut"])
@pytest.mark.parametrize("name", PLAYERS)
def test_the_shortcuts_for_our_own_players_give_what_asking_them_gives(name, one_die):
    class Asked(type(PLAYERS[name])):
        pass

    rules = ShutTheBox(9, one_die)
    asked = Contest(rules, [Asked()]).exact_scores()[name]
    assert contest_of(rules, [name]).exact_scores()[name] == pytest.approx(asked, abs=1e-12)


def test_a_player_that_uses_chance_without_a_shortlist_is_refused():
    class Fickle(Lowest):
        def choose_boxes(self, game, total, rng):
            return rng.choice(combinations(game.open, total))

    with pytest.raises(Malformed, match="shortlist"):
        Contest(ShutTheBox(), [Fickle()]).simulate(1, seed=1)


@pytest.mark.parametrize(
    ("strategy", "shut", "mean"),
    [("highest", 0.069583, 11.3733), ("random", 0.020393, 20.4188), ("perfect", None, 11.1575)],
)
def test_a_strategy_alone_has_its_known_figures(strategy, shut, mean):
    contest = contest_of(ShutTheBox(), [strategy])
    exact = contest.exact_scores()[strategy]
    assert mean_of(exact) == pytest.approx(mean, abs=5e-5)
    assert shut is None or exact[0] == pytest.approx(shut, abs=5e-7)
    (showing,) = contest.simulate(400_000, seed=1).showings
    assert showing.mean_score == pytest.approx(mean, abs=0.06)
    assert showing.shut_rate == pytest.approx(exact[0], abs=0.002)


@pytest.mark.parametrize(
    ("strategy", "scoring", "mean"),
    [
        ("highest", "count", pytest.approx(2.34161, abs=5e-6)),
        ("highest", "digits", pytest.approx(18696.556, abs=5e-4)),
        ("perfect", "count", pytest.approx(2.195539271, abs=5e-10)),
        ("perfect", "digits", pytest.approx(14762.173878, abs=5e-7)),
    ],
)
def test_a_strategy_alone_has_its_known_mean_under_the_other_scorings(strategy, scoring, mean):
    contest = contest_of(ShutTheBox(scoring=scoring), [strategy])
    exact = contest.exact_scores()[strategy]
    assert mean_of(exact) == mean
    (showing,) = contest.simulate(400_000, seed=1).showings
    assert showing.mean_score == pytest.approx(mean_of(exact), rel=0.03)


@pytest.mark.parametrize(
    "rules",
    [
        ShutTheBox(),
        ShutTheBox(10, "high-shut"),
        ShutTheBox(12, "low-sum"),
        ShutTheBox(10, scoring="count"),
        ShutTheBox(9, "high-shut", "digits"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_the_simulator_agrees_with_games_played_through_the_rules(rules):
    names, rng, games = ["perfect", "highest", "random"], Random(5), []
    for _ in range(1500):
        game = rules.start(3, rng)
        while game.turn is not None:
            game = PLAYERS[names[game.turn]].play(game, rng)
        games.append(game)

    for seat, showing in enumerate(contest_of(rules, names).simulate(100_000, seed=5).showings):
        scores = [game.scores[seat] for game in games if seat in game.scores]
        turns = list(showing.scores.values())
        for sample, simulated in [
            ([seat in game.winners for game in games], showing.win_rate),
            ([score == 0 for score in scores], showing.shut_rate),
            # Under digits a few huge scores rule the mean, and a small sample misses them.
            (np.log1p(scores), np.average(np.log1p([*showing.scores]), weights=turns)),
        ]:
            error = max(np.std(sample), 0.05) / len(sample) ** 0.5
            assert fmean(sample) == pytest.approx(simulated, abs=3.5 * error)


@pytest.mark.parametrize("one_die", ["never", "low-sum", "high-shut"])
@pytest.mark.parametrize("scoring", SCORINGS)
def test_simulated_scores_and_dice_fit_their_exact_distributions(one_die, scoring):
    contest = contest_of(ShutTheBox(9, one_die, scoring), ["perfect", "highest", "random"])
    results, exact = contest.simulate(200_000, seed=2), contest.exact_scores()
    for showing in results.showings:
        shares = {score: turns / showing.turns for score, turns in showing.scores.items()}
        assert shares == pytest.approx(exact[showing.strategy], abs=0.003)
    turns = sum(showing.turns for showing in results.showings)
    assert turns < 600_000, "a shut box leaves later players without a turn"
    rolls = {total: times / turns for total, times in results.opening_rolls.items()}
    assert rolls == pytest.approx(chances(2), abs=0.002)


def test_a_seed_repeats_a_run():
    contest = contest_of(ShutTheBox(), ["highest", "random"])
    assert contest.simulate(999, 7) == contest.simulate(999, 7) != contest.simulate(999, 8)


def peak_memory(names, games):
    tracemalloc.start()
    contest_of(ShutTheBox(), names).simulate(games, 0)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def test_memory_does_not_grow_with_the_games():
    peak_memory(["highest"], 1)
    assert peak_memory(["highest"], 2_000_000) < 1.2 * peak_memory(["highest"], 100_000)


def test_memory_barely_grows_with_perfect_seats():
    peak_memory(["perfect"] * 2, 1)
    assert peak_memory(["perfect"] * 60, 100) < 2 * peak_memory(["perfect"] * 3, 100)


@pytest.mark.parametrize("scoring", SCORINGS)
def test_perfect_plays_each_seat_as_the_solver_does_in_whatever_order_it_sits(scoring):
    rules = ShutTheBox(9, "high-shut", scoring)
    policy, solver = PerfectPolicy(rules, seats=5), solver_for(rules)
    to_beat = np.eye(len(solver._chance_to_stand(0)))[-1]
    for after in (4, 0, 3, 1, 2, 4):
        policy.take_seat(after)
        won = policy.exact(to_beat).score @ solver._chance_to_stand(after)
        assert won == pytest.approx(solver.prospects(rules.all_boxes, Stakes(None, after)).win)


def test_the_interval_is_wilsons():
    assert Performance("highest", 100, 50, {}).win_interval == pytest.approx(
        (0.4038, 0.5962), abs=1e-4
    )
    assert Performance("highest", 10, 0, {}).win_interval == pytest.approx((0, 0.2775), abs=1e-4)
