"""The advisor, for people with a real box on the table."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import HiddenField, ValidationError

from app.games.shut_the_box.analysis.solver import Stakes, solver_for
from app.games.shut_the_box.rules import SCORINGS, SEATS, Boxes, ShutTheBox
from app.text import read_numbers
from app.web.games.shut_the_box import advice
from app.web.games.shut_the_box.options import HouseRules
from app.web.plumbing import limits
from app.web.plumbing.forms import Number, checked

blueprint = Blueprint("advisor", __name__)


class _Position(HouseRules):
    open = HiddenField()
    roll = Number("Then press your roll", "The roll", 1, 12)
    to_beat = Number("Score to beat", "The score to beat", 0, 0)
    after = Number("Players still to go", "The number still to play", 0, SEATS[-1] - 1, default=0)

    def __init__(self, asked: "MultiDict[str, str]") -> None:
        super().__init__(asked)
        # By the scoring asked for, even if it is refused, so that one slip gets one message.
        self.to_beat.highest = SCORINGS[self.scoring.data].score(self.house.all_boxes)
        self.open_boxes, self._asked = self.house.all_boxes, asked

    def validate_open(self, field: HiddenField) -> None:
        rules = self.house
        if field.raw_data or "shown" in self._asked:
            # After a change of house rules, boxes that have gone are dropped, and new ones open.
            shown, typed = (
                self._asked.get("shown", rules.boxes, type=int),
                " ".join(field.raw_data or ()),
            )
            boxes = checked(read_numbers, typed, "A box", 1, max(shown, rules.boxes))
            self.open_boxes = frozenset(
                box for box in rules.all_boxes if box in boxes or box > shown
            )
        self.roll.lowest = min(rules.dice_allowed(self.open_boxes))
        if not self.open_boxes:
            raise ValidationError("Leave at least one box open.")


@blueprint.get("/advisor")
def page() -> ResponseReturnValue:
    """Rank the moves for a roll or, with no roll, the choices of dice."""
    form, answer = _Position(request.args), {}
    valid = form.validate()
    stakes = Stakes(form.to_beat.data, form.after.data or 0)
    if request.args and valid:
        limits.spend(limits.SOLVING)
        answer = _answer(form.house, form.open_boxes, form.roll.data, stakes)
    page = render_template("shut-the-box/advisor.html", form=form, stakes=stakes, **answer)
    return page, 200 if valid else 422


def _answer(rules: ShutTheBox, boxes: Boxes, roll: int | None, stakes: Stakes) -> dict[str, Any]:
    solver = solver_for(rules)
    if roll is None:
        choices = solver.rank_dice(boxes, stakes)
        ranked = [(advice.DICE[choice.dice], choice.prospects, None) for choice in choices]
        return {"sentence": advice.on_dice(choices, stakes), "ranked": ranked}
    if moves := solver.rank_moves(boxes, roll, stakes):
        return {
            "sentence": advice.on_moves(moves, stakes),
            "ranked": [
                (move.boxes, move.prospects, boxes.difference(move.boxes)) for move in moves
            ],
        }
    score = rules.score(boxes)
    return {"sentence": f"Nothing makes {roll}, so the turn ends with a score of {score}."}
