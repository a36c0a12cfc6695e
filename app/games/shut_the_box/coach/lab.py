"""The strategy lab: a page on which the robots play each other many thousands of times."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from app.coach.views.coach import Breakdown
from app.common import effort
from app.common.text import percent, split_list
from app.games.shut_the_box.adapter import SHUT_THE_BOX
from app.games.shut_the_box.play.options import BoxRulesForm
from app.tables.views.access import service
from app.web import charts, limits
from app.web.forms import NumberField, field_error
from parlour.messages import Figure, Message, _
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.players import PLAYERS
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.simulation import LARGEST_SEED, Contest, Performance

blueprint = Blueprint("lab", __name__)

# Together these keep the slowest run near a second.
MOST_PLAYERS = 6
MOST_GAMES = 500_000

_MOST_BARS = 100
_DESCRIPTIONS = {
    "perfect": _("It works out the move with the best chance to win or, alone, the lowest score."),
    "highest": _("It always shuts the highest box that it can."),
    "random": _("It shuts any boxes that make the roll."),
}


class _Run(NamedTuple):
    """All that decides a simulation's results, and so the key to cache them by."""

    rules: ShutTheBox
    strategies: tuple[str, ...]
    games: int
    seed: int


class _Findings(NamedTuple):
    run: _Run
    verdict: Message
    breakdown: Breakdown
    charts: list[charts.Chart]


class _RunForm(BoxRulesForm):
    # The template draws a <select> for each seat. A URL may give a list instead.
    players = HiddenField()
    games = NumberField(
        _("Games, up to {most}", most=MOST_GAMES),
        _("The number of games must be a whole number from {lowest} to {highest}."),
        1,
        MOST_GAMES,
        default=100_000,
    )
    seed = NumberField(
        _("Seed, to repeat a run"),
        _("The seed must be a whole number from {lowest} to {highest}."),
        0,
        LARGEST_SEED,
        default=lambda: service().rng.randrange(10**6),
    )

    @property
    def strategies(self) -> list[str]:
        return split_list(" ".join(self.players.raw_data or ()).casefold())

    @property
    def run(self) -> _Run:
        return _Run(self.house, tuple(self.strategies), self.games.data or 1, self.seed.data or 0)

    def validate_players(self, _field: HiddenField) -> None:
        strategies = self.strategies
        if not 1 <= len(strategies) <= MOST_PLAYERS or not set(strategies).issubset(PLAYERS):
            raise field_error(
                _(
                    "Name 1 to {most} players, each one of: {names}.",
                    most=MOST_PLAYERS,
                    names=", ".join(PLAYERS),
                )
            )


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    """The form and, once it is sent, the results."""
    form = _RunForm(request.args)
    results = None
    if not any(field.raw_data for field in form):
        chosen = list(_DESCRIPTIONS)
    elif form.validate():
        chosen = form.strategies
        results = _results(form.run)
    else:
        chosen = request.args.getlist("players")  # with the empty seats where they were
    page = render_template(
        "games/shut-the-box/lab.html",
        kind=SHUT_THE_BOX,
        form=form,
        chosen=chosen,
        descriptions=_DESCRIPTIONS,
        most_players=MOST_PLAYERS,
        results=results,
    )
    return page, 422 if form.errors else 200


@lru_cache(maxsize=16)  # a class opens the same link, and a run can take seconds
def _results(run: _Run) -> _Findings:
    """Wait in line, and then simulate. A run that is in this cache does neither."""
    effort.wait_for_turn()
    limits.spend(limits.SIMULATING)  # only now, so that being told to wait costs nothing
    return effort.run(lambda: _play(run), heavy=True)


