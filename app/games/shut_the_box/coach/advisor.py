"""The advisor: someone with a real box shows what is open and what they rolled, and gets advice.

Nothing is stored. The form is sent by GET, so the URL holds the whole position and, once it is
known how many are playing, the scores of those who have had their turn.
"""

from typing import Any, NamedTuple, cast

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import HiddenField, StringField

from app.coach.views.coach import Breakdown
from app.common.text import read_numbers
from app.games.shut_the_box.coach.puzzle import WRONG_AFTER, WRONG_BOX, WRONG_ROLL, WRONG_TO_BEAT
from app.games.shut_the_box.play import advice
from app.games.shut_the_box.play.options import BoxRulesForm
from app.web import limits
from app.web.forms import NumberField, checked, field_error
from parlour.messages import Message, Text, _, listing, ngettext, paragraph
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.puzzles import Position
from parlour.shut_the_box.rules import BOX_COUNTS, SCORINGS, SEATS, TOTALS, Boxes
from parlour.shut_the_box.solver import Stakes

blueprint = Blueprint("advisor", __name__)


class _PositionForm(BoxRulesForm):
    # The template draws a checkbox for each box. A URL may give a list instead, as in open=1,3,5.
    open = HiddenField()
    roll = NumberField(_("Then press your roll"), WRONG_ROLL, TOTALS[0], TOTALS[-1])
    to_beat = NumberField(_("Score to beat"), WRONG_TO_BEAT, 0, 0)  # `__init__` sets the highest
    after = NumberField(_("Players still to go"), WRONG_AFTER, 0, SEATS[-1] - 1, default=0)
    # With `players`, the two fields above follow from `scores` instead.
    players = NumberField(
        _("How many are playing?"),
        _("The number of players must be a whole number from {lowest} to {highest}."),
        SEATS[0],
        SEATS[-1],
    )
    scores = StringField(cast(str, _("Scores so far, with spaces between")), id="earlier-scores")
    # The scoring that the page's scores were counted by, if it had any.
    scored_by = HiddenField()
    # Sent by the buttons under the advice: "Shut ... and go on", "Next player" and "New game".
    shut = HiddenField()
    turn = HiddenField()

    def __init__(self, query: "MultiDict[str, str]") -> None:
        super().__init__(query)
        self._query = query
        self.open_boxes = self.house.all_boxes
        self.earlier_scores: list[int] = []
        # Use the scoring asked for even if it is refused, or one slip would give two errors.
        self.to_beat.highest = SCORINGS[self.scoring.data].score(self.house.all_boxes)

    @property
    def position(self) -> Position:
        stakes = Stakes(self.to_beat.data, self.after.data or 0)
        if self.players.data:
            stakes = Stakes(min(self.earlier_scores, default=None), self.players.data - self.player)
        return Position(self.house, self.open_boxes, self.roll.data, stakes)

    @property
    def player(self) -> int:
        """Whose turn it is, counting from 1."""
        return len(self.earlier_scores) + 1

    def address(self, **asked: Any) -> str:
        """The advisor with every box open, for the same players and house rules."""
        return url_for(".page", **{**vars(self.house), "players": self.players.data, **asked})

    def validate_to_beat(self, field: NumberField) -> None:
        if field.data is not None:
            self._require_same_scoring()

    def validate_players(self, field: NumberField) -> None:
        if field.data and (self.to_beat.typed or self.after.typed):
            raise field_error(_("Give either how many are playing or the two numbers below it."))

    def validate_scores(self, field: StringField) -> None:
        if field.data:
            self._require_same_scoring()
        wrong = _("A score must be a whole number from {lowest} to {highest}.")
        self.earlier_scores = checked(
            read_numbers, field.data or "", wrong, 0, self.to_beat.highest
        )
        if not self.players.errors and self.player > (self.players.data or 1):
            too_few = _("It is already player {number}'s turn.", number=self.player)
            self.players.errors = [cast(str, too_few)]  # a Message: see forms.py

    def _require_same_scoring(self) -> None:
        """Ask once: the page that asks says that its scores are by the new scoring."""
        if self.scored_by.data and self.scored_by.data != self.scoring.data:
            raise field_error(
                _(
                    "The scoring has changed. Correct the scores so far to match it, "
                    "or clear them. Then press “Use these numbers”."
                )
            )

    def validate_open(self, field: HiddenField) -> None:
        # A browser sends nothing for unticked checkboxes. So the page always sends `shown`, which
        # tells "no box is ticked" from a URL that leaves the boxes out and means "all open".
        if field.raw_data or "shown" in self._query:
            self.open_boxes = self._read_open_boxes(" ".join(field.raw_data or ()))
        just_shut = checked(read_numbers, self.shut.data or "", WRONG_BOX, 1, max(BOX_COUNTS))
        self.open_boxes = self.open_boxes.difference(just_shut)

    def _read_open_boxes(self, typed: str) -> Boxes:
        """The ticked boxes. If the number of boxes has just been changed, any new ones are open."""
        rules = self.house
        boxes_shown = self._query.get("shown", rules.boxes, type=int)
        ticked = checked(read_numbers, typed, WRONG_BOX, 1, max(boxes_shown, rules.boxes))
        return frozenset(box for box in rules.all_boxes if box in ticked or box > boxes_shown)

    def validate_roll(self, field: NumberField) -> None:
        allowed = self.house.dice_allowed(self.open_boxes)
        if field.data is None or not self.open_boxes:
            return
        if any(field.data in chances(dice) for dice in allowed):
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


