"""Puts the solver's advice for Shut the Box into words, for hints, puzzles and the advisor.

A choice is of boxes to shut or, before a roll, of how many dice to throw. Most sentences are
written out three times, for boxes, for one die and for two, so that each can be translated whole.
"""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from app.coach.views.coach import Breakdown
from app.common.text import CERTAIN, percent
from parlour.messages import Figure, Listing, Message, Text, _, listing, ngettext, paragraph
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.reasons import reason_for, rolls_that_end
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
_CLOSE_ON_SCORE = _Wording(
    _("It is close: you score {ours} on average, against {theirs} if you shut {other}."),
    _("It is close: you score {ours} on average, against {theirs} with two dice."),
    _("It is close: you score {ours} on average, against {theirs} with one die."),
)
_CLOSE_ON_WINNING = _Wording(
    _("It is close: you win {ours} of the time, against {theirs} if you shut {other}."),
    _("It is close: you win {ours} of the time, against {theirs} with two dice."),
    _("It is close: you win {ours} of the time, against {theirs} with one die."),
)
_LATER_ON_SCORE = _Wording(
    _("It pays off later: you score {ours} on average, against {theirs} if you shut {other}."),
    _("It pays off later: you score {ours} on average, against {theirs} with two dice."),
    _("It pays off later: you score {ours} on average, against {theirs} with one die."),
)
_LATER_ON_WINNING = _Wording(
    _("It pays off later: you win {ours} of the time, against {theirs} if you shut {other}."),
    _("It pays off later: you win {ours} of the time, against {theirs} with two dice."),
    _("It pays off later: you win {ours} of the time, against {theirs} with one die."),
)
_EITHER_WINS = _Wording(
    _("You win either way, whether you shut {best} or {other}."),
    *[_("You win either way, with one die or with two.")] * 2,
)
_OUT_OF_REACH = _Wording(*[_("The score to beat is out of reach, whichever you choose.")] * 3)
_TOO_CLOSE = _Wording(*[_("There is next to nothing between the two choices.")] * 3)
_CLOSE = 0.15
"""Two choices are called close if their figures differ by less than this share of the larger."""

# Counts of rolls are written "3 in 36", so that no word has to agree with two numbers at once.
_GO_ON = _Wording(
    _("Then {ours} of the 36 rolls can be played, against {theirs} if you shut {other}."),
    _("Then you can go on with a chance of {ours} in 6, against {theirs} in 36 with two dice."),
    _("Then you can go on with a chance of {ours} in 36, against {theirs} in 6 with one die."),
)
_DOWN_TO = _Wording(
    _(
        "Then you get down to {target} or less on {ours} of the 36 rolls, "
        "against {theirs} if you shut {other}."
    ),
    _("Then your chance of {target} or less is {ours} in 6, against {theirs} in 36 with two dice."),
    _("Then your chance of {target} or less is {ours} in 36, against {theirs} in 6 with one die."),
)
_SHUT_NEXT = _Wording(
    _("Then {ours} of the 36 rolls would shut the box, against {theirs} if you shut {other}."),
    _("Then your chance to shut the box now is {ours} in 6, against {theirs} in 36 with two dice."),
    _("Then your chance to shut the box now is {ours} in 36, against {theirs} in 6 with one die."),
)
_ONLY_FOR_BOXES = {
    "score now": _("That brings your score down to {ours}, against {theirs} if you shut {other}."),
    "lowest score": _(
        "Then you can still get down to {ours}, but no lower than {theirs} if you shut {other}."
    ),
    "ways": _(
        "Then {ours} of the 36 rolls can be made in more than one way, "
        "against {theirs} if you shut {other}."
    ),
    "higher box": _(
        "That gets rid of box {ours}, against box {theirs} if you shut {other}, "
        "and fewer rolls are big enough for a higher box."
    ),
}
_WITH_ONE_DIE = {
    "go on": _(
        "Then {ours} of the {our_rolls} rolls can be played, "
        "against {theirs} of the {their_rolls} if you shut {other}."
    ),
    "down to": _(
        "Then you get down to {target} or less on {ours} of the {our_rolls} rolls, "
        "against {theirs} of the {their_rolls} if you shut {other}."
    ),
    "shut next": _(
        "Then {ours} of the {our_rolls} rolls would shut the box, "
        "against {theirs} of the {their_rolls} if you shut {other}."
    ),
    "ways": _(
        "Then {ours} of the {our_rolls} rolls can be made in more than one way, "
        "against {theirs} of the {their_rolls} if you shut {other}."
    ),
}
"""For boxes, where one die would be rolled after either choice."""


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
        score = Figure(best.prospects.score, 1)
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


