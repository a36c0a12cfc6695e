"""Shut the Box on the Get better pages."""

from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean

from flask import url_for

from app import effort
from app.games.shut_the_box import puzzle
from app.games.shut_the_box.kind import SHUT_THE_BOX
from app.games.shut_the_box.progress import given_away, rules_of
from app.progress.games import Figures
from app.text import count, percent
from app.web.table.coach import Breakdown, Coach, Principle, Puzzle, Report, Suggestion
from parlour.draws import Draws
from parlour.shut_the_box import principles, puzzles
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.solver import solver_for

_LATELY = 10  # games
_COSTLY = 0.1
"""The share of Perfect's average score that it is a pity to give away."""


class BoxCoach(Coach):
    """Progress is scores, and what the choices cost, under the same house rules."""

    def make(self, level: int, draws: Draws) -> Puzzle:
        """A roll with one clearly best move."""
        return puzzle.BoxPuzzle(puzzles.make(level, draws))

    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """Any position with a choice, under any house rules."""
        return puzzle.read(fields)

    def principles(self) -> Sequence[Principle]:
        """Each with what it adds to those before it."""
        return effort.run(_principles, heavy=not _principles.cache_info().currsize)

    def report(self, groups: Mapping[str, Figures]) -> Report:
        """The choices under the rules last played, and the scores under each set of rules."""
        *_, (group, figures) = groups.items()
        rules = rules_of(group)
        costs = [given_away(rules, detail) for detail in figures.details]
        lately, before = fmean(costs[-_LATELY:]), costs[:-_LATELY]
        champion = SHUT_THE_BOX.robot("perfect")
        said = [
            f"Your best score is {figures.best:,}, and you average {_rounded(figures.mean)}.",
            f"{champion} (Perfect strategy) averages {_rounded(_par(rules))}.",
        ]
        if round(lately, 2):
            said.append(f"Lately your choices have given away {_rounded(lately)} points a game.")
        else:
            said.append("Lately your choices have given nothing away.")
        if before:
            said.append(f"Before that, they gave away {_rounded(fmean(before))} points a game.")
        if len(groups) > 1:
            said.append("That is with the rules that you played last.")
        rows = [_row(rules_of(group), each) for group, each in groups.items()][::-1]
        columns = "Rules", "Best", "Average", "Perfect"
        return Report(said, Breakdown("Your scores", columns, rows), _suggestion(rules, lately))


def _rounded(mean: float) -> str:
    return f"{mean:,.{2 if mean < 1 else 1 if mean < 1000 else 0}f}"


def _row(rules: ShutTheBox, figures: Figures) -> list[str]:
    label = f"{_named(rules)} ({count(figures.games, 'game')})"
    return [label, f"{figures.best:,}", _rounded(figures.mean), _rounded(_par(rules))]


def _par(rules: ShutTheBox) -> float:
    return -solver_for(rules).low_score.before_roll(rules.all_boxes)


def _named(rules: ShutTheBox) -> str:
    one_die = {"high-shut": "one die by choice", "low-sum": "one die from 6 down"}
    scoring = {"count": "boxes counted", "digits": "boxes as digits"}
    named = f"{rules.boxes} boxes", one_die.get(rules.one_die), scoring.get(rules.scoring)
    return ", ".join(filter(None, named))


def _suggestion(rules: ShutTheBox, lately: float) -> Suggestion | None:
    if lately < _COSTLY * _par(rules):
        return None
    return Suggestion(
        "Your choices are costing you points at Shut the Box, and a few habits would save them.",
        "Learn the habits",
        url_for("better.how_to_win", kind=SHUT_THE_BOX),
    )


@cache
def _principles() -> list[Principle]:
    means, heedless, heeding, shut = principles.worth()
    at_random, highest, perfect = means["random"], means["highest"], means["perfect"]
    return [
        Principle(
            "Shut the highest box that you can",
            "Big boxes fit few rolls, so get rid of them. Small boxes fit many, so keep them.",
            f"This saves {at_random - highest:.1f} points a game. Choosing at random scores "
            f"{at_random:.1f} on average, and this one habit scores {highest:.1f}.",
        ),
        Principle(
            "Count the rolls that will fit",
            "When two moves look alike, see what each leaves. Keep boxes that can make 6, 7 and "
            "8, because two dice make those most often.",
            f"The best choice every time saves another {highest - perfect:.1f} points a game, "
            f"for an average of {perfect:.1f}.",
        ),
        Principle(
            "Watch the score to beat",
            "Now and then the best move for a low score is not the best for winning. Keep the "
            "boxes that give you the most ways to get low enough.",
            f"When the first of two players has left you a score to beat, this wins "
            f"{percent(heeding, 1)} of the time. Just aiming low wins {percent(heedless, 1)}.",
        ),
        Principle(
            "Do not blame yourself for the dice",
            "A bad score is often bad luck. A game's review tells you which it was.",
            f"Even the best play shuts the box only about 1 time in {1 / shut:.0f}.",
        ),
    ]
