"""`parlour simulate`: strategies play Shut the Box against each other."""

import json
import random

import click

from app.cli._shared import (
    ListCommand,
    NumberOption,
    house_rules,
    json_option,
    print_table,
    progress,
    skip_numpy_threads,
)
from app.common.text import count
from parlour.shut_the_box.rules import ShutTheBox

_GAMES = 1_000_000
_GAMES_MOVE_BY_MOVE = 50_000


@click.command(cls=ListCommand)
@click.option(
    "--players",
    metavar="LIST",
    default="perfect,highest,random",
    help="Any mix of highest, random, perfect and your own FILE.py:NAME.",
)
@click.option(
    "--games",
    type=NumberOption(1, 10**12),
    help=f"How many games.  [default: {_GAMES:,}, or {_GAMES_MOVE_BY_MOVE:,} if a strategy "
    "has to be played move by move]",
)
@click.option("--seed", type=NumberOption(0, 2**64 - 1), help="Repeats a run.")
@house_rules
@json_option
def simulate(
    players: str,
    games: int | None,
    seed: int | None,
    rules: ShutTheBox,
    as_json: bool,
) -> None:
    """Play Shut the Box strategies against each other, with the seating shuffled each game."""
    skip_numpy_threads()
    import numpy as np

    from app.cli.own_code.strategies import read_players
    from parlour.shut_the_box.live import LivePlayer
    from parlour.shut_the_box.simulation import Contest

    if seed is None:
        seed = random.SystemRandom().randrange(10**9)
    # Someone's own strategy may draw from either of these, and the seed must repeat that too.
    random.seed(seed)
    np.random.seed(seed % 2**32)
    seated = read_players(players, rules)
    is_slow = any(isinstance(player, LivePlayer) for player in seated)
    games = games or (_GAMES_MOVE_BY_MOVE if is_slow else _GAMES)
    contest = Contest(rules, seated)
    with progress("Playing", games) as advance:
        showings = contest.simulate(games, seed, advance).showings

    if as_json:
        figures = ("strategy", "win_rate", "win_interval", "shut_rate", "mean_score", "turns")
        report = [{name: getattr(showing, name) for name in figures} for showing in showings]
        click.echo(json.dumps({"players": report, "games": games, "seed": seed}))
        return
    rows = [
        (
            showing.strategy,
            f"{showing.win_rate:.3%}",
            "{:.3%} to {:.3%}".format(*showing.win_interval),
            f"{showing.shut_rate:.3%}" if showing.turns else "no turns",
            f"{showing.mean_score:.3f}" if showing.turns else "no turns",
        )
        for showing in showings
    ]
    print_table(("Player", "Wins", "95% interval", "Shuts the box", "Mean score"), rows)
    if is_slow:
        click.echo(f"\nEstimated from {count(games, 'game')}, played move by move.")
    click.echo(f"\nA shared win counts for each who shares it. Repeat this run with --seed {seed}.")
