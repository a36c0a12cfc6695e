"""Puzzles and principles, against the plain solvers."""

import re
from collections import Counter
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest

from app.coach.views.daily import puzzle_for
from parlour.draws import Draws
from parlour.pontoon import principles as pontoon_principles
from parlour.pontoon.players import Easy
from parlour.pontoon.rules import PontoonGame
from parlour.shut_the_box import principles as box_principles
from tests.support.luck import FIVE_OF_EACH
from tests.support.plain_solvers import PlainBox, winning_values

BOX = PlainBox()


@pytest.fixture
def year(app):
    """Each puzzle of a year of dailies, with its level."""
    days = [date(2027, 1, 1) + timedelta(nth) for nth in range(365)]
    with app.app_context():
        return [(level, puzzle_for(day, level)) for day in days for level in range(1, 6)]


def of(game, year):
    found = [(level, puzzle) for level, puzzle in year if puzzle.kind.slug == game]
    assert len(found) > 900
    return found


@pytest.mark.slow
def test_every_daily_pontoon_puzzle_can_arise_and_has_one_winning_value(year):
    for level, puzzle in of("pontoon", year):
        free, total, _rules = puzzle.position
        assert [str(value) for value in winning_values(free, total)] == puzzle.right
        assert len(puzzle.right) == 1 < len({value for value in free if total + value < 22})
        assert set(puzzle.choices) == set(map(str, free))
        assert total / 5 <= 25 - len(free) <= total
        textbook = (21 - total) % 6
        assert (puzzle.right == [str(textbook)]) == (level <= 3)
        assert level < 5 or textbook in free, "the obvious move is there, and wrong"
        assert "No short rule" not in str(puzzle.reason(puzzle.right[0]))


def can_be_shut(boxes):
    groups = (group for size in range(1, 5) for group in combinations(boxes, size))
    return not boxes or any(2 <= sum(g) <= 12 and can_be_shut(boxes - set(g)) for g in groups)


@pytest.mark.slow
def test_every_daily_box_puzzle_can_arise_and_has_one_clearly_best_move(year):
    for level, puzzle in of("shut-the-box", year):
        rules, boxes, roll, (to_beat, after) = puzzle.position
        assert rules.boxes == 9
        assert rules.one_die == "never"
        assert rules.scoring == "sum"
        assert can_be_shut(set(BOX.full) - boxes)
        left = {
            " ".join(map(str, sorted(boxes.difference(rest), reverse=True))): rest
            for rest in BOX.left_after(tuple(sorted(boxes)), roll)
        }
        assert set(left) == set(puzzle.choices)
        low = {answer: -BOX.score(rest) for answer, rest in left.items()}
        worth = {a: BOX.win(rest, to_beat, after) for a, rest in left.items()} if to_beat else low
        best, second, *_ = sorted(worth, key=worth.get, reverse=True)
        assert puzzle.right == [best]
        assert worth[best] - worth[second] > (0.0499 if to_beat else 0.499)
        if to_beat:
            assert (low[best] < max(low.values()) - 1e-9) == (level == 5)
        else:
            assert (best != next(iter(left))) == (level == 4)
        for answer in left:
            assert re.search(r"\d+ of the 36 rolls.*, against \d+", str(puzzle.reason(answer)))


@pytest.mark.slow
def test_the_order_of_the_choices_gives_nothing_away(year):
    for choices in (2, 5):
        places = Counter(
            [answer for answer, _ in puzzle.buttons].index(puzzle.right[0])
            for _, puzzle in year
            if len(puzzle.choices) == choices
        )
        assert len(places) == choices
        assert all(abs(times / places.total() - 1 / choices) < 0.06 for times in places.values())


@pytest.mark.slow
def test_a_year_of_dailies_seldom_repeats(year):
    assert len({puzzle.query for _, puzzle in year}) > 0.75 * len(year)


def test_a_seed_gives_the_same_draws_everywhere():
    # The first four bytes of the SHA-256 of "abc 0", which `sha256sum` can check.
    assert Draws("abc").choice(range(2**32)) == 0x43145065


def test_the_box_principles_have_the_reference_figures():
    means, heedless, heeding, shut = box_principles.worth()
    assert means == pytest.approx({"random": 20.4188, "highest": 11.3733, "perfect": 11.1575}, 1e-4)
    assert shut == pytest.approx(0.071431622)
    assert 0.5 < heedless < heeding < heedless + 0.01


def test_the_pontoon_principles_agree_with_real_games():
    rng, wins = Random(1), 0
    for nth in range(4000):
        game = PontoonGame(FIVE_OF_EACH, nth % 2)
        while game.to_move:
            rungs = [s for s in game.free if game.total + game.values[s] in (3, 9, 15, 21)]
            game = game.take(rungs[0]) if rungs and game.turn == 0 else Easy().play(game, rng)
        wins += game.winners == (0,)
    exact = pontoon_principles.chance_to_win(pontoon_principles.climbing)
    assert exact == pytest.approx(wins / 4000, abs=0.01)
    assert pontoon_principles.openings() == (
        pytest.approx(0.41, abs=0.005),
        pytest.approx(0.6731, abs=5e-5),
    )
