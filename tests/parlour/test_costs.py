from random import Random

import pytest

from parlour.shut_the_box.costs import Cost, cost_of_boxes, cost_of_dice
from parlour.shut_the_box.players import AtRandom, Perfect
from parlour.shut_the_box.review import review
from parlour.shut_the_box.rules import SCORINGS, BoxGame, ShutTheBox
from parlour.shut_the_box.solver import Stakes
from tests.support.plain_solvers import PlainBox

RULES, PLAIN = ShutTheBox(), PlainBox(9, "never", "sum")
# With 4 to beat and a roll of 11, 6 and 5 is best for the win, and 8 and 3 for the score.
AIMS_DIFFER = frozenset([1, 3, 5, 6, 8])


def test_alone_both_figures_are_the_expected_score_added():
    added = PLAIN.score((1, 3, 8)) - PLAIN.score((1, 5, 6))
    assert cost_of_boxes(RULES, AIMS_DIFFER, (6, 5), Stakes()) == pytest.approx(Cost(added, added))


def test_the_best_way_to_win_costs_nothing_though_it_scores_worse():
    assert cost_of_boxes(RULES, AIMS_DIFFER, (6, 5), Stakes(to_beat=4)) == Cost(0, 0)


def test_the_best_move_for_the_score_can_cost_chances_to_win_but_no_points():
    cost = cost_of_boxes(RULES, AIMS_DIFFER, (8, 3), Stakes(to_beat=4))
    assert cost.for_aim == pytest.approx(0.35880 - 0.17052, abs=1e-5)
    assert cost.points == 0


def test_a_blunder_against_others_costs_chances_and_points():
    cost = cost_of_boxes(RULES, RULES.all_boxes, (4, 3, 2), Stakes(to_beat=10))
    best, left = tuple(range(1, 9)), (1, 5, 6, 7, 8, 9)
    assert cost.for_aim == pytest.approx(PLAIN.win(best, 10, 0) - PLAIN.win(left, 10, 0))
    assert cost.points == pytest.approx(PLAIN.score(left) - PLAIN.score(best))


def test_two_dice_throw_away_the_chance_to_roll_a_1():
    rules, only_1 = ShutTheBox(one_die="high-shut"), frozenset([1])
    assert cost_of_dice(rules, only_1, 2, Stakes(to_beat=0)) == pytest.approx(Cost(1 / 6, 1 / 6))
    assert cost_of_dice(rules, only_1, 1, Stakes(to_beat=0)) == Cost(0, 0)


def played_by(player, game, rng):
    while not game.outcome:
        game = player.play(game, rng)
    return game


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("seats", [1, 3])
def test_perfect_gives_no_points_away(scoring, seats):
    rules, rng = ShutTheBox(9, "high-shut", scoring), Random(1)
    games = [played_by(Perfect(), rules.start(seats, rng), rng) for _ in range(20)]
    assert {step.points for game in games for turn in review(game) for step in turn.steps} == {0}


def test_a_review_shows_the_points_that_a_move_gave_away():
    game = RULES.start().rolled([4, 5]).shut([4, 3, 2]).rolled([1, 1])
    added = PLAIN.score((1, 5, 6, 7, 8, 9)) - PLAIN.score(tuple(range(1, 9)))
    assert [step.points for step in next(review(game)).steps] == pytest.approx([0, added, 0])


@pytest.mark.parametrize("everyone_plays", [False, True])
def test_the_stakes_of_a_finished_turn_are_those_it_was_played_under(everyone_plays):
    game, rng, at_the_time = BoxGame.begun(RULES, (3, 0, 2), everyone_plays), Random(2), {}
    while not game.outcome:
        at_the_time[game.turn] = Stakes.of(game)
        game = AtRandom().play(game, rng)
    assert {seat: Stakes.of_turn(game, seat) for seat in (3, 0, 2)} == at_the_time
