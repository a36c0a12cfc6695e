from itertools import product
from random import Random

import numpy as np
import pytest

from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.review import review
from parlour.shut_the_box.rules import BOX_COUNTS, ONE_DIE_RULES, SCORINGS, BoxGame, ShutTheBox
from parlour.shut_the_box.solver import Solver, Stakes, solver_for
from tests.support.plain_solvers import PlainBox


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
    assert best.dice == 2
    assert best.prospects.shut == pytest.approx(0.2208, abs=5e-5)


def test_the_best_move_to_win_is_not_always_the_best_for_the_score():
    best, other = solver_for(ShutTheBox()).rank_moves(frozenset([1, 3, 5, 6, 8]), 11, Stakes(4))
    assert best.boxes == (6, 5)
    assert best.prospects.win == pytest.approx(0.35880, abs=5e-6)
    assert other.boxes == (8, 3)
    assert other.prospects.win == pytest.approx(0.17052, abs=5e-6)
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


@pytest.mark.parametrize(
    ("scoring", "lowest", "first_of_two"),
    [
        ("count", pytest.approx([2.195539271, 2.159755799, 2.153385790], abs=5e-10), 0.656529),
        ("digits", pytest.approx([14762.173878, 14761.790728, 14761.332237], abs=5e-7), 0.487726),
    ],
)
def test_the_known_figures_of_the_other_scorings(scoring, lowest, first_of_two):
    one_die_rules = ("never", "low-sum", "high-shut")
    assert [at_start(one_die=rule, scoring=scoring).score for rule in one_die_rules] == lowest
    assert at_start(after=1, scoring=scoring).win == pytest.approx(first_of_two, abs=5e-7)
    assert at_start(scoring=scoring).shut == pytest.approx(0.071431622, abs=5e-10)


def test_the_best_way_to_make_12_depends_on_the_scoring():
    def scores(scoring):
        rules = ShutTheBox(scoring=scoring)
        moves = solver_for(rules).rank_moves(rules.all_boxes, 12, Stakes())
        return [(move.boxes, move.prospects.score) for move in moves]

    assert scores("count")[0] == ((9, 3), pytest.approx(2.0921, abs=5e-5))
    assert scores("digits")[0] == ((7, 5), pytest.approx(569.07, abs=5e-3))
    assert dict(scores("digits"))[9, 3] == pytest.approx(2052.85, abs=5e-3)


def test_a_score_to_beat_need_not_be_one_that_can_be_scored():
    wins = [at_start(to_beat, scoring="digits").win for to_beat in (79, 89, 100, 122, 123)]
    assert wins[0] < wins[1] == wins[2] == wins[3] < wins[4]


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("everyone_plays", [False, True])
def test_a_review_finds_no_fault_with_perfect_and_its_sums_add_up(scoring, everyone_plays):
    rules, rng = ShutTheBox(9, "high-shut", scoring), Random(1)
    for _ in range(20):
        game = BoxGame.begun(rules, (0, 1, 2), everyone_plays)
        while game.turn is not None:
            game = PLAYERS["perfect"].play(game, rng)
        turns, scores = list(review(game)), list(game.scores.values())
        for played, turn in enumerate(turns):
            assert turn.cost == 0
            assert turn.start + turn.luck == pytest.approx(turn.end, abs=1e-6)
            if everyone_plays:
                assert turn.stakes.alone
                assert turn.end == -scores[played]
            else:
                assert turn.stakes == (min(scores[:played], default=None), 2 - played)


EVERY_RULE = [
    (boxes, one_die, name)
    for boxes, one_die, (name, scoring) in product(BOX_COUNTS, ONE_DIE_RULES, SCORINGS.items())
    if boxes <= scoring.most_boxes
]


@pytest.mark.parametrize(("boxes", "one_die", "scoring"), EVERY_RULE)
@pytest.mark.slow
def test_random_positions_agree_with_plain_recursion(boxes, one_die, scoring):
    solver = solver_for(ShutTheBox(boxes, one_die, scoring))
    plain, rng, compared = PlainBox(boxes, one_die, scoring), Random(boxes), 0
    # Plain recursion is slow, so the bigger boxes get fewer scores to beat and fewer seats.
    scores = [0, 2, 4] if boxes > 9 else [None, *range(150 if scoring == "digits" else 25)]
    for _ in range(30):
        open_boxes = frozenset(rng.sample(plain.full, rng.randint(1, boxes)))
        to_beat, after = rng.choice(scores), rng.randrange(3 if boxes == 9 else 2)
        for move in solver.rank_moves(open_boxes, rng.randint(2, 12), Stakes(to_beat, after)):
            left = tuple(sorted(open_boxes.difference(move.boxes)))
            expected = plain.win(left, to_beat, after), plain.shut(left), plain.score(left)
            assert move.prospects == pytest.approx(expected, rel=1e-13, abs=1e-10)
            compared += 1
    assert compared > 20
