"""The advisor, for people with a real box on the table."""

from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import HiddenField, ValidationError

from app.games.shut_the_box import advice
from app.games.shut_the_box.options import HouseRules
from app.text import read_numbers
from app.web.plumbing import limits
from app.web.plumbing.forms import Number, checked
from app.web.table.coach import Breakdown
from parlour.messages import _, listing
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import SCORINGS, SEATS, TOTALS
from parlour.shut_the_box.solver import Stakes

blueprint = Blueprint("advisor", __name__)


class _PositionForm(HouseRules):
    open = HiddenField()
    roll = Number(
        "Then press your roll",
        _("The roll must be a whole number from {lowest} to {highest}."),
        TOTALS[0],
        TOTALS[-1],
    )
    to_beat = Number(
        "Score to beat",
        _("The score to beat must be a whole number from {lowest} to {highest}."),
        0,
        0,
    )
    after = Number(
        "Players still to go",
        _("The number still to play must be a whole number from {lowest} to {highest}."),
        0,
        SEATS[-1] - 1,
        default=0,
    )
    # What the buttons under the advice send.
    shut = HiddenField()
    turn = HiddenField()

    def __init__(self, asked: "MultiDict[str, str]") -> None:
        super().__init__(asked)
        # By the scoring asked for, even if it is refused, so that one slip gets one message.
        self.to_beat.highest = SCORINGS[self.scoring.data].score(self.house.all_boxes)
        self.open_boxes, self._asked = self.house.all_boxes, asked

    @property
    def position(self) -> Position:
        stakes = Stakes(self.to_beat.data, self.after.data or 0)
        return Position(self.house, self.open_boxes, self.roll.data, stakes)

    def validate_open(self, field: HiddenField) -> None:
        rules = self.house
        if field.raw_data or "shown" in self._asked:
            # After a change of house rules, boxes that have gone are dropped, and new ones open.
            shown, typed = (
                self._asked.get("shown", rules.boxes, type=int),
                " ".join(field.raw_data or ()),
            )
            boxes = checked(
                read_numbers,
                typed,
                _("A box must be a whole number from {lowest} to {highest}."),
                1,
                max(shown, rules.boxes),
            )
            self.open_boxes = frozenset(
                box for box in rules.all_boxes if box in boxes or box > shown
            )
        self.open_boxes -= set(
            checked(
                read_numbers,
                self.shut.data or "",
                _("A box must be a whole number from {lowest} to {highest}."),
                1,
                TOTALS[-1],
            )
        )
        if not self.open_boxes:
            raise ValidationError("Leave at least one box open.")

    def validate_roll(self, field: Number) -> None:
        allowed = self.house.dice_allowed(self.open_boxes)
        if field.data is None or any(field.data in chances(dice) for dice in allowed):
            return
        if allowed == (1,):
            raise ValidationError(
                f"One die cannot make {field.data}, and you roll only one now that the open "
                "boxes total 6 or less."
            )
        raise ValidationError("Two dice cannot make 1. They make from 2 to 12.")


class _Button(NamedTuple):
    label: str
    name: str
    value: str


class _Advice(NamedTuple):
    headline: str
    reason: str
    onward: _Button | None = None
    figures: Breakdown | None = None
    is_game_over: bool = False


@blueprint.get("/advisor")
def page() -> ResponseReturnValue:
    """The best move for a roll or, with no roll, the best number of dice."""
    form, answer = _PositionForm(request.args), None
    if form.validate() and request.args:
        if form.turn.data:
            return redirect(_address(_next_turn(form.position)), 303)
        limits.spend(limits.SOLVING)
        answer = _advise(form.position)
    page = render_template("shut-the-box/advisor.html", form=form, advice=answer)
    return page, 422 if form.errors else 200


def _advise(position: Position) -> _Advice:
    if position.stakes.to_beat == 0:
        reason = "A score of 0 means that someone has shut the box, and that wins at once."
        return _Advice("The game is already over.", reason, is_game_over=True)
    if not (choices := list(position.ranked())):
        return _turn_ends(position)
    best, *others = choices
    headline, figures = str(advice.instruction(position, best)), advice.figures(position)
    if not position.left_by(best):
        return _Advice(headline, "That shuts the box!", is_game_over=True)
    if others:
        reason = str(advice.why(position, best, others[0]))
    elif position.roll:
        reason = f"It is the only way to make {position.roll}."
    else:
        reason = "Then press the number that you rolled."
    go_on = _Button(f"Shut {listing(best)} and go on", "shut", " ".join(map(str, best)))
    return _Advice(headline, reason, go_on if position.roll else None, figures)


def _turn_ends(position: Position) -> _Advice:
    score, to_beat = position.rules.score(position.open), _next_turn(position).stakes.to_beat
    return _Advice(
        f"The turn ends with a score of {score:,}.",
        f"No open boxes make {position.roll}. The score to beat is now {to_beat:,}.",
        _Button("Next player", "turn", "next"),
        is_game_over=not position.stakes.after,  # unless nobody said how many are playing
    )


def _next_turn(position: Position) -> Position:
    rules, boxes, _unused, (to_beat, after) = position
    score = rules.score(boxes)
    stakes = Stakes(score if to_beat is None else min(score, to_beat), max(after - 1, 0))
    return Position(rules, rules.all_boxes, None, stakes)


def _address(position: Position) -> str:
    to_beat, after = position.stakes
    return url_for(".page", **vars(position.rules), to_beat=to_beat, after=after or None)
