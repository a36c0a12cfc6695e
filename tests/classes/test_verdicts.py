"""What is said of scripted pupils, whose ability is known. These play at the pure model."""

from dataclasses import replace
from functools import cache, reduce
from random import Random

import pytest

from app.classes.model.assessment import Verdict
from app.classes.model.chance import Share
from app.classes.model.report import MarkBook
from app.classes.model.trend import trend_of
from app.classes.model.work import Slip, Work, added_up
from app.games.pontoon.lessons.activities import BeatTheRobots
from app.games.shut_the_box.lessons.activities import ADDING, SUMS
from parlour.pontoon.review import review
from tests.support import pupils as scripts
from tests.support.pupils import Rehearsal, always_right

pytestmark = pytest.mark.slow

PONTOON = BeatTheRobots()
CLASS = 50

# Tests that ask for the same script share one lesson.
right, looks_ahead = cache(scripts.right), cache(scripts.looks_ahead)


@cache
def rehearsed(activity, script, answers):
    rehearsal = Rehearsal(CLASS)
    return rehearsal, rehearsal.lesson(activity, script, answers)


def lesson(activity, script, answers=60):
    return rehearsed(activity, script, answers)[1]


def share_with(report, verdict):
    return len(report.those(verdict)) / CLASS


def named(report):
    """The name of every pattern that is found in anyone."""
    return [pattern.name for each in report.pupils for pattern in each.patterns]


def test_the_statistics_agree_with_figures_worked_by_hand():
    assert Share(3, 4).chance_of_lead_over(Share(1, 4)) == pytest.approx(17 / 70)  # Fisher's tea
    assert Share(2, 3).chance_at(0.5) == 0.5
    # With all right, the Wilson interval begins at n / (n + 1.642).
    assert [Share(n, n).is_likely_over(0.85) for n in (0, 9, 10)] == [False, False, True]
    assert [Share(n, 10).is_likely_under(0.7) for n in (5, 6)] == [True, False]


@pytest.mark.parametrize(
    ("activity", "script", "needs_help", "has_it"),
    [
        (ADDING, scripts.copies, (0.94, 1), (0, 0)),
        (SUMS, scripts.copies, (1, 1), (0, 0)),
        (ADDING, right(0.4), (0.65, 1), (0, 0)),
        (SUMS, right(0.4), (0.9, 1), (0, 0)),
        (ADDING, right(0.8), (0, 0.08), (0, 0.1)),
        (SUMS, right(0.8), (0, 0.04), (0, 0.08)),
        (ADDING, right(0.98), (0, 0), (0.45, 1)),
        (SUMS, right(0.98), (0, 0), (0.78, 1)),
        (ADDING, always_right, (0, 0), (0.62, 1)),
        (SUMS, always_right, (0, 0), (1, 1)),
        (PONTOON, scripts.presses_at_random, (0.9, 1), (0, 0)),
        (PONTOON, scripts.avoids_going_over, (0, 1), (0, 0)),
        (PONTOON, looks_ahead(2), (0, 0.2), (0, 0.04)),
        (PONTOON, scripts.plays_perfectly, (0, 0), (1, 1)),
    ],
)
def test_verdicts_follow_ability(activity, script, needs_help, has_it):
    report = lesson(activity, script)
    assert needs_help[0] <= share_with(report, Verdict.NEEDS_HELP) <= needs_help[1]
    assert has_it[0] <= share_with(report, Verdict.HAS_IT) <= has_it[1]


def test_identical_pupils_in_a_short_lesson_are_not_sorted_by_luck():
    report = lesson(SUMS, right(0.8), answers=11)
    assert not report.those(Verdict.HAS_IT)
    assert len(report.to_help) <= 2


def test_too_little_is_judged_beside_the_classmates():
    report = Rehearsal(4).lesson(SUMS, always_right, [60, 60, 3, 0])
    assert [each.verdict.value for each in report.pupils] == ["has_it"] * 2 + ["too_few"] * 2
    assert list(Rehearsal(4).lesson(SUMS, always_right, 3).by_verdict) == [Verdict.GETTING_ON]


