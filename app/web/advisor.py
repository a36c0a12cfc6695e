"""The advisor, for people with a real box on the table."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.games.shut_the_box.rules import SEATS, Boxes, ShutTheBox
from app.games.shut_the_box.solver import Stakes, solver_for
from app.text import read_numbers
from app.web import limits
from app.web.fields import Fields, read_house_rules
from app.web.scenes import advice

blueprint = Blueprint("advisor", __name__)


@blueprint.get("/advisor")
def page() -> ResponseReturnValue:
    """Rank the moves for a roll or, with no roll, the choices of dice."""
    fields = Fields(request.args)
    rules = read_house_rules(fields)
    open_boxes = _open_boxes(fields, rules)
    roll = fields.number("roll", "The roll", min(rules.dice_allowed(open_boxes)), 12)
    stakes = Stakes(
        fields.number("to_beat", "The score to beat", 0, rules.worst_score),
        fields.number("after", "The number still to play", 0, SEATS[-1] - 1) or 0,
    )
    answer = {}
    if request.args and not fields.errors:
        limits.spend(limits.SOLVING)
        answer = _answer(rules, open_boxes, roll, stakes)
    asked = {"fields": fields, "rules": rules, "open_boxes": open_boxes, "stakes": stakes}
    return render_template("advisor.html", **asked, **answer), 422 if fields.errors else 200


def _open_boxes(fields: Fields, rules: ShutTheBox) -> Boxes:
    if "open" not in fields.typed and "shown" not in fields.typed:
        return rules.all_boxes
    boxes: set[int] = set()
    # After a change of house rules, boxes that have gone are dropped and new ones start open.
    shown = fields.typed.get("shown", rules.boxes, type=int)
    with fields.checking("open"):
        typed = " ".join(fields.typed.getlist("open"))
        boxes.update(read_numbers(typed, "A box", 1, max(shown, rules.boxes)))
    open_boxes = frozenset(box for box in rules.all_boxes if box in boxes or box > shown)
    if not open_boxes:
        fields.errors.setdefault("open", "Leave at least one box open.")
    return open_boxes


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
    return {"sentence": f"Nothing makes {roll}, so the turn ends with a score of {sum(boxes)}."}
