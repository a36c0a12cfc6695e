"""The solver's advice for Shut the Box: in plain words, or as a sentence with its figures."""

from collections.abc import Sequence
from typing import NamedTuple

from app.text import count, percent
from app.web.table.coach import Breakdown
from parlour.messages import listing
from parlour.shut_the_box.puzzles import THROWS, Position
from parlour.shut_the_box.rules import Combination
from parlour.shut_the_box.solver import BoxChoice, DiceChoice, Prospects, Stakes

DICE = {1: "one die", 2: "two dice"}


class _Wording(NamedTuple):
    of_boxes: str
    of_dice: str

    def of(self, position: Position) -> str:
        return self.of_boxes if position.roll else self.of_dice


_WINS_MORE = _Wording(
    "Shut {best}: you win {ours} of the time, against {theirs} with {other}.",
    "Roll {best}: you win {ours} of the time, against {theirs} with {other}.",
)
_WINS_A_SHADE_MORE = _Wording(
    "Shut {best}: you win a shade more often than with {other}.",
    "Roll {best}: you win a shade more often than with {other}.",
)
_SCORES_LESS = _Wording(
    "Shut {best}: you score {ours} on average, against {theirs} with {other}.",
    "Roll {best}: you score {ours} on average, against {theirs} with {other}.",
)
_MUCH_THE_SAME = _Wording(
    "Shut {best}: there is next to nothing between that and {other}.",
    "Roll {best}: there is next to nothing between that and {other}.",
)
_REACHES_MORE = _Wording(
    "Then you get down to {to_beat:,} or less on {ours} in {all}, "
    "against {theirs} if you shut {other}.",
    "Then you get down to {to_beat:,} or less on {ours} in {all}, against {theirs} with {other}.",
)
_FITS_MORE = _Wording(
    "Then you can go again on {ours} in {all}, against {theirs} if you shut {other}.",
    "Then you can go again on {ours} in {all}, against {theirs} with {other}.",
)
_BETTER_LATER = _Wording(
    "That leaves better boxes for the rolls to come than shutting {other}.",
    "Over the rest of the turn, that does better than rolling {other}.",
)
_AS_GOOD = _Wording(
    "Shutting {other} instead would make next to no difference.",
    "Rolling {other} instead would make next to no difference.",
)


def on_moves(moves: Sequence[BoxChoice], stakes: Stakes) -> str:
    """Which boxes to shut, and by how much that is best."""
    best, *others = moves
    if not others:
        return f"Shut {listing(best.boxes)}: it is the only way to make {sum(best.boxes)}."
    wording, numbers = _compare(best.prospects, others[0].prospects, stakes)
    names = {"best": listing(best.boxes), "other": listing(others[0].boxes)}
    return wording.of_boxes.format(**names, **numbers)


def on_dice(choices: Sequence[DiceChoice], stakes: Stakes) -> str:
    """How many dice to roll, and by how much that is best."""
    (dice, prospects), *others = choices
    if others:
        wording, numbers = _compare(prospects, others[0].prospects, stakes)
        return wording.of_dice.format(best=DICE[dice], other=DICE[others[0].dice], **numbers)
    if stakes.alone:
        return f"Roll {DICE[dice]}: with best play you score {prospects.score:,.1f} on average."
    return f"Roll {DICE[dice]}: with best play you win {percent(prospects.win)} of the time."


def name(position: Position, choice: Combination) -> str:
    """The boxes, or the number of dice."""
    return str(listing(choice)) if position.roll else DICE[choice[0]]


def instruction(position: Position, choice: Combination) -> str:
    """A choice, as a button or a heading has it."""
    return _Wording("Shut {}", "Roll {}").of(position).format(name(position, choice))


def why(position: Position, best: Combination, other: Combination) -> str:
    """Why one choice beats another, in a sentence that a child can check by counting."""

    def in_rolls(wording: _Wording, ours: int, theirs: int) -> str:
        rolls = {"ours": count(ours, "roll"), "theirs": count(theirs, "roll"), "all": THROWS}
        return wording.of(position).format(**rolls, other=worse, to_beat=position.stakes.to_beat)

    ranked, worse = position.ranked(), name(position, other)
    if position.is_as_good(ranked[other], ranked[best]):
        return _AS_GOOD.of(position).format(other=worse)
    if (ours := position.rolls_that_reach(best)) > (theirs := position.rolls_that_reach(other)):
        return in_rolls(_REACHES_MORE, ours, theirs)
    ours, theirs = (position.rules.score(position.left_by(each)) for each in (best, other))
    if ours < theirs:
        return f"That brings your score down to {ours:,}, against {theirs:,} if you shut {worse}."
    if (ours := position.rolls_that_fit(best)) > (theirs := position.rolls_that_fit(other)):
        return in_rolls(_FITS_MORE, ours, theirs)
    return _BETTER_LATER.of(position).format(other=worse)


def figures(position: Position) -> Breakdown:
    """What each choice is worth. The figure that ranks them comes first."""
    columns = ["Shut" if position.roll else "Roll", "You win", "Average score", "Box shut"]
    rows = [
        [name(position, choice), percent(win, 1), f"{score:,.2f}", percent(shut, 1)]
        for choice, (win, shut, score) in position.ranked().items()
    ]
    if position.stakes.alone:
        for row in (columns, *rows):
            del row[1]
    return Breakdown("The choices, best first", columns, rows)


def _compare(best: Prospects, other: Prospects, stakes: Stakes) -> tuple[_Wording, dict[str, str]]:
    # Use as few decimals as tell the two apart.
    for decimals in range(0 if stakes.alone else 4):
        ours, theirs = percent(best.win, decimals), percent(other.win, decimals)
        if ours != theirs and "under" not in ours:
            return _WINS_MORE, {"ours": ours, "theirs": theirs}
    if best.win - other.win > 1e-12:
        return _WINS_A_SHADE_MORE, {}
    for decimals in range(1, 4):
        ours, theirs = f"{best.score:,.{decimals}f}", f"{other.score:,.{decimals}f}"
        if ours != theirs:
            return _SCORES_LESS, {"ours": ours, "theirs": theirs}
    return _MUCH_THE_SAME, {}