@pytest.mark.parametrize(
    ("activity", "script", "name", "at_least"),
    [
        (ADDING, scripts.copies, "copies", 0.85),
        (SUMS, scripts.copies, "copies", 0.95),
        (ADDING, right(0.5, scripts.out_by_one), "out_by_one", 0.9),
        (SUMS, scripts.out_by_one, "out_by_one", 0.95),
        (SUMS, right(0.8, scripts.out_by_one), "out_by_one", 0.85),
        (ADDING, scripts.stops_at_one_box, "one_box", 0.9),
        (SUMS, scripts.stops_at_one_box, "one_box", 0.95),
        (SUMS, scripts.gives_up, "gives_up", 0.95),
        (SUMS, right(0.7, lambda _question, _rng: ()), "gives_up", 0.95),
        (PONTOON, scripts.presses_at_random, "goes_over", 0.45),
        (PONTOON, looks_ahead(1), "one_move_ahead", 0.8),
    ],
)
def test_a_pattern_is_named_with_the_pupils_own_slips(activity, script, name, at_least):
    report = lesson(activity, script)
    found = named(report)
    assert found.count(name) >= at_least * CLASS
    assert len(found) - found.count(name) <= 0.08 * CLASS
    assert all(2 <= len(each.slips) <= 3 for each in report.pupils if each.patterns)


@pytest.mark.parametrize(
    ("activity", "script"),
    [(each, right(share)) for each in (ADDING, SUMS) for share in (0, 0.4, 0.8)]
    + [(PONTOON, right(0.8, scripts.avoids_going_over, scripts.plays_perfectly))]
    + [(PONTOON, looks_ahead(2))],
)
def test_chance_seldom_makes_a_pattern(activity, script):
    assert len(named(lesson(activity, script))) <= 1


@pytest.mark.parametrize("activity", [ADDING, SUMS])
def test_a_total_is_hard_by_its_share_of_misses_and_seldom_by_chance(activity):
    assert [hard.total for hard in lesson(activity, scripts.finds_hard(11)).work.hard_totals] == [
        11
    ]
    alike = lesson(activity, right(0.7))
    assert not alike.work.hard_totals
    assert sum(bool(each.work.hard_totals) for each in alike.pupils) <= 2


@pytest.mark.parametrize(
    ("activity", "before", "after", "improved"),
    [
        (SUMS, right(0.4), right(0.9), (0.85, 1)),
        (SUMS, right(0.7), right(0.7), (0, 0.02)),
        (ADDING, right(0.7), right(0.7), (0, 0.02)),
        (PONTOON, scripts.avoids_going_over, scripts.plays_perfectly, (1, 1)),
        (PONTOON, scripts.avoids_going_over, scripts.avoids_going_over, (0, 0.04)),
    ],
)
def test_only_real_improvement_is_named(activity, before, after, improved):
    rehearsal = rehearsed(activity, before, 60)[0].branch()
    assert improved[0] <= len(rehearsal.lesson(activity, after).improved) / CLASS <= improved[1]


def test_lessons_are_compared_only_at_the_same_level_and_rules():
    (rehearsal := Rehearsal(3)).lesson(SUMS, scripts.guesses)
    assert not rehearsal.lesson(ADDING, always_right).improved
    rehearsal.lesson(PONTOON, scripts.presses_at_random, rules=replace(PONTOON.rules, limit=23))
    assert not rehearsal.lesson(PONTOON, scripts.plays_perfectly).improved
    assert len(rehearsal.lesson(SUMS, always_right).improved) == 3


def test_short_lessons_are_pooled_but_nobody_is_held_to_their_past():
    rehearsal = Rehearsal(2)
    for _ in range(3):
        rehearsal.lesson(SUMS, [always_right, scripts.guesses], 15)
    steady, turned = rehearsal.lesson(SUMS, always_right, 12).pupils
    assert (steady.verdict, len(steady.pooled)) == (Verdict.HAS_IT, 3)
    assert (turned.verdict, turned.pooled) == (Verdict.GETTING_ON, [])


