"""The strategy lab: computers play each other, many thousands of times."""

from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from app import effort
from app.games.shut_the_box.analysis.simulation import LARGEST_SEED, Contest, read_strategies
from app.games.shut_the_box.dice import chances
from app.games.shut_the_box.players import PLAYERS, BoxPlayer
from app.games.shut_the_box.rules import ShutTheBox
from app.web import charts
from app.web.games.shut_the_box.options import HouseRules
from app.web.plumbing import limits
from app.web.plumbing.context import service
from app.web.plumbing.forms import Number, checked

blueprint = Blueprint("lab", __name__)

# Together these keep the slowest run near a second.
MOST_PLAYERS = 6
MOST_GAMES = 500_000

_MOST_BARS = 100


class _Run(NamedTuple):
    rules: ShutTheBox
    players: tuple[BoxPlayer, ...]
    games: int
    seed: int


class _RunForm(HouseRules):
    players = HiddenField()
    games = Number(
        f"Games, up to {MOST_GAMES:,}", "The number of games", 1, MOST_GAMES, default=100_000
    )
    seed = Number(
        "Seed, to repeat a run",
        "The seed",
        0,
        LARGEST_SEED,
        default=lambda: service().rng.randrange(10**6),
    )

    def validate_players(self, field: HiddenField) -> None:
        self.seated = checked(read_strategies, " ".join(field.raw_data or ()), MOST_PLAYERS)


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    """The form and, once it is sent, the results."""
    form, results = _RunForm(request.args), {}
    chosen = request.args.getlist("players") if request.args else ["perfect", "highest", "random"]
    if request.args and form.validate():
        chosen = [player.name for player in form.seated]
        run = _Run(form.house, tuple(form.seated), form.games.data or 1, form.seed.data or 0)
        results = _results(run)
    seats = {"chosen": chosen, "strategies": list(PLAYERS), "most_players": MOST_PLAYERS}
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
    drawn = []
    for strategy, exact in contest.exact_scores().items():
        alike = [record.scores for record in results.records if record.strategy == strategy]
        seen = {score: sum(turns[score] for turns in alike) for score in exact}
        drawn.append(_score_chart(f"{strategy.capitalize()}'s scores", seen, exact))
    rolls = [results.opening_rolls[total] for total in chances(2)]
    title = "The dice: the first roll of each turn"
    drawn.append(charts.against_exact(title, "Roll", 2, rolls, list(chances(2).values())))
    return {"records": results.records, "charts": drawn, "seed": seed, "games": games}


def _score_chart(title: str, seen: dict[int, int], exact: dict[int, float]) -> charts.Chart:
    if max(exact) < _MOST_BARS:
        scores = range(max(exact) + 1)
        times, shares = [seen.get(n, 0) for n in scores], [exact.get(n, 0) for n in scores]
        return charts.against_exact(title, "Score", 0, times, shares)
    # With too many scores for a bar each, those of one length share a bar.
    bands = [list(band) for _, band in groupby(exact, lambda score: score and len(str(score)))]
    times = [sum(seen[score] for score in band) for band in bands]
    shares = [sum(exact[score] for score in band) for band in bands]
    return charts.against_exact(title, "Digits in the score", 0, times, shares)