def why(position: Position, best: Combination, other: Combination) -> Text:
    """Why one choice beats another: a count that a child can check, or else both their figures."""
    prospects = position.ranked()
    is_as_good = position.is_as_good(prospects[other], prospects[best])
    reason = None if is_as_good else reason_for(position, best, other)
    if reason is None:
        wording = _both_figures(prospects[best], prospects[other], position.stakes)
        return wording.for_choice(position, best, other)
    if position.roll and reason.out_of != (36, 36):
        sentence = _WITH_ONE_DIE["shut next" if reason.target == 0 else reason.counted].format(
            target=reason.target,
            our_rolls=reason.out_of[0],
            their_rolls=reason.out_of[1],
            other=listing(other),
        )
    elif reason.counted == "go on":
        sentence = _GO_ON.for_choice(position, best, other)
    elif reason.counted == "down to":
        wording = _DOWN_TO.format(target=reason.target) if reason.target else _SHUT_NEXT
        sentence = wording.for_choice(position, best, other)
    else:
        sentence = _ONLY_FOR_BOXES[reason.counted].format(other=listing(other))
    names_rolls = reason.counted == "go on" and position.roll
    return paragraph(
        sentence.format(ours=reason.ours, theirs=reason.theirs),
        _rolls_at_risk(position, other) if names_rolls else None,
    )


def with_a_count(hint: Message, position: Position, played: Combination = ()) -> Text:
    """Why the best choice beats `played` or the next best. If no count shows it, the `hint`."""
    prospects = position.ranked()
    best, *others = prospects
    if not others:
        return hint
    other = played if played in others else others[0]
    is_as_good = position.is_as_good(prospects[other], prospects[best])
    is_won = not position.stakes.alone and prospects[other].win >= CERTAIN
    if other == others[0] and not is_won and (is_as_good or not reason_for(position, best, other)):
        return hint  # which already gives the figures of these two
    return paragraph(instruction(position, best), why(position, best, other))


def _rolls_at_risk(position: Position, other: Combination) -> Message:
    """Every roll that ends the turn after the worse move, so that its count can be checked."""
    rolls = rolls_that_end(position, other)
    if position.rules.dice_allowed(position.left_by(other)) == (2,):
        sentence = ngettext(
            "After shutting {other}, a roll of {rolls} would end your turn.",
            "After shutting {other}, rolls of {rolls} would end your turn.",
            len(rolls),
        )
    elif position.dice_after(other) == 1:
        sentence = ngettext(
            "After shutting {other}, a roll of {rolls} with one die would end your turn.",
            "After shutting {other}, rolls of {rolls} with one die would end your turn.",
            len(rolls),
        )
    else:
        sentence = ngettext(
            "After shutting {other}, a roll of {rolls} with two dice would end your turn.",
            "After shutting {other}, rolls of {rolls} with two dice would end your turn.",
            len(rolls),
        )
    return sentence.format(rolls=listing(rolls), other=listing(other))


def _both_figures(best: Prospects, other: Prospects, stakes: Stakes) -> _Wording:
    if stakes.alone:
        is_close = isclose(best.score, other.score, rel_tol=_CLOSE)
        wording = _CLOSE_ON_SCORE if is_close else _LATER_ON_SCORE
        return wording.format(ours=Figure(best.score, 2), theirs=Figure(other.score, 2))
    if other.win >= CERTAIN:
        return _EITHER_WINS
    if best.win <= 0:
        return _OUT_OF_REACH
    ours, theirs = percent(best.win, 1), percent(other.win, 1)
    if str(ours) == str(theirs):
        return _TOO_CLOSE
    is_close = isclose(best.win, other.win, rel_tol=_CLOSE, abs_tol=0.001)
    wording = _CLOSE_ON_WINNING if is_close else _LATER_ON_WINNING
    return wording.format(ours=ours, theirs=theirs)


def figures(position: Position) -> Breakdown:
    """A table of what each choice is worth. The figure that ranks them comes first."""
    can_win = not position.stakes.alone
    columns = [_("Shut") if position.roll else _("Dice to roll")]
    if can_win:
        columns.append(_("You win"))
    columns += [_("Average score"), _("Box shut")]

    rows = []
    for choice, prospects in position.ranked().items():
        row: list[Message | Listing | Figure] = [
            listing(choice) if position.roll else DICE[choice[0]]
        ]
        if can_win:
            row.append(percent(prospects.win, 1))
        row += [Figure(prospects.score, 2), percent(prospects.shut, 1)]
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
                ours=Figure(best.score, decimals), theirs=Figure(other.score, decimals)
            )
    return _MUCH_THE_SAME
