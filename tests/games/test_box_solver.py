from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from app.games.shut_the_box.analysis.solver import Solver, Stakes, solver_for
from app.games.shut_the_box.rules import BOX_COUNTS, ONE_DIE_RULES, ShutTheBox
from tests.support.plain_solvers import PlainBox

plain_box = cache(PlainBox)


def at_start(to_beat=None, after=0, **house):
    rules = ShutTheBox(**house)
    return solver_for(rules).prospects(rules.all_boxes, Stakes(to_beat, after))


def test_the_best_chance_to_shut_the_box():
    assert at_start().shut == pytest.approx(0.071431622, abs=5e-10)
    assert at_start(one_die="low-sum").shut == pytest.approx(956177159 / 9795520512, abs=1e-15)
    assert at_start(one_die="high-shut").shut == pytest.approx(956177159 / 9795520512, abs=1e-15)
    assert at_start(boxes=10).shut == pytest.approx(0.040438, abs=5e-7)
    assert at_start(boxes=12).shut == pytest.approx(0.003622, abs=5e-7)


def test_the_lowest_expected_score():
    assert at_start().score == pytest.approx(11.157508444, abs=5e-10)
    assert at_start(one_die="low-sum").score == pytest.approx(11.0211, abs=5e-5)
    assert at_start(one_die="high-shut").score == pytest.approx(11.0092, abs=5e-5)


def test_the_chance_to_win():
    assert at_start(after=1).win == pytest.approx(0.52014, abs=5e-6)
    assert at_start(after=2).win == pytest.approx(0.35742, abs=5e-6)
    assert at_start(to_beat=10).win == pytest.approx(0.52020, abs=5e-6)


def test_with_1_to_6_open_two_dice_are_the_better_start():
    solver = solver_for(ShutTheBox(one_die="high-shut"))
    best, _ = solver.rank_dice(frozenset(range(1, 7)), Stakes(to_beat=0))
    assert (best.dice, best.prospects.shut) == (2, pytest.approx(0.2208, abs=5e-5))


def test_the_best_move_to_win_is_not_always_the_best_for_the_score():
    best, other = solver_for(ShutTheBox()).rank_moves(frozenset([1, 3, 5, 6, 8]), 11, Stakes(4))
    assert (best.boxes, best.prospects.win) == ((6, 5), pytest.approx(0.35880, abs=5e-6))
    assert (other.boxes, other.prospects.win) == ((8, 3), pytest.approx(0.17052, abs=5e-6))
    assert other.prospects.score < best.prospects.score


def test_when_every_move_wins_the_lowest_score_comes_first():
    moves = solver_for(ShutTheBox()).rank_moves(frozenset(range(1, 10)), 12, Stakes(to_beat=45))
    scores = [move.prospects.score for move in moves]
    assert {move.prospects.win for move in moves} == {1}
    assert scores == sorted(scores)


def test_with_a_hundred_to_play_only_shutting_the_box_matters():
    prospects = at_start(after=99)
    assert prospects.shut < prospects.win < prospects.shut + 0.001


def test_the_solver_is_right_where_numpys_own_integers_have_32_bits(monkeypatch):
    def narrowed(function):
        return lambda *arguments: function(*arguments).astype(np.int32)

    for name in ("arange", "argsort", "flatnonzero", "lexsort"):
        monkeypatch.setattr(np, name, narrowed(getattr(np, name)))
    monkeypatch.setattr(np, "intp", np.int32)
    prospects = Solver(ShutTheBox()).prospects(ShutTheBox().all_boxes, Stakes(after=2))
    assert prospects == pytest.approx((0.35742, 0.071432, 11.157508), abs=5e-6)


@pytest.mark.parametrize(("boxes", "one_die"), list(product(BOX_COUNTS, ONE_DIE_RULES)))
@pytest.mark.slow
def test_random_positions_agree_with_plain_recursion(boxes, one_die):
    solver, plain = solver_for(ShutTheBox(boxes, one_die)), plain_box(boxes, one_die)
    rng, compared = Random(boxes), 0
    for _ in range(30):
        open_boxes = frozenset(rng.sample(plain.full, rng.randint(1, boxes)))
        # Plain recursion is slow, so the bigger boxes get fewer scores to beat and fewer seats.
        to_beat = rng.choice([None, *range(25)] if boxes == 9 else [0, 2, 4])
        after = rng.randrange(3 if boxes == 9 else 2)
        for move in solver.rank_moves(open_boxes, rng.randint(2, 12), Stakes(to_beat, after)):
            left = tuple(sorted(open_boxes.difference(move.boxes)))
            expected = plain.win(left, to_beat, after), plain.shut(left), plain.score(left)
            assert move.prospects == pytest.approx(expected, abs=1e-10)
            compared += 1
    assert compared > 20
