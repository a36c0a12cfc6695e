"""Puts the solver's advice for Shut the Box into words, for hints, puzzles and the advisor.

A choice is of boxes to shut or, before a roll, of how many dice to throw. Most sentences are
written out three times, for boxes, for one die and for two, so that each can be translated whole.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.text import CERTAIN, percent
from app.web.table.coach import Breakdown
from parlour.messages import Listing, Message, _, listing, ngettext
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import Combination
from parlour.shut_the_box.solver import BoxChoice, DiceChoice, Prospects, Stakes

DICE = {1: _("one die"), 2: _("two dice")}
"""Labels for a table of choices. They are not for filling a blank in a sentence."""


class _Wording(NamedTuple):
    """One sentence, for each thing that the best choice can be."""

    boxes: Message
    one_die: Message
    two_dice: Message

    def format(self, **blanks: object) -> "_Wording":
        return _Wording(*(message.format(**blanks) for message in self))

    def for_dice(self, dice: int) -> Message:
        return self.one_die if dice == 1 else self.two_dice

    def for_choice(self, position: Position, best: Combination, other: Combination = ()) -> Message:
        if position.roll:
            return self.boxes.format(best=listing(best), other=listing(other))
        return self.for_dice(best[0])


_LABEL = _Wording(_("Shut {best}"), _("Roll one die"), _("Roll two dice"))
_INSTRUCTION = _Wording(_("Shut {best}."), _("Roll one die."), _("Roll two dice."))

_WINS_MORE = _Wording(
    _("Shut {best}: you win {ours} of the time, against {theirs} with {other}."),
    _("Roll one die: you win {ours} of the time, against {theirs} with two dice."),
    _("Roll two dice: you win {ours} of the time, against {theirs} with one die."),
)
_WINS_A_SHADE_MORE = _Wording(
    _("Shut {best}: you win a shade more often than with {other}."),
    _("Roll one die: you win a shade more often than with two dice."),
    _("Roll two dice: you win a shade more often than with one die."),
)
_SCORES_LESS = _Wording(
    _("Shut {best}: you score {ours} on average, against {theirs} with {other}."),
    _("Roll one die: you score {ours} on average, against {theirs} with two dice."),
    _("Roll two dice: you score {ours} on average, against {theirs} with one die."),
)
_MUCH_THE_SAME = _Wording(
    _("Shut {best}: there is next to nothing between that and {other}."),
    _("Roll one die: there is next to nothing between that and two dice."),
    _("Roll two dice: there is next to nothing between that and one die."),
)
_BETTER_LATER = _Wording(
    _("That leaves better boxes for the rolls to come than shutting {other}."),
    _("Over the rest of the turn, that does better than rolling two dice."),
    _("Over the rest of the turn, that does better than rolling one die."),
)
_OTHER_IS_AS_GOOD = _Wording(
    _("Shutting {other} instead would make next to no difference."),
    _("Rolling two dice instead would make next to no difference."),
    _("Rolling one die instead would make next to no difference."),
)


def on_moves(moves: Sequence[BoxChoice], stakes: Stakes) -> Message:
    """A hint: which boxes to shut, and by how much that is best. `moves` are ranked, best first."""
    best = moves[0]
    if len(moves) == 1:
        return _(
            "Shut {best}: it is the only way to make {total}.",
            best=listing(best.boxes),
            total=sum(best.boxes),
        )
    other = moves[1]
    wording = _compare(best.prospects, other.prospects, stakes)
    return wording.boxes.format(best=listing(best.boxes), other=listing(other.boxes))


def on_dice(choices: Sequence[DiceChoice], stakes: Stakes) -> Message:
    """A hint: how many dice to roll, and how well that does. `choices` are ranked, best first."""
    best = choices[0]
    if len(choices) > 1:
        return _compare(best.prospects, choices[1].prospects, stakes).for_dice(best.dice)
    if stakes.alone:
        score = f"{best.prospects.score:,.1f}"
        if best.dice == 1:
            return _("Roll one die: with best play you score {score} on average.", score=score)
        return _("Roll two dice: with best play you score {score} on average.", score=score)
    chance = percent(best.prospects.win)
    if best.dice == 1:
        return _("Roll one die: with best play you win {chance} of the time.", chance=chance)
    return _("Roll two dice: with best play you win {chance} of the time.", chance=chance)


def label(position: Position, choice: Combination) -> Message:
    """A choice, as the label of a button."""
    return _LABEL.for_choice(position, choice)


def instruction(position: Position, choice: Combination) -> Message:
    """A sentence that tells the player to make a choice."""
    return _INSTRUCTION.for_choice(position, choice)


def why(position: Position, best: Combination, other: Combination) -> Message:
    """Why one choice beats another, if possible in a way that a child can check by counting."""
    prospects = position.ranked()
    if position.is_as_good(prospects[other], prospects[best]):
        return _OTHER_IS_AS_GOOD.for_choice(position, best, other)

    ours, theirs = position.rolls_that_reach(best), position.rolls_that_reach(other)
    if ours > theirs:
        sentence = _more_rolls_reach(ours, theirs).for_choice(position, best, other)
        return sentence.format(to_beat=position.stakes.to_beat)

    ours = position.rules.score(position.left_by(best))
    theirs = position.rules.score(position.left_by(other))
    if ours < theirs:
        return _(
            "That brings your score down to {ours}, against {theirs} if you shut {other}.",
            ours=ours,
            theirs=theirs,
            other=listing(other),
        )

    ours, theirs = position.rolls_that_fit(best), position.rolls_that_fit(other)
    if ours > theirs:
        return _more_rolls_fit(ours, theirs).for_choice(position, best, other)
    return _BETTER_LATER.for_choice(position, best, other)


def figures(position: Position) -> Breakdown:
    """A table of what each choice is worth. The figure that ranks them comes first."""
    can_win = not position.stakes.alone
    columns = [_("Shut") if position.roll else _("Roll")]
    if can_win:
        columns.append(_("You win"))
    columns += [_("Average score"), _("Box shut")]

    rows = []
    for choice, prospects in position.ranked().items():
        row: list[Message | Listing | str] = [listing(choice) if position.roll else DICE[choice[0]]]
        if can_win:
            row.append(percent(prospects.win, 1))
        row += [f"{prospects.score:,.2f}", percent(prospects.shut, 1)]
        rows.append(row)
    return Breakdown(_("The choices, best first"), columns, rows)


def _compare(best: Prospects, other: Prospects, stakes: Stakes) -> _Wording:
    """How far the best choice leads, with as few decimals as show a difference."""
    if not stakes.alone:
        only_best_is_certain = other.win < CERTAIN <= best.win
        for decimals in range(4):
            looks_higher = round(best.win * 100, decimals) > round(other.win * 100, decimals)
            if looks_higher or only_best_is_certain:
                ours, theirs = percent(best.win, decimals), percent(other.win, decimals)
                return _WINS_MORE.format(ours=ours, theirs=theirs)
    if best.win - other.win > 1e-12:  # more than a rounding error
        return _WINS_A_SHADE_MORE
    for decimals in range(1, 4):
        if round(best.score, decimals) != round(other.score, decimals):
            return _SCORES_LESS.format(
                ours=f"{best.score:,.{decimals}f}", theirs=f"{other.score:,.{decimals}f}"
            )
    return _MUCH_THE_SAME


# The sentences below count rolls twice, but `ngettext` follows only one number. With one die the
# count is a multiple of 6, so they follow the count for two dice. With boxes they follow the
# lower count, and the higher is 1 only when the lower is 0.


def _more_rolls_reach(ours: int, theirs: int) -> _Wording:
    if ours == 1:
        boxes = _(
            "Then you get down to {to_beat} or less on 1 roll in 36, "
            "against 0 rolls if you shut {other}."
        )
    else:
        boxes = ngettext(
            "Then you get down to {to_beat} or less on {ours} rolls in 36, "
            "against {count} roll if you shut {other}.",
            "Then you get down to {to_beat} or less on {ours} rolls in 36, "
            "against {count} rolls if you shut {other}.",
            theirs,
        )
    one_die = ngettext(
        "Then you get down to {to_beat} or less on {ours} rolls in 36, "
        "against {count} roll with two dice.",
        "Then you get down to {to_beat} or less on {ours} rolls in 36, "
        "against {count} rolls with two dice.",
        theirs,
    )
    two_dice = ngettext(
        "Then you get down to {to_beat} or less on {count} roll in 36, "
        "against {theirs} rolls with one die.",
        "Then you get down to {to_beat} or less on {count} rolls in 36, "
        "against {theirs} rolls with one die.",
        ours,
    )
    return _Wording(boxes, one_die, two_dice).format(ours=ours, theirs=theirs)


def _more_rolls_fit(ours: int, theirs: int) -> _Wording:
    if ours == 1:
        boxes = _("Then you can go again on 1 roll in 36, against 0 rolls if you shut {other}.")
    else:
        boxes = ngettext(
            "Then you can go again on {ours} rolls in 36, "
            "against {count} roll if you shut {other}.",
            "Then you can go again on {ours} rolls in 36, "
            "against {count} rolls if you shut {other}.",
            theirs,
        )
    one_die = ngettext(
        "Then you can go again on {ours} rolls in 36, against {count} roll with two dice.",
        "Then you can go again on {ours} rolls in 36, against {count} rolls with two dice.",
        theirs,
    )
    two_dice = ngettext(
        "Then you can go again on {count} roll in 36, against {theirs} rolls with one die.",
        "Then you can go again on {count} rolls in 36, against {theirs} rolls with one die.",
        ours,
    )
    return _Wording(boxes, one_die, two_dice).format(ours=ours, theirs=theirs)
