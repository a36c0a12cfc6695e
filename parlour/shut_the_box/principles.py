"""The figures beside the app's advice on Shut the Box. They are exact, for the usual rules."""

from typing import NamedTuple

from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.simulation import Contest
from parlour.shut_the_box.solver import Stakes, solver_for


class Worth(NamedTuple):
    """What good play is worth."""

    mean_score: dict[str, float]
    """The mean score of each computer player, by name, when it plays alone."""
    win_heedless: float
    """The second of two players' chance to win by aiming low, if the first has not shut the box."""
    win_heeding: float
    """The same, by aiming at the score to beat."""
    shut: float
    """The best chance to shut the box."""


def worth() -> Worth:
    """Compute the figures."""
    rules = ShutTheBox()
    solver, start = solver_for(rules), rules.all_boxes
    ends = {name: Contest(rules, [each]).exact_scores()[name] for name, each in PLAYERS.items()}
    # The chance of each score for a player who aims low. The first player is taken to be one.
    low = ends["perfect"]
    to_beat = {score: chance / (1 - low[0]) for score, chance in low.items() if score}
    return Worth(
        mean_score={
            name: sum(score * chance for score, chance in ends[name].items()) for name in ends
        },
        win_heedless=sum(
            p * q for best, p in to_beat.items() for score, q in low.items() if score <= best
        ),
        win_heeding=sum(
            p * solver.aim_to_win(Stakes(best)).before_roll(start) for best, p in to_beat.items()
        ),
        shut=solver.aim_to_shut().before_roll(start),
    )
