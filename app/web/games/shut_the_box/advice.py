"""The solver's rankings for Shut the Box, each as one sentence."""

from collections.abc import Sequence

from app.games.shut_the_box.analysis.solver import DiceChoice, Move, Prospects, Stakes
from app.text import listing, percent

DICE = {1: "one die", 2: "two dice"}


def on_moves(moves: Sequence[Move], stakes: Stakes) -> str:
    """Which boxes to shut, and why."""
    best, *others = moves
    if not others:
        return f"Shut {listing(best.boxes)}: it is the only way to make {sum(best.boxes)}."
    why = _compare(best.prospects, others[0].prospects, listing(others[0].boxes), stakes)
    return f"Shut {listing(best.boxes)}: {why}."


def on_dice(choices: Sequence[DiceChoice], stakes: Stakes) -> str:
    """How many dice to roll, and why."""
    best, *others = choices
    if others:
        why = _compare(best.prospects, others[0].prospects, DICE[others[0].dice], stakes)
    elif stakes.alone:
        why = f"with best play you score {best.prospects.score:,.1f} on average"
    else:
        why = f"with best play you win {percent(best.prospects.win)} of the time"
    return f"Roll {DICE[best.dice]}: {why}."


def _compare(best: Prospects, other: Prospects, other_name: str, stakes: Stakes) -> str:
    # Use as few decimals as tell the two apart.
    for decimals in range(0 if stakes.alone else 4):
        ours, theirs = percent(best.win, decimals), percent(other.win, decimals)
        if ours != theirs and "under" not in ours:
            return f"you win {ours} of the time, against {theirs} with {other_name}"
    if best.win - other.win > 1e-12:
        return f"you win a shade more often than with {other_name}"
    for decimals in range(1, 4):
        ours, theirs = f"{best.score:,.{decimals}f}", f"{other.score:,.{decimals}f}"
        if ours != theirs:
            return f"you score {ours} on average, against {theirs} with {other_name}"
    return f"there is next to nothing between that and {other_name}"
