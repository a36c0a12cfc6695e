"""Reading a table that is still as format 1 stored it. Its next change stores it afresh."""

from dataclasses import replace
from typing import Any

from app.games.kind import Kind
from app.table.rounds import Round

State = dict[str, Any]


def wrote(state: State) -> bool:
    """Whether this is format 1's, which had one set of flipped boxes for the whole table."""
    return "flipped" in state


def upgrade(kind: Kind, state: State, latest: Round | None) -> tuple[State, Round | None]:
    """Give the flipped boxes to the seat to move, and arithmetic practice to the rules."""
    state |= {"cleared": [state["board_version"]], "notices": [], "undoable": None}
    if state["practice"]:
        state["rules"]["practice"] = "on"
    if latest:
        latest = replace(latest, rules=kind.rules(**state["rules"]))
        to_move = {latest.entrants[place].seat_id for place in latest.game.to_move}
        for seat in state["seats"]:
            seat["pending"] = state["flipped"] if seat["id"] in to_move else []
    return state, latest
