"""The advisor: someone with a real box shows what is open and what they rolled, and gets advice.

Nothing is stored. The form is sent by GET, so the URL holds the whole position.
"""

from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import HiddenField

from app.games.shut_the_box import advice
from app.games.shut_the_box.options import HouseRules
from app.games.shut_the_box.puzzle import WRONG_AFTER, WRONG_BOX, WRONG_ROLL, WRONG_TO_BEAT
from app.text import read_numbers
from app.web.plumbing import limits
from app.web.plumbing.forms import Number, checked, field_error
from app.web.table.coach import Breakdown
from parlour.messages import Message, _, listing
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import BOX_COUNTS, SCORINGS, SEATS, TOTALS, Boxes
from parlour.shut_the_box.solver import Stakes

blueprint = Blueprint("advisor", __name__)


class _PositionForm(HouseRules):
    # The template draws a checkbox for each box. A URL may give a list instead, as in open=1,3,5.
    open = HiddenField()
    roll = Number(_("Then press your roll"), WRONG_ROLL, TOTALS[0], TOTALS[-1])
    to_beat = Number(_("Score to beat"), WRONG_TO_BEAT, 0, 0)  # `__init__` sets the highest
    after = Number(_("Players still to go"), WRONG_AFTER, 0, SEATS[-1] - 1, default=0)
    # Sent by the buttons under the advice: "Shut ... and go on", and "Next player".
    shut = HiddenField()
    turn = HiddenField()

    def __init__(self, query: "MultiDict[str, str]") -> None:
        super().__init__(query)
        self._query = query
        self.open_boxes = self.house.all_boxes
        # Use the scoring asked for even if it is refused, or one slip would give two errors.
        self.to_beat.highest = SCORINGS[self.scoring.data].score(self.house.all_boxes)

    @property
    def position(self) -> Position:
        stakes = Stakes(self.to_beat.data, self.after.data or 0)
        return Position(self.house, self.open_boxes, self.roll.data, stakes)

    def validate_open(self, field: HiddenField) -> None:
        # A browser sends nothing for unticked checkboxes. So the page always sends `shown`, which
        # tells "no box is ticked" from a URL that leaves the boxes out and means "all open".
        if field.raw_data or "shown" in self._query:
            self.open_boxes = self._read_open_boxes(" ".join(field.raw_data or ()))
        just_shut = checked(read_numbers, self.shut.data or "", WRONG_BOX, 1, max(BOX_COUNTS))
        self.open_boxes = self.open_boxes.difference(just_shut)
        if not self.open_boxes:
            raise field_error(_("Leave at least one box open."))

    def _read_open_boxes(self, typed: str) -> Boxes:
        """The ticked boxes. If the number of boxes has just been changed, any new ones are open."""
        rules = self.house
        boxes_shown = self._query.get("shown", rules.boxes, type=int)
        ticked = checked(read_numbers, typed, WRONG_BOX, 1, max(boxes_shown, rules.boxes))
        return frozenset(box for box in rules.all_boxes if box in ticked or box > boxes_shown)

    def validate_roll(self, field: Number) -> None:
        allowed = self.house.dice_allowed(self.open_boxes)
        if field.data is None or any(field.data in chances(dice) for dice in allowed):
            return
        if allowed == (1,):
            raise field_error(
                _(
                    "One die cannot make {roll}, and you roll only one now that the open boxes "
                    "total 6 or less.",
                    roll=field.data,
                )
            )
        raise field_error(_("Two dice cannot make 1. They make from 2 to 12."))


class _Button(NamedTuple):
    label: Message
    name: str
    value: str


class _Advice(NamedTuple):
    headline: Message
    reason: Message
    onward: _Button | None = None
    figures: Breakdown | None = None
    offers_new_game: bool = False


@blueprint.get("/advisor")
def page() -> ResponseReturnValue:
    """The form, with the best move for its roll or, with no roll, the best number of dice."""
    form = _PositionForm(request.args)
    answer = None
    if form.validate() and request.args:
        if form.turn.data:
            return redirect(_address_for_next_player(form.position), 303)
        limits.spend(limits.SOLVING)
        answer = _advise(form.position)
    page = render_template("shut-the-box/advisor.html", form=form, advice=answer)
    return page, 422 if form.errors else 200


def _advise(position: Position) -> _Advice:
    if position.stakes.to_beat == 0:
        reason = _("A score of 0 means that someone has shut the box, and that wins at once.")
        return _Advice(_("The game is already over."), reason, offers_new_game=True)
    choices = list(position.ranked())
    if not choices:
        return _turn_ends(position)

    best = choices[0]
    headline = advice.instruction(position, best)
    if not position.left_by(best):
        return _Advice(headline, _("That shuts the box!"), offers_new_game=True)
    if len(choices) > 1:
        reason = advice.why(position, best, choices[1])
    elif position.roll:
        reason = _("It is the only way to make {roll}.", roll=position.roll)
    else:
        reason = _("Then press the number that you rolled.")
    onward = None
    if position.roll:
        label = _("Shut {boxes} and go on", boxes=listing(best))
        onward = _Button(label, "shut", " ".join(map(str, best)))
    return _Advice(headline, reason, onward, advice.figures(position))


def _turn_ends(position: Position) -> _Advice:
    return _Advice(
        _("The turn ends with a score of {score}.", score=position.rules.score(position.open)),
        _(
            "No open boxes make {roll}. The score to beat is now {score}.",
            roll=position.roll,
            score=_best_score_after(position),
        ),
        # "Next player" is always offered, because people often leave "Players still to go" blank.
        _Button(_("Next player"), "turn", "next"),
        offers_new_game=position.stakes.after == 0,
    )


def _best_score_after(position: Position) -> int:
    """The score to beat, once a turn has ended in this position."""
    score = position.rules.score(position.open)
    to_beat = position.stakes.to_beat
    return score if to_beat is None else min(score, to_beat)


def _address_for_next_player(position: Position) -> str:
    still_to_go = position.stakes.after - 1
    return url_for(
        ".page",
        **vars(position.rules),
        to_beat=_best_score_after(position),
        after=still_to_go if still_to_go > 0 else None,
    )
