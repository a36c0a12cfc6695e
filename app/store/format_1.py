"""Reading a table that is still as format 1 stored it. Its next change stores it afresh."""

from dataclasses import replace
from typing import Any

from app.table.kind import Kind
from app.table.rounds import Round

State = dict[str, Any]


def wrote(state: State) -> bool:
    """Whether this is format 1's, which had one set of flipped boxes for the whole table."""
    return "flipped" in state


def upgrade(kind: Kind, state: State, latest: Round | None) -> tuple[State, Round | None]:
    """Give the flipped boxes to the seat to move, and arithmetic practice to the rules."""
    state |= {"cleared": [state["board_version"]], "milestone": [], "notices": [], "undoable": None}
    state |= {"plan": [], "together": False, "discreet": False}
    if state["practice"]:
        state["rules"]["practice"] = "on"
    to_move = set()
    if latest:
        latest = replace(latest, rules=kind.rules(**state["rules"]))
        to_move = {latest.entrants[place].seat_id for place in latest.game.to_move}
    state["seats"] = [
        _seat(seat, state["flipped"] if seat["id"] in to_move else []) for seat in state["seats"]
    ]
    return state, latest


def _seat(seat: State, pending: list[int]) -> list[Any]:
    """In the order that `records` reads, with nothing where format 1 kept nothing."""
    who = [seat[field] for field in ("id", "name", "browser", "computer", "freed", "since")]
    return [*who, None, seat["wins"], 0, [], pending, []]


def upgrade_setup(setup: State) -> State:
    """A game's set-up, in either format. Format 1 had only single games, played in turns."""
    if "match" in setup:
        return setup
    entrants = [(each["seat_id"], each["name"], each["computer"]) for each in setup["entrants"]]
    return {"entrants": entrants, "match": None, "together": False, "discreet": False}
