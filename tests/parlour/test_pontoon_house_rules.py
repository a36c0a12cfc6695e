from collections import Counter
from random import Random

import pytest

from parlour.errors import Malformed
from parlour.game import Event
from parlour.pontoon.players import PLAYERS
from parlour.pontoon.review import review
from parlour.pontoon.rules import Pontoon
from parlour.pontoon.solver import winning_squares
from tests.support import plain_solvers


def any_rules(rng, most=26):
    highest = rng.randint(2, 9)
    limit = rng.randint(5, min(most, 12 * highest))
    return Pontoon(limit, highest, rng.choice(["random", "even"]))


def plainly_winning(game):
    free = [game.values[square] for square in game.free]
    return plain_solvers.winning_values(free, game.total, game.rules.limit)


def test_with_no_house_rules_a_seed_gives_the_game_that_it_always_did():
    rng = Random(7)
    values = tuple(rng.choice(range(1, 6)) for _ in range(25))
    log = (Event("grid", values), Event("first", (rng.randrange(2),)))
    assert Pontoon().start(2, Random(7)).log == log


@pytest.mark.parametrize(
    ("limit", "highest", "winning"),
    [
        (21, 5, {2, 3}),
        (23, 4, {3}),
        (10, 3, {2}),
        (20, 3, set()),
        (24, 5, {2, 3, 5}),
        (31, 6, {5}),
        (50, 9, {1, 5, 6}),
    ],
)
def test_an_even_deal_has_the_known_winning_first_values(limit, highest, winning):
    game = Pontoon(limit, highest, "even").start(2, Random(0))
    assert {game.values[square] for square in winning_squares(game)} == winning


def test_an_even_deal_repeats_the_values_and_shuffles_them():
    grids = {Pontoon(23, 4, "even").start(2, Random(seed)).values for seed in range(5)}
    assert len(grids) == 5
    assert all(Counter(grid) == {1: 7, 2: 6, 3: 6, 4: 6} for grid in grids)


def test_a_grid_on_which_nobody_could_lose_is_dealt_again():
    class OnesAtFirst(Random):
        dealt = 0

        def choice(self, seq):
            self.dealt += 1
            return 1 if self.dealt <= 25 else 2

    assert Pontoon(25, 3).start(2, OnesAtFirst()).values == (2,) * 25


def test_a_grid_on_which_nobody_could_lose_does_not_replay():
    with pytest.raises(Malformed, match="more than 25"):
        Pontoon(25, 3).replay(2, [Event("grid", (1,) * 25), Event("first", (0,))])


@pytest.mark.parametrize(
    "rules", [(4, 5), (51, 9), (21, 1), (21, 10), (25, 2), (21.0, 5), ("21", 5), (21, 5, "odd")]
)
def test_rules_that_do_not_exist_are_refused(rules):
    with pytest.raises(Malformed):
        Pontoon(*rules)


@pytest.mark.parametrize("seed", range(20))
def test_a_review_agrees_with_the_plain_solver_under_any_rules(seed):
    rng = Random(seed)
    game = any_rules(rng).start(2, rng)
    leaders = []
    while not game.outcome:
        leaders.append(game.turn if plainly_winning(game) else 1 - game.turn)
        game = PLAYERS["easy"].play(game, rng)
    assert [step.leader for step in review(game)][:-1] == leaders


@pytest.mark.parametrize("seed", range(20))
def test_perfect_wins_every_game_that_can_be_won_under_any_rules(seed):
    rng = Random(seed)
    game = any_rules(rng).start(2, rng)
    leader = game.turn if plainly_winning(game) else 1 - game.turn
    while not game.outcome:
        game = PLAYERS["perfect" if game.turn == leader else "medium"].play(game, rng)
    assert game.winners == (leader,)


def test_medium_never_misses_another_limit():
    game = Pontoon(6, 6, "even").start(2, Random(0))
    assert {PLAYERS["medium"].play(game, Random(seed)).total for seed in range(30)} == {6}
