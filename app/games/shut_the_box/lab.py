"""The strategy lab: computers play each other, many thousands of times."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from app import effort
from app.errors import Malformed
from app.games.shut_the_box.kind import SHUT_THE_BOX
from app.games.shut_the_box.options import HouseRules
from app.text import percent, split_list
from app.web import charts
from app.web.plumbing import limits
from app.web.plumbing.context import service
from app.web.plumbing.forms import Number, checked
from app.web.table.coach import Breakdown
from parlour.messages import _
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.players import PLAYERS, BoxPlayer
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.simulation import (
    LARGEST_SEED,
    Contest,
    Showing,
)

blueprint = Blueprint("lab", __name__)

# Together these keep the slowest run near a second.
MOST_PLAYERS = 6
MOST_GAMES = 500_000

_MOST_BARS = 100
_HABITS = {
    "perfect": "It works out the move with the best chance to win or, alone, the lowest score.",
    "highest": "It always shuts the highest box that it can.",
    "random": "It shuts any boxes that make the roll.",
}
_NAMES = {name: f"{SHUT_THE_BOX.robot(name)} ({name.capitalize()})" for name in PLAYERS}


class _Run(NamedTuple):
    rules: ShutTheBox
    players: tuple[BoxPlayer, ...]
    games: int
    seed: int


class _RunForm(HouseRules):
    players = HiddenField()
    games = Number(
        f"Games, up to {MOST_GAMES:,}",
        _("The number of games must be a whole number from {lowest} to {highest}."),
        1,
        MOST_GAMES,
        default=100_000,
    )
    seed = Number(
        "Seed, to repeat a run",
        _("The seed must be a whole number from {lowest} to {highest}."),
        0,
        LARGEST_SEED,
        default=lambda: service().rng.randrange(10**6),
    )

    def validate_players(self, field: HiddenField) -> None:
        self.seated = checked(read_strategies, " ".join(field.raw_data or ()), MOST_PLAYERS)


def read_strategies(typed: str, most: int) -> list[BoxPlayer]:
    """The players that a list names."""
    names = split_list(typed.casefold())
    if not 1 <= len(names) <= most or not set(names).issubset(PLAYERS):
        raise Malformed(f"Name 1 to {most} players, each one of: {', '.join(PLAYERS)}.")
    return [PLAYERS[name] for name in names]


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    """The form and, once it is sent, the results."""
    form, results = _RunForm(request.args), {}
    chosen = request.args.getlist("players") if request.args else ["perfect", "highest", "random"]
    if request.args and form.validate():
        chosen = [player.name for player in form.seated]
        run = _Run(form.house, tuple(form.seated), form.games.data or 1, form.seed.data or 0)
        results = _results(run)
    seats = {"chosen": chosen, "names": _NAMES, "habits": _HABITS, "most_players": MOST_PLAYERS}
    page = render_template("shut-the-box/lab.html", form=form, **seats, **results)
    return page, 422 if form.errors else 200


@lru_cache(maxsize=16)
def _results(run: _Run) -> dict[str, Any]:
    effort.wait_for_turn()
    limits.spend(limits.SIMULATING)  # only now, so that being told to wait costs nothing
    return effort.run(lambda: _play(run), heavy=True)


@lru_cache(maxsize=effort.PLACES)  # for those who asked for the same run, and waited behind it
def _play(run: _Run) -> dict[str, Any]:
    rules, players, games, seed = run
    contest = Contest(rules, players)
    results = contest.simulate(games, seed)
    drawn = _score_charts(results.showings, contest.exact_scores())
    rolls = [results.opening_rolls[total] for total in chances(2)]
    title = "The dice: the first roll of each turn"
    drawn.append(charts.against_exact(title, "Roll", 2, rolls, list(chances(2).values())))
    said, breakdown = _in_words(results.showings), _figures(results.showings)
    return {"said": said, "breakdown": breakdown, "charts": drawn, "seed": seed, "games": games}


def _in_words(showings: Sequence[Showing]) -> str:
    first, *others = sorted(showings, key=lambda showing: -showing.wins)
    name = _NAMES[first.strategy]
    if not others:
        return f"{name} played alone, and scored {first.mean_score:,.1f} on average."
    rivals = [showing for showing in others if showing.strategy != first.strategy]
    if not rivals:
        return "They all play the same way, so any difference between them is luck."
    if rivals[0].win_interval[1] >= first.win_interval[0]:
        return (
            f"{name} and {_NAMES[rivals[0].strategy]} were too close to call. "
            "More games would tell them apart."
        )
    return f"{name} won most often: {percent(first.win_rate)} of the games."


def _figures(showings: Sequence[Showing]) -> Breakdown:
    columns = ["Player", "Wins (95% interval)", "Shuts the box", "Mean score"]
    rows = []
    for showing in showings:
        low, high = (percent(end, 1) for end in showing.win_interval)
        shut, mean = showing.shut_rate, showing.mean_score
        rows.append(
            [
                _NAMES[showing.strategy],
                f"{percent(showing.win_rate, 1)} ({low} to {high})",
                "no turns" if shut is None else str(percent(shut, 2)),
                "no turns" if mean is None else f"{mean:,.2f}",
            ]
        )
    if len(showings) == 1:  # who has nobody to beat
        for row in (columns, *rows):
            del row[1]
    return Breakdown("How each player did", columns, rows)


def _score_charts(
    showings: Sequence[Showing], exact: dict[str, dict[int, float]]
) -> list[charts.Chart]:
    """One for each strategy, in the players' order and all on one scale."""
    what, bands = _bands(list(exact[showings[0].strategy]))
    bars = {}
    for strategy in dict.fromkeys(showing.strategy for showing in showings):
        alike = [showing.scores for showing in showings if showing.strategy == strategy]
        times = [sum(turns[score] for turns in alike for score in band) for band in bands]
        bars[strategy] = times, [sum(exact[strategy][score] for score in band) for band in bands]
    top = max(charts.peak(*each) for each in bars.values())
    return [
        charts.against_exact(f"Scores of {_NAMES[strategy]}", what, 0, *each, top)
        for strategy, each in bars.items()
    ]


def _bands(scores: list[int]) -> tuple[str, list[list[int]]]:
    """What the bars count, and the scores in each."""
    if max(scores) < _MOST_BARS:
        return "Score", [[n] if n in scores else [] for n in range(max(scores) + 1)]
    # With too many scores for a bar each, those of one length share a bar.
    by_length = groupby(scores, lambda score: score and len(str(score)))
    return "Digits in the score", [list(band) for _unused, band in by_length]