# Requests that were already waiting for the same run have missed the cache above, but hit this.
@lru_cache(maxsize=effort.PLACES)
def _play(run: _Run) -> _Findings:
    contest = Contest(run.rules, [PLAYERS[strategy] for strategy in run.strategies])
    outcome = contest.simulate(run.games, run.seed)
    score_charts = _score_charts(outcome.showings, contest.exact_scores())
    dice_chart = charts.against_exact(
        _("The dice: the first roll of each turn"),
        _("Dice total"),
        first=2,
        seen=[outcome.opening_rolls[total] for total in chances(2)],
        exact=list(chances(2).values()),
    )
    return _Findings(
        run, _verdict(outcome.showings), _breakdown(outcome.showings), [*score_charts, dice_chart]
    )


def _verdict(showings: Sequence[Performance]) -> Message:
    """Who did best. A `Performance` is one player's figures over the whole run."""
    ranked = sorted(showings, key=lambda showing: showing.wins, reverse=True)
    leader = ranked[0]
    robot = SHUT_THE_BOX.robot(leader.strategy)
    if len(ranked) == 1:
        mean = Figure(leader.mean_score or 0, 1)
        return _("{robot} played alone, and scored {mean} on average.", robot=robot, mean=mean)
    rivals = [showing for showing in ranked if showing.strategy != leader.strategy]
    if not rivals:
        return _("They all play the same way, so any difference between them is luck.")
    runner_up = rivals[0]
    if max(runner_up.win_interval) >= min(leader.win_interval):
        return _(
            "{robot} and {other_robot} were too close to call. More games would tell them apart.",
            robot=robot,
            other_robot=SHUT_THE_BOX.robot(runner_up.strategy),
        )
    share = percent(leader.win_rate)
    return _("{robot} won most often: {share} of the games.", robot=robot, share=share)


def _breakdown(showings: Sequence[Performance]) -> Breakdown:
    has_rivals = len(showings) > 1
    columns = [_("Player")]
    if has_rivals:
        columns.append(_("Wins ({confidence} interval)", confidence=percent(0.95)))
    columns += [_("Shuts the box"), _("Mean score")]

    rows = []
    for showing in showings:
        row: list[Message | Figure | str] = [SHUT_THE_BOX.robot(showing.strategy)]
        if has_rivals:
            low, high = showing.win_interval
            row.append(
                _(
                    "{share} ({low} to {high})",
                    share=percent(showing.win_rate, 1),
                    low=percent(low, 1),
                    high=percent(high, 1),
                )
            )
        if showing.shut_rate is None or showing.mean_score is None:
            # In a very short run, someone else may have shut the box first in every game.
            row += [_("no turns"), _("no turns")]
        else:
            row += [percent(showing.shut_rate, 2), Figure(showing.mean_score, 2)]
        rows.append(row)
    return Breakdown(_("How each player did"), columns, rows)


def _score_charts(
    showings: Sequence[Performance], exact_scores: Mapping[str, Mapping[int, float]]
) -> list[charts.Chart]:
    """A chart of each strategy's scores, in the players' order and all on one scale."""
    strategies = list(dict.fromkeys(showing.strategy for showing in showings))
    possible_scores = list(exact_scores[strategies[0]])
    # Reading the boxes as digits gives scores in the millions, far too many for a bar each.
    by_length = max(possible_scores) >= _MOST_BARS
    bar_of = {score: _digits_in(score) if by_length else score for score in possible_scores}
    bars = max(bar_of.values()) + 1

    seen = {strategy: [0] * bars for strategy in strategies}
    exact = {strategy: [0.0] * bars for strategy in strategies}
    for score, bar in bar_of.items():
        for showing in showings:
            seen[showing.strategy][bar] += showing.scores[score]
        for strategy in strategies:
            exact[strategy][bar] += exact_scores[strategy][score]

    top = max(charts.peak(seen[strategy], exact[strategy]) for strategy in strategies)
    return [
        charts.against_exact(
            _("Scores of {robot}", robot=SHUT_THE_BOX.robot(strategy)),
            _("Digits in the score") if by_length else _("Score"),
            first=0,
            seen=seen[strategy],
            exact=exact[strategy],
            top=top,
        )
        for strategy in strategies
    ]


def _digits_in(score: int) -> int:
    """A shut box counts as no digits, so that it has a bar to itself."""
    return len(str(score)) if score else 0
