"""Every reason that Shut the Box gives, checked by counting the rolls again."""

import re
from functools import cache
from itertools import combinations, product

import pytest

from app.games.shut_the_box.play import advice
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
        r"rid of box (\d+), against box (\d+)": lambda b: max((ours | theirs) - b),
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
        assert ("You win either way" in said) == (max(sum(ours), sum(theirs)) <= to_beat), said
        assert ("out of reach" in said) == (min(lowest(ours), lowest(theirs)) > to_beat), said
        found = re.search(r"you win (.*%) of the time, against (.*%)", said)
        assert found[1] != found[2] if found else re.search("either way|reach|next to no", said)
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


@pytest.mark.parametrize("to_beat", [None, 4])
@pytest.mark.parametrize("one_die", ["high-shut", "low-sum"])
def test_where_one_die_may_be_rolled_every_count_is_for_the_dice_advised_next(one_die, to_beat):
    rules, stakes, sizes = ShutTheBox(one_die=one_die), Stakes(to_beat), set()
    counted = {
        "can be played": bool,
        "more than one way": lambda lefts: len(lefts) > 1,
        "would shut the box": lambda lefts: frozenset() in lefts,
        "or less on": lambda lefts: any(sum(left) <= to_beat for left in lefts),
    }

    def rolls_for(boxes):
        (dice,), *_ = Position(rules, boxes, None, stakes).ranked()
        return ROLLS if dice == 2 else range(1, 7)

    for boxes, roll in product(subsets(range(1, 10)), range(2, 13)):
        if len(left_by(boxes, roll)) < 2:
            continue
        position = Position(rules, boxes, roll, stakes)
        best, *others = position.ranked()
        for other in others:
            said = str(advice.why(position, best, other))
            found = re.search(r"(\d+) of the (\d+) rolls.*?against (\d+)(?: of the (\d+))?", said)
            if not found:
                continue
            (counts,) = (test for words, test in counted.items() if words in said)
            stated = [(int(found[1]), int(found[2])), (int(found[3]), int(found[4] or 36))]
            for left, figures in zip((boxes - set(best), boxes - set(other)), stated, strict=True):
                rolls = rolls_for(left)
                assert figures == (sum(counts(left_by(left, r)) for r in rolls), len(rolls)), said
                sizes.add(len(rolls))
            if ending := re.search(r"rolls? of (.*) would end", said):
                stuck = {each for each in rolls if not left_by(left, each)}
                assert set(map(int, re.findall(r"\d+", ending[1]))) == stuck, said
                assert ("one die" in ending[1]) == (len(rolls) == 6), said
    assert sizes == {6, 36}


def test_the_first_move_of_a_game_has_a_reason_that_needs_no_long_count():
    position = Position(ShutTheBox(), frozenset(range(1, 10)), 10, Stakes())
    assert str(advice.why(position, (9, 1), (6, 4))).startswith(
        "That gets rid of box 9, against box 6"
    )
