"""Every reason that Shut the Box gives, checked by counting the rolls again."""

import re
from functools import cache
from itertools import combinations, product

import pytest

from app.games.shut_the_box import advice
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.solver import Stakes
from tests.support.plain_solvers import PlainBox

pytestmark = pytest.mark.slow
ROLLS = [a + b for a, b in product(range(1, 7), repeat=2)]
PLAIN = PlainBox()


def subsets(boxes):
    return [frozenset(each) for n in range(1, 10) for each in combinations(boxes, n)]


@cache
def left_by(boxes, roll):
    return [boxes - shut for shut in subsets(boxes) if sum(shut) == roll]


@cache
def playable(boxes, ways=1):
    return sum(len(left_by(boxes, roll)) >= ways for roll in ROLLS)


def playable_twice(boxes):
    nexts = ([playable(left) if left else 36 for left in left_by(boxes, roll)] for roll in ROLLS)
    return sum(max(counts, default=0) for counts in nexts)


def down_to(boxes, score):
    return sum(any(sum(left) <= score for left in left_by(boxes, roll)) for roll in ROLLS)


@cache
def lowest(boxes):
    return min([sum(boxes), *(lowest(left) for r in range(2, 13) for left in left_by(boxes, r))])


def check(said, ours, theirs, to_beat):
    counts = {
        r"(\d+) of the 36 rolls can be played, against (\d+)": playable,
        r"(\d+) of the 36 rolls can be made in more.*against (\d+)": lambda b: playable(b, 2),
        r"(\d+) of the 36 rolls would shut the box, against (\d+)": lambda b: down_to(b, 0),
        rf"to {to_beat} or less on (\d+) of the 36.*against (\d+)": lambda b: down_to(b, to_beat),
        r"([\d,]+) of the 1,296 cases, against ([\d,]+)": playable_twice,
        r"still get down to (\d+), but no lower than (\d+)": lambda b: -lowest(b),
    }
    for pattern, count in counts.items():
        if found := re.search(pattern, said):
            stated = [int(number.replace(",", "")) for number in found.groups()]
            assert stated == [abs(count(ours)), abs(count(theirs))], said
            assert count(ours) > count(theirs), said
            ending = re.search(r"rolls? of (.*) would end", said)
            named = {int(roll) for roll in re.findall(r"\d+", ending[1] if ending else "")}
            at_risk = {roll for roll in ROLLS if not left_by(theirs, roll)}
            assert named == (at_risk if count is playable else set()), said
            return
    if to_beat:
        assert re.search(r"you win .*% of the time, against .*%", said), said
        return
    found = re.match(r"It is close: you score ([\d.]+) on average, against ([\d.]+)", said)
    assert found, said
    exact = [PLAIN.score(tuple(sorted(boxes))) for boxes in (ours, theirs)]
    assert list(map(float, found.groups())) == pytest.approx(exact, abs=0.0051), said


@pytest.mark.parametrize("to_beat", [None, 4])
def test_no_reason_in_the_usual_game_is_false_or_only_repeats_the_verdict(to_beat):
    choices = 0
    for boxes, roll in product(subsets(range(1, 10)), range(2, 13)):
        if len(left_by(boxes, roll)) > 1:
            choices += 1
            position = Position(ShutTheBox(), boxes, roll, Stakes(to_beat))
            best, *others = position.ranked()
            for other in others:
                said = str(advice.why(position, best, other))
                check(said, boxes - set(best), boxes - set(other), to_beat)
    assert choices == 1774


@pytest.mark.parametrize("one_die", ["high-shut", "low-sum"])
def test_where_one_die_may_be_rolled_a_list_of_rolls_is_complete_for_the_dice_it_names(one_die):
    lists_for_one_die = 0
    for boxes, roll in product(subsets(range(1, 10)), range(2, 13)):
        if len(left_by(boxes, roll)) < 2:
            continue
        position = Position(ShutTheBox(one_die=one_die), boxes, roll, Stakes())
        best, *others = position.ranked()
        for other in others:
            said = str(advice.why(position, best, other))
            if ending := re.search(r"against (\d+) .*rolls? of (.*) would end", said):
                rolls = [*range(1, 7)] * 6 if "one die" in ending[2] else ROLLS
                lists_for_one_die += "one die" in ending[2]
                stuck = [each for each in rolls if not left_by(boxes - set(other), each)]
                assert set(map(int, re.findall(r"\d+", ending[2]))) == set(stuck), said
                assert int(ending[1]) == 36 - len(stuck), said
    assert lists_for_one_die
