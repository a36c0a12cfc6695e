from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from app.classes.model.work import Work
from app.games.pontoon.lessons.activities import BeatTheRobots
from app.games.shut_the_box.lessons.activities import LESSONS
from parlour.pontoon.review import review

PONTOON = BeatTheRobots()
GAMES = {
    "W": Work(games=1, wins=1, run=1),
    "h": Work(games=1, wins=1),
    "L": Work(games=1),
    "-": Work(met={3: 1}),
}


@pytest.mark.parametrize(
    ("right", "sums", "needs_help", "has_it"),
    [
        (0, 4, False, False),
        (2, 5, True, False),
        (3, 5, False, False),
        (1, 13, True, False),
        (9, 9, False, False),
        (9, 10, False, True),
        (17, 19, False, False),
    ],
)
def test_sums_are_judged_by_how_many_and_what_share(right, sums, needs_help, has_it):
    work = Work(met={7: sums}, missed={7: sums - right})
    assert LESSONS[0].needs_help(work) == needs_help
    assert LESSONS[0].has_it(work) == has_it


@pytest.mark.parametrize(
    ("games", "needs_help", "has_it"),
    [
        ("LL-", False, False),
        ("LLL", True, False),
        ("LLLh", False, False),
        ("hhWW-", False, False),
        ("hhWWW", False, True),
        ("hhWWLW", False, False),
        ("hhWWhW", False, False),
        ("hhWWWL", False, True),
    ],
)
def test_pontoon_is_judged_by_wins_and_unhinted_runs_against_the_expert(games, needs_help, has_it):
    work = reduce(Work.followed_by, (GAMES[letter] for letter in games), Work())
    assert PONTOON.needs_help(work) == needs_help
    assert PONTOON.has_it(work) == has_it


@pytest.mark.parametrize("rules", [{}, {"limit": 20, "highest": 3}, {"deal": "random"}])
def test_the_pupil_always_has_the_side_that_can_force_a_win(rules):
    rng = Random(1)
    games = [PONTOON.deal(replace(PONTOON.rules, **rules), rng) for _ in range(20)]
    assert {review(game)[0].leader for game in games} == {0}


def test_the_hardest_totals_are_those_missed_most():
    work = Work(met={2: 1, 7: 9, 8: 4, 9: 6, 10: 3}, missed={2: 1, 7: 3, 8: 3, 9: 5})
    assert [hard.total for hard in work.hardest] == [9, 8, 7]
