"""Shut the Box on the Get better pages."""

from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any

from flask import url_for

from app.coach.model.games import Credit, Figures
from app.coach.views.coach import (
    Breakdown,
    Coach,
    GameSlip,
    Principle,
    ProgressReport,
    Puzzle,
    Suggestion,
)
from app.common import effort
from app.common.text import percent
from app.games.shut_the_box.adapter import SHUT_THE_BOX
from app.games.shut_the_box.coach import advisor, lab, puzzle
from app.games.shut_the_box.coach.progress import choices_in, credit_for, given_away, rules_of
from app.games.shut_the_box.play.scene import rules_in_words
from parlour.draws import Draws
from parlour.messages import Figure, Message, Text, _, listing, ngettext, paragraph
from parlour.shut_the_box import principles, puzzles
from parlour.shut_the_box.rules import BoxGame, Combination, ShutTheBox
from parlour.shut_the_box.solver import solver_for

_RECENT_GAMES = 10
_COSTLY_SHARE = 0.1
"""Someone whose choices add this share of the best average to their score is offered advice."""

_EXPERT = SHUT_THE_BOX.robot("perfect")


class BoxCoach(Coach):
    """A person's games are grouped by their house rules, which change what a good score is."""

    blueprints = (advisor.blueprint, lab.blueprint)
    tools = ((_("Advisor for a real box"), "advisor.page"), (_("Strategy lab"), "lab.page"))
    position_fields = ("open", "roll", "to_beat", "after")
    not_counted = _("Not counted: you did not play a whole turn.")

    def make(self, level: int, draws: Draws) -> Puzzle:
        """A roll with one clearly best move."""
        return puzzle.BoxPuzzle(puzzles.make(level, draws))

    def read(self, fields: Mapping[str, str]) -> Puzzle:
        """Any position with a choice, under any house rules."""
        return puzzle.read(fields)

    def credit(self, game: BoxGame, player: int, strategies: Sequence[str | None]) -> Credit | None:
        """The player's own turn, whoever else was playing."""
        return credit_for(game, player)

    def slip(self, position: puzzles.Position, choice: Combination) -> GameSlip:
        """The choice is the boxes that were shut, or the number of dice."""
        return GameSlip(puzzle.BoxPuzzle(position), puzzle.answer_of(choice))

    def slips(self, group: str, detail: Any) -> Sequence[GameSlip]:
        """The choices of a turn for which its review offers a retry."""
        made = [self.slip(*chosen) for chosen in choices_in(rules_of(group), detail)]
        return [slip for slip in made if slip.puzzle.is_costly(slip.played)]

    def principles(self) -> Sequence[Principle]:
        """Good habits, each with what it adds to those before it."""
        is_cached = _principles.cache_info().currsize > 0
        return effort.run(_principles, heavy=not is_cached)

    def report(self, groups: Mapping[str, Figures]) -> ProgressReport:
        """Words about the rules last played, and a table of the scores under each set of rules."""
        last_played = list(groups)[-1]
        rules = rules_of(last_played)
        figures = groups[last_played]
        costs = [given_away(rules, detail) for detail in figures.details]
        recent_cost = fmean(costs[-_RECENT_GAMES:])
        if rules.scoring == "digits":
            given = _costly_moves(self, last_played, figures.details[-_RECENT_GAMES:])
        else:
            given = _points_given_away(recent_cost, earlier_costs=costs[:-_RECENT_GAMES])
        summary = paragraph(
            _(
                "Your best score is {best}, and you average {mean}.",
                best=figures.best,
                mean=_rounded(figures.mean),
            ),
            _("{robot} averages {mean}.", robot=_EXPERT, mean=_rounded(_expert_mean(rules))),
            given,
            _("That is with the rules that you played last.") if len(groups) > 1 else None,
        )
        columns = (_("Rules"), _("Best"), _("Average"), _EXPERT)
        rows = [_row(rules_of(group), groups[group]) for group in reversed(list(groups))]
        breakdown = Breakdown(_("Your scores"), columns, rows)
        return ProgressReport(summary, breakdown, _suggestion(rules, recent_cost))


