"""The strategy lab: computers play each other, many thousands of times."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.games.shut_the_box.dice import chances
from app.games.shut_the_box.players import PLAYERS
from app.games.shut_the_box.rules import ShutTheBox
from app.games.shut_the_box.simulation import LARGEST_SEED, Contest, read_strategies
from app.web import charts, limits
from app.web.context import service
from app.web.fields import Fields, read_house_rules

blueprint = Blueprint("lab", __name__)

# Together these keep the slowest run near a second.
MOST_PLAYERS = 6
MOST_GAMES = 500_000
_USUAL_GAMES = 100_000


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    """The form and, once it is sent, the results."""
    fields = Fields(request.args)
    chosen = [name for name in request.args.getlist("players") if name]
    results = {}
    if request.args:
        rules = read_house_rules(fields)
        with fields.checking("players"):
            chosen = read_strategies(" ".join(chosen), MOST_PLAYERS)
        games = fields.number("games", "The number of games", 1, MOST_GAMES, blank=_USUAL_GAMES)
        seed = fields.number("seed", "The seed", 0, LARGEST_SEED, service().rng.randrange(10**6))
        if games and seed is not None and not fields.errors:
            limits.spend(limits.SIMULATING)
            results = _run(rules, chosen, games, seed)
    form = render_template(
        "lab.html",
        fields=fields,
        chosen=chosen if request.args else ["perfect", "highest", "random"],
        strategies=list(PLAYERS),
        most_players=MOST_PLAYERS,
        most_games=MOST_GAMES,
        usual_games=_USUAL_GAMES,
        **results,
    )
    return form, 422 if fields.errors else 200


def _run(rules: ShutTheBox, strategies: list[str], games: int, seed: int) -> dict[str, Any]:
    contest = Contest(rules, strategies)
    results = contest.simulate(games, seed)
    drawn = []
    for strategy, exact in contest.exact_scores().items():
        alike = [record.scores for record in results.records if record.strategy == strategy]
        seen = [sum(turns) for turns in zip(*alike, strict=True)]
        title = f"{strategy.capitalize()}'s scores"
        drawn.append(charts.against_exact(title, "Score", 0, seen, exact.tolist()))
    rolls = [results.opening_rolls[total] for total in chances(2)]
    title = "The dice: the first roll of each turn"
    drawn.append(charts.against_exact(title, "Roll", 2, rolls, list(chances(2).values())))
    return {
        "records": results.records,
        "charts": drawn,
        "seed": seed,
        "games": games,
        "rules": rules,
    }
