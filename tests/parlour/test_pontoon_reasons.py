"""Every fact in a reason, checked by playing it out with the plain solver."""

import re
from functools import cache
from random import Random

import pytest

from app.games.pontoon.play import explaining
from parlour.pontoon import reasons
from parlour.pontoon.players import Easy
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.rules import USUAL, Pontoon
from tests.support import plain_solvers


def without(free, *values):
    left = list(free)
    for value in values:
        left.remove(value)
    return tuple(left)


winning = cache(plain_solvers.winning_values)


@cache
def pairing_never_fails(free, total, limit, stride):
    return total == limit or all(
        stride - value in without(free, value)
        and pairing_never_fails(without(free, value, stride - value), total + stride, limit, stride)
        for value in set(free)
    )


def draining(free, total, limit, stride, taking):
    """Take one value again and again, each answered by its pair, until there is no answer."""
    while total < limit and taking in free:
        yield free, total
        if stride - taking not in without(free, taking):
            return
        free, total = without(free, taking, stride - taking), total + stride
    yield None


def check(position):
    """Fail unless every fact in the reason for a lost position is true."""
    free, total, rules = position
    limit, stride = rules.limit, rules.highest + 1
    ladder = [rung for rung in range(total + 1, limit + 1) if (limit - rung) % stride == 0]
    safe = sorted({value for value in free if total + value <= limit})
    reason = reasons.why_lost(position)
    replies = getattr(reason, "replies", None)
    assert list(position.rungs) == ladder
    match reason:
        case reasons.NoSafeSquare():
            assert safe == []
        case reasons.LadderHolds():
            assert ladder[0] == total + stride
            assert pairing_never_fails(free, total, limit, stride)
        case reasons.LadderHoldsForNow(scarce, exceptions):
            assert ladder[0] == total + stride
            assert None not in draining(free, total, limit, stride, stride - scarce)
            replies = [(value, dict(exceptions).get(value, stride - value)) for value in safe]
        case reasons.RunOut(value, _, rungs):
            assert total + value == ladder[0]
            assert value in rules.values
            assert value not in free
            assert set(rungs) <= set(ladder)
            assert not rungs or {total + sum(pair) for pair in replies} == set(rungs)
        case reasons.WillRunOut(taking, times, needed, rung, _):
            line = [*draining(without(free, ladder[0] - total), ladder[0], limit, stride, taking)]
            assert taking + needed == stride
            assert None not in line
            assert len(line) == times
            assert line[-1][1] + stride == rung
            assert all(taking in winning(*step, limit) for step in line)
    if replies is not None:
        assert [value for value, _reply in replies] == safe
        for value, reply in replies:
            assert reply in winning(without(free, value), total + value, limit)
    return reason


def positions(seed, games, most_limit):
    """Those met in games at random, half of them under house rules."""
    rng = Random(seed)
    for nth in range(games):
        highest = rng.randint(2, 9)
        house = Pontoon(rng.randint(5, min(most_limit, 12 * highest)), highest)
        game = (house if nth % 2 else USUAL).start(2, rng)
        while not game.outcome:
            yield GridPosition.of(game)
            game = Easy().play(game, rng)


def check_every_move(position):
    """Check the reason for each move that wins, and for the reply to each that loses."""
    free, total, rules = position
    for value in position.safe:
        after = position.after(value)
        if value not in winning(free, total, rules.limit):
            reply = reasons.clearest_win(after)
            assert reply in winning(after.free, after.total, rules.limit)
            after = after.after(reply)
        yield check(after)


def test_no_reason_is_false_in_a_few_games():
    assert len([reason for each in positions(1, 8, 16) for reason in check_every_move(each)]) > 100


@pytest.mark.slow
def test_no_reason_is_false_in_many_games_and_few_positions_have_none():
    kinds = [type(reason) for each in positions(2, 150, 26) for reason in check_every_move(each)]
    assert len(set(kinds)) == 6
    assert kinds.count(reasons.NoShortReason) < len(kinds) / 50


def test_no_reason_only_repeats_the_verdict():
    lost = [position for position in positions(3, 60, 40) if not position.winning]
    assert len(lost) > 100
    for position in lost:
        words = str(explaining.why_lost(position, briefly=True))
        assert re.search(r"no square keeps|adds? up|no \d left|run out|answer \d with \d", words)


@pytest.mark.parametrize(
    ("counts", "total", "words"),
    [
        ((4, 4, 4, 4, 4), 21, "From 21, no square keeps the total below 22."),
        (
            (4, 4, 4, 5, 5),
            9,
            "From 9, each square has a reply so that the two add up to 6, which makes 15 and 21.",
        ),
        (
            (5, 5, 4, 5, 5),
            3,
            "From 3, each square has a reply so that the two add up to 6, "
            "which makes 9, 15 and 21.",
        ),
        (
            (6, 2, 9, 0, 2),
            17,
            "From 17 it takes a 4 to make 21, and there is no 4 left. "
            "Whatever is taken instead, the reply can make 21.",
        ),
        (
            (8, 3, 3, 8, 1),
            10,
            "The pattern is 15 and 21, in steps of 6. "
            "From 10, a 5 makes 15, but after a 1 there is then no 5 left to make 21.",
        ),
        (
            (7, 4, 6, 2, 4),
            3,
            "From 3, replies that add up to 6 lead to 9, 15 and 21. "
            "That works as far as 9, and then the 4s could run out.",
        ),
    ],
)
def test_a_reason_in_words_has_the_figures_to_check(counts, total, words):
    free = tuple(value for value, count in enumerate(counts, 1) for _ in range(count))
    assert str(explaining.why_lost(GridPosition(free, total), briefly=True)) == words


def test_where_no_short_reason_is_true_it_says_so_and_gives_the_replies():
    position = next(
        each
        for each in positions(4, 300, 40)
        if not each.winning and isinstance(reasons.why_lost(each), reasons.NoShortReason)
    )
    words = str(explaining.why_lost(position, briefly=True))
    assert words.startswith("No short rule explains it. The way to win is to answer ")


def test_an_8_is_not_a_8():
    assert str(explaining.advice(GridPosition.even_start(Pontoon(8, 9)), 8)).startswith(
        "Take an 8,"
    )