def test_pressing_at_random_is_seldom_taken_for_looking_one_move_ahead():
    reports = (Rehearsal(CLASS, seed).lesson(PONTOON, scripts.presses_at_random) for seed in (1, 2))
    assert sum(named(report).count("one_move_ahead") for report in reports) <= 2


def standing_after(*lessons):
    """One pupil's standing after lessons of (activity, script, answers), and their mark book."""
    rehearsal = Rehearsal(1)
    reports = [rehearsal.lesson(*each) for each in lessons]
    book = MarkBook(rehearsal.classroom, rehearsal.lessons, rehearsal.summaries)
    return book.standing_of(reports[-1].pupils[0]), book


@pytest.mark.parametrize(("answers", "is_watched"), [(0, True), (5, True), (60, False)])
def test_a_need_of_help_is_remembered_until_the_pupil_shows_otherwise(answers, is_watched):
    standing, _book = standing_after((SUMS, scripts.copies, 60), (ADDING, always_right, answers))
    assert standing.is_worth_watching == is_watched
    assert [each.name for each in standing.to_work_on.patterns] == ["copies"] * is_watched


def test_a_lesson_that_says_little_recalls_the_last_that_said_more():
    standing, _book = standing_after((SUMS, always_right, 60), (SUMS, always_right, 2))
    assert (standing.recalled.verdict, standing.is_worth_watching) == (Verdict.HAS_IT, False)


@pytest.mark.parametrize(("at_adding", "level"), [(always_right, ADDING), (scripts.copies, None)])
def test_nobody_is_sent_down_to_a_level_that_went_as_badly(at_adding, level):
    standing, _book = standing_after((ADDING, at_adding, 60), (SUMS, scripts.copies, 60))
    assert standing.now.better_level is level


@pytest.mark.parametrize(("first", "by_chance"), [(right(0.9), True), (scripts.guesses, False)])
def test_a_few_sums_get_no_bar_and_a_change_within_chance_is_called_so(first, by_chance):
    _standing, book = standing_after(
        (SUMS, first, 40), (SUMS, always_right, 40), (SUMS, always_right, 12)
    )
    trend = trend_of(book.class_series(book.lessons[-1], SUMS))
    assert [bar.lesson.number for bar in trend.bars] == [1, 2]
    assert trend.is_within_chance == by_chance


GAMES = {
    "W": Work(games=1, wins=1, run=1),
    "h": Work(games=1, wins=1),
    "L": Work(games=1),
    "-": Work(met={3: 1}),
    "x": Work(met={3: 1}, missed={3: 1}),
}


@pytest.mark.parametrize(
    ("games", "has_it"),
    [
        ("hhWW-", False),
        ("hhWWW", True),
        ("hhWW-W", True),
        ("hhWWxW", False),
        ("hhWWLW", False),
        ("hhWWhW", False),
        ("hhWWWL", True),
    ],
)
def test_having_pontoon_takes_three_unhinted_wins_running_against_the_expert(games, has_it):
    work = reduce(Work.followed_by, (GAMES[letter] for letter in games), Work())
    assert PONTOON.has_it(work) == has_it


@pytest.mark.parametrize("rules", [{}, {"limit": 20, "highest": 3}, {"deal": "random"}])
def test_the_pupil_always_has_the_side_that_can_force_a_win(rules):
    rng = Random(1)
    games = [PONTOON.deal(replace(PONTOON.rules, **rules), rng) for _ in range(20)]
    assert {review(game)[0].leader for game in games} == {0}


def test_adding_up_leaves_out_no_count():
    counts = {"met": {7: 1}, "missed": {7: 1}, "rolls": {7: 1}, "real": Share(1, 1)}
    counts |= {"signs": {"any": Share(1, 1)}, "slips": {"any": (Slip((), (), (), ()),)}}
    of_one_pupil = {"run", "best_run", "wrong_tries"}
    work = Work(**dict.fromkeys(set(Work.__struct_fields__) - of_one_pupil, 1) | counts)
    assert added_up([Work(), work]) == work
