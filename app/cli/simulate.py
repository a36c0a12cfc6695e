"""`parlour simulate`: strategies play Shut the Box against each other."""

import json
from random import SystemRandom

import click

from app.cli._shared import (
    ListCommand,
    Number,
    boxes_option,
    hasten_numpy,
    json_option,
    one_die_option,
    print_table,
    progress,
    scoring_option,
)
from parlour.shut_the_box.rules import ShutTheBox


@click.command(cls=ListCommand)
@click.option(
    "--players",
    metavar="LIST",
    default="perfect,highest,random",
    help="Any mix of highest, random, perfect and your own FILE.py:NAME.",
)
@click.option("--games", type=Number(1, 10**12), default=1_000_000, help="How many games.")
@click.option("--seed", type=Number(0, 2**64 - 1), help="Repeats a run.")
@boxes_option
@one_die_option
@scoring_option
@json_option
def simulate(
    players: str,
    games: int,
    seed: int | None,
    boxes: int,
    one_die: str,
    scoring: str,
    as_json: bool,
) -> None:
    """Play Shut the Box strategies against each other, with the seating shuffled each game."""
    hasten_numpy()
    from app.cli.strategies import read_players
    from parlour.shut_the_box.simulation import Contest

    rules = ShutTheBox(boxes, one_die, scoring)
    contest = Contest(rules, read_players(players, rules))
    seed = SystemRandom().randrange(10**9) if seed is None else seed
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
    click.echo(f"\nA shared win counts for each who shares it. Repeat this run with --seed {seed}.")
