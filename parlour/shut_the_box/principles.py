"""What each good habit in Shut the Box is worth: exactly, and under the usual rules."""

from typing import NamedTuple

from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.simulation import Contest
from parlour.shut_the_box.solver import Stakes, solver_for


class Worth(NamedTuple):
    """The figures behind the principles."""

    mean_score: dict[str, float]
    """Of each computer, playing alone."""
    win_heedless: float
    """The second of two players' chance to win by aiming low, if the first has not shut the box."""
    win_heeding: float
    """The same, by aiming at the score to beat."""
    shut: float
    """The best chance to shut the box."""


def worth() -> Worth:
    """Work them all out."""
    rules = ShutTheBox()
    solver, start = solver_for(rules), rules.all_boxes
    ends = {name: Contest(rules, [each]).exact_scores()[name] for name, each in PLAYERS.items()}
    low = ends["perfect"]
    to_beat = {score: chance / (1 - low[0]) for score, chance in low.items() if score}
    return Worth(
        {name: sum(score * chance for score, chance in ends[name].items()) for name in ends},
        sum(p * q for best, p in to_beat.items() for score, q in low.items() if score <= best),
        sum(p * solver.aim_to_win(Stakes(best)).before_roll(start) for best, p in to_beat.items()),
        solver.aim_to_shut().before_roll(start),
    )