class _Onward(NamedTuple):
    label: Message
    name: str
    value: str


class _Advice(NamedTuple):
    headline: Message
    reason: Text
    onward: _Onward | None = None
    figures: Breakdown | None = None
    offers_new_game: bool = False
    asks_for_players: bool = False
    says_two_dice: bool = False
    score: int | None = None
    """What the turn scored, if it ends here."""


@blueprint.get("/advisor")
def page() -> ResponseReturnValue:
    """The form, with the best move for its roll or, with no roll, the best number of dice."""
    query = request.args.copy()
    if "playing" in query:  # a button sends only one value, so the roll comes beside it
        query["players"], query["roll"] = query["playing"], query.get("rolled", "")
    form = _PositionForm(query)
    answer = None
    form.validate()
    if not form.errors and ("shown" in query or any(field.raw_data for field in form)):
        if form.turn.data == "new":
            return redirect(form.address(), 303)
        if form.turn.data and form.position.stakes.after:
            return redirect(_address_for_next_player(form), 303)
        limits.spend(limits.SOLVING)
        answer = _advise(form)
    page = render_template("games/shut-the-box/advisor.html", form=form, advice=answer)
    return page, 422 if form.errors else 200


def _advise(form: _PositionForm) -> _Advice:
    position = form.position
    if position.stakes.to_beat == 0:
        reason: Text = _("A score of 0 means that someone has shut the box, and that wins at once.")
        return _Advice(_("The game is already over."), reason, offers_new_game=True)
    wins = _("Player {number} wins.", number=form.player) if (form.players.data or 1) > 1 else None
    if not position.open:
        shut = _("That shuts the box!")
        return _Advice(shut, wins or _("You won."), offers_new_game=True, score=0)
    choices = list(position.ranked())
    if not choices:
        return _turn_ends(form)

    best = choices[0]
    headline = advice.instruction(position, best)
    if not position.left_by(best):
        reason = paragraph(_("That shuts the box!"), wins)
        return _Advice(headline, reason, offers_new_game=True, score=0)
    if len(choices) > 1:
        reason = advice.why(position, best, choices[1])
    elif position.roll:
        reason = _("It is the only way to make {roll}.", roll=position.roll)
    else:
        reason = _("Then press the number that you rolled.")
    onward = None
    if position.roll:
        label = _("Shut {boxes} and go on", boxes=listing(best))
        onward = _Onward(label, "shut", " ".join(map(str, best)))
    says_two_dice = not position.roll and best == (2,)
    return _Advice(headline, reason, onward, advice.figures(position), says_two_dice=says_two_dice)


def _turn_ends(form: _PositionForm) -> _Advice:
    position = form.position
    score, stakes = position.rules.score(position.open), position.stakes
    ends = _("The turn ends with a score of {score}.", score=score)
    why = _("No open boxes make {roll}.", roll=position.roll)
    if stakes.after:
        best = _best_score_after(position)
        if best == stakes.to_beat:
            to_beat = _("The score to beat is still {score}. A tie wins.", score=best)
        else:
            to_beat = _("The score to beat is now {score}. A tie wins.", score=best)
        onward = _Onward(_("Next player"), "turn", "next")
        return _Advice(ends, paragraph(why, to_beat), onward, score=score)
    if stakes.to_beat is None and not form.players.data:
        return _Advice(ends, why, asks_for_players=True)
    if stakes.to_beat is None:
        return _Advice(ends, why, offers_new_game=True)
    result = _who_won(form, score, stakes.to_beat)
    return _Advice(result, paragraph(why, ends), offers_new_game=True, score=score)


def _who_won(form: _PositionForm, last_score: int, to_beat: int) -> Message:
    best = min(last_score, to_beat)
    if form.players.data:
        scores = [*form.earlier_scores, last_score]
        winners = [player for player, score in enumerate(scores, 1) if score == best]
        return ngettext(
            "Player {players} wins with {score}.",
            "Players {players} share the win with {score}.",
            len(winners),
            players=listing(winners),
            score=best,
        )
    # Only the score to beat was given, so the players have no numbers.
    if last_score == to_beat:
        return _("You share the win with {score}.", score=best)
    if last_score < to_beat:
        return _("You win with {score}.", score=best)
    return _("The earlier score of {score} wins.", score=best)


def _best_score_after(position: Position) -> int:
    """The score to beat, once a turn has ended in this position."""
    score = position.rules.score(position.open)
    to_beat = position.stakes.to_beat
    return score if to_beat is None else min(score, to_beat)


def _address_for_next_player(form: _PositionForm) -> str:
    position = form.position
    if form.players.data:
        scores = [*form.earlier_scores, position.rules.score(position.open)]
        return form.address(scores=",".join(map(str, scores)))
    return form.address(
        to_beat=_best_score_after(position), after=position.stakes.after - 1 or None
    )
