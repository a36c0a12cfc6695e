"""Why one choice beats another, as two counts that a player can check by hand.

Several things can be counted after a choice. The reason is the first of them, simplest first, in
which the better choice comes out ahead.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.puzzles import THROWS, Position
from parlour.shut_the_box.rules import Boxes, Combination, ShutTheBox, combinations

Counted = Literal["score now", "lowest score", "down to", "go on", "ways", "go on twice"]


class Reason(NamedTuple):
    """Something counted after the better choice (`ours`), and after the other (`theirs`).

    - "score now": the score if the turn were to end at once.
    - "lowest score": the lowest score that any rolls could still lead to.
    - "down to": how many of the 36 next rolls can bring the score to `target` or less.
    - "go on": how many of the 36 next rolls can be played.
    - "ways": how many of the 36 next rolls can be played in more than one way.
    - "go on twice": how many of the 1,296 pairs of next rolls can both be played.
    """

    counted: Counted
    ours: int
    theirs: int
    target: int | None = None

    @property
    def favours_ours(self) -> bool:
        """Whether the better choice is ahead: scores are better low, and rolls are better many."""
        if self.counted in ("score now", "lowest score"):
            return self.ours < self.theirs
        return self.ours > self.theirs


def reason_for(position: Position, best: Combination, other: Combination) -> Reason | None:
    """The simplest count that favours `best`, or None if there is none."""
    return next((each for each in _counts(position, best, other) if each.favours_ours), None)


def safest_dice(position: Position, choice: Combination) -> int:
    """The number of dice that is likeliest to give a playable roll, after shutting some boxes."""
    left = position.left_by(choice)
    return max(position.rules.dice_allowed(left), key=lambda dice: _playable(left, dice))


def rolls_that_end(position: Position, choice: Combination) -> list[int]:
    """The totals that would end the turn after shutting some boxes, with the safest dice."""
    left = position.left_by(choice)
    totals = chances(safest_dice(position, choice))
    return [total for total in totals if not combinations(left, total)]


def _counts(position: Position, best: Combination, other: Combination) -> Iterator[Reason]:
    rules, to_beat = position.rules, position.stakes.to_beat
    ours, theirs = position.left_by(best), position.left_by(other)
    score_now = Reason("score now", rules.score(ours), rules.score(theirs))
    lowest = Reason("lowest score", _lowest_score(rules, ours), _lowest_score(rules, theirs))

    def down_to(target: int) -> Reason:
        counts = (position.rolls_down_to(target, choice) for choice in (best, other))
        return Reason("down to", next(counts), next(counts), target)

    # With a score to beat, whatever bears on that score comes first.
    if to_beat is not None and score_now.theirs > to_beat:
        if score_now.ours <= to_beat:
            yield score_now
        if lowest.ours <= to_beat < lowest.theirs:
            yield lowest
        yield down_to(to_beat)
    yield score_now
    yield Reason("go on", position.rolls_that_fit(best), position.rolls_that_fit(other))
    yield down_to(0)
    if position.roll:
        yield lowest
        yield Reason("ways", _with_a_choice(rules, ours), _with_a_choice(rules, theirs))
        yield Reason("go on twice", _playable_twice(rules, ours), _playable_twice(rules, theirs))


def _throws(dice: int) -> dict[int, int]:
    """How many of the 36 rolls make each total."""
    return {total: round(THROWS * chance) for total, chance in chances(dice).items()}


def _playable(left: Boxes, dice: int, ways: int = 1) -> int:
    throws = _throws(dice)
    return sum(throws[total] for total in throws if len(combinations(left, total)) >= ways)


def _with_a_choice(rules: ShutTheBox, left: Boxes) -> int:
    return max(_playable(left, dice, ways=2) for dice in rules.dice_allowed(left))


def _playable_twice(rules: ShutTheBox, left: Boxes) -> int:
    def next_rolls(boxes: Boxes) -> int:
        if not boxes:
            return THROWS  # the box is shut, so no second roll can go wrong
        return max(_playable(boxes, dice) for dice in rules.dice_allowed(boxes))

    def after(total: int) -> int:
        moves = combinations(left, total)
        return max((next_rolls(left.difference(move)) for move in moves), default=0)

    return max(
        sum(count * after(total) for total, count in _throws(dice).items())
        for dice in rules.dice_allowed(left)
    )


@lru_cache(maxsize=8192)
def _lowest_score(rules: ShutTheBox, left: Boxes) -> int:
    lowest = rules.score(left)
    for total in {total for dice in rules.dice_allowed(left) for total in chances(dice)}:
        for move in combinations(left, total):
            lowest = min(lowest, _lowest_score(rules, left.difference(move)))
            if lowest == 0:
                return 0
    return lowest
