"""Why one choice beats another, as two counts that a player can check by hand.

Several things can be counted after a choice. The reason is the first of them, simplest first, in
which the better choice comes out ahead.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from parlour.shut_the_box.dice import FACES, chances
from parlour.shut_the_box.puzzles import Position, throws
from parlour.shut_the_box.rules import Boxes, Combination, ShutTheBox, combinations

Counted = Literal["score now", "lowest score", "down to", "go on", "ways", "higher box"]


class Reason(NamedTuple):
    """Something counted after the better choice (`ours`), and after the other (`theirs`).

    - "score now": the score if the turn were to end at once.
    - "lowest score": the lowest score that any rolls could still lead to.
    - "down to": how many of the next rolls can bring the score to `target` or less.
    - "go on": how many of the next rolls can be played.
    - "ways": how many of the next rolls can be played in more than one way.
    - "higher box": the highest box that this choice shuts and the other does not.

    Rolls are counted for the dice that are advised after each choice: `out_of` 6 or 36.
    """

    counted: Counted
    ours: int
    theirs: int
    target: int | None = None
    out_of: tuple[int, int] = (36, 36)

    @property
    def favours_ours(self) -> bool:
        """Whether the better choice is ahead: scores are better low, and rolls are better many."""
        if self.counted in ("score now", "lowest score"):
            return self.ours < self.theirs
        return self.ours * self.out_of[1] > self.theirs * self.out_of[0]


def reason_for(position: Position, best: Combination, other: Combination) -> Reason | None:
    """The simplest count that favours `best`, or None if there is none."""
    return next((each for each in _counts(position, best, other) if each.favours_ours), None)


def rolls_that_end(position: Position, choice: Combination) -> list[int]:
    """The totals that would end the turn after shutting some boxes, with the dice advised."""
    left = position.left_by(choice)
    totals = chances(position.dice_after(choice))
    return [total for total in totals if not combinations(left, total)]


def _counts(position: Position, best: Combination, other: Combination) -> Iterator[Reason]:
    rules, to_beat = position.rules, position.stakes.to_beat
    ours, theirs = position.left_by(best), position.left_by(other)
    score_now = Reason("score now", rules.score(ours), rules.score(theirs))
    lowest = Reason("lowest score", _lowest_score(rules, ours), _lowest_score(rules, theirs))
    our_dice, their_dice = position.dice_after(best), position.dice_after(other)
    out_of = len(FACES) ** our_dice, len(FACES) ** their_dice

    def down_to(target: int) -> Reason:
        counts = (position.rolls_down_to(target, choice) for choice in (best, other))
        return Reason("down to", next(counts), next(counts), target, out_of)

    # With a score to beat, whatever bears on that score comes first.
    if to_beat is not None and score_now.theirs > to_beat:
        if score_now.ours <= to_beat:
            yield score_now
        if lowest.ours <= to_beat < lowest.theirs:
            yield lowest
        yield down_to(to_beat)
    yield score_now
    yield Reason("go on", _playable(ours, our_dice), _playable(theirs, their_dice), out_of=out_of)
    yield down_to(0)
    if position.roll:
        yield lowest
        ways = _playable(ours, our_dice, ways=2), _playable(theirs, their_dice, ways=2)
        yield Reason("ways", *ways, out_of=out_of)
        yield Reason("higher box", max(theirs - ours, default=0), max(ours - theirs, default=0))


def _playable(left: Boxes, dice: int, ways: int = 1) -> int:
    rolls = throws(dice)
    return sum(rolls[total] for total in rolls if len(combinations(left, total)) >= ways)


@lru_cache(maxsize=8192)  # the search meets the same boxes by many paths
def _lowest_score(rules: ShutTheBox, left: Boxes) -> int:
    lowest = rules.score(left)
    for total in {total for dice in rules.dice_allowed(left) for total in chances(dice)}:
        for move in combinations(left, total):
            lowest = min(lowest, _lowest_score(rules, left.difference(move)))
            if lowest == 0:
                return 0
    return lowest