def _costly_moves(coach: Coach, group: str, details: Sequence[Any]) -> Text:
    """By digits one slip can cost a million points, so it makes more sense to count the slips."""
    return ngettext(
        "Lately you have made {count} costly move.",
        "Lately you have made {count} costly moves.",
        sum(len(coach.slips(group, detail)) for detail in details),
    )


def _points_given_away(recent_cost: float, earlier_costs: Sequence[float]) -> Text:
    if round(recent_cost, 2) == 0:
        lately = _("Lately your choices have given nothing away.")
    else:
        points = _rounded(recent_cost)
        lately = _("Lately your choices have given away {points} points a game.", points=points)
    if not earlier_costs:
        return lately
    points = _rounded(fmean(earlier_costs))
    return paragraph(
        lately, _("Before that, they gave away {points} points a game.", points=points)
    )


def _row(rules: ShutTheBox, figures: Figures) -> list[Message | Figure]:
    name = listing(rules_in_words(rules))
    return [
        ngettext("{rules} ({count} game)", "{rules} ({count} games)", figures.games, rules=name),
        Figure(figures.best or 0, 0),
        _rounded(figures.mean),
        _rounded(_expert_mean(rules)),
    ]


def _rounded(mean: float) -> Figure:
    """Averages run from under 1 to many thousands, depending on the scoring."""
    if mean < 1:
        return Figure(mean, 2)
    if mean < 1000:
        return Figure(mean, 1)
    return Figure(mean, 0)


def _expert_mean(rules: ShutTheBox) -> float:
    """The average score with best play, when playing alone."""
    # The solver always seeks the highest value, so it works with minus the score.
    return -solver_for(rules).low_score.before_roll(rules.all_boxes)


def _suggestion(rules: ShutTheBox, recent_cost: float) -> Suggestion | None:
    if recent_cost < _COSTLY_SHARE * _expert_mean(rules):
        return None
    return Suggestion(
        _("Your choices are costing you points at Shut the Box, and a few habits would save them."),
        _("Learn the habits"),
        url_for("better.how_to_win", kind=SHUT_THE_BOX),
    )


@cache  # without it, the page takes three times as long, and waits in line
def _principles() -> list[Principle]:
    worth = principles.worth()
    at_random = worth.mean_score["random"]
    highest = worth.mean_score["highest"]
    perfect = worth.mean_score["perfect"]
    return [
        Principle(
            _("Shut the highest box that you can"),
            _("Big boxes fit few rolls, so get rid of them. Small boxes fit many, so keep them."),
            _(
                "This saves {saved} points a game. Choosing at random scores {at_random} on "
                "average, and this one habit scores {mean}.",
                saved=Figure(at_random - highest, 1),
                at_random=Figure(at_random, 1),
                mean=Figure(highest, 1),
            ),
        ),
        Principle(
            _("Count the rolls that will fit"),
            _(
                "When two moves look alike, see what each leaves. Keep boxes that can make 6, 7 "
                "and 8, because two dice make those most often."
            ),
            _(
                "The best choice every time saves another {saved} points a game, "
                "for an average of {mean}.",
                saved=Figure(highest - perfect, 1),
                mean=Figure(perfect, 1),
            ),
        ),
        Principle(
            _("Watch the score to beat"),
            _(
                "Now and then the best move for a low score is not the best for winning. Keep the "
                "boxes that give you the most ways to get low enough."
            ),
            _(
                "When the first of two players has left you a score to beat, this wins {chance} "
                "of the time. Just aiming low wins {chance_without}.",
                chance=percent(worth.win_heeding, 1),
                chance_without=percent(worth.win_heedless, 1),
            ),
        ),
        Principle(
            _("Do not blame yourself for the dice"),
            _("A bad score is often bad luck. A game's review tells you which it was."),
            _(
                "Even the best play shuts the box only about 1 time in {games}.",
                games=round(1 / worth.shut),
            ),
        ),
    ]
