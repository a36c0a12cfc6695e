"""`parlour rate`: how good a Shut the Box strategy is."""

import json
import random

import click

from app.cli._shared import (
    house_rules,
    json_option,
    print_table,
    progress,
    skip_numpy_threads,
)
from parlour.shut_the_box.rules import ShutTheBox


@click.command()
@click.argument("strategy", nargs=-1, required=True, metavar="STRATEGY")
@house_rules
@json_option
def rate(strategy: tuple[str, ...], rules: ShutTheBox, as_json: bool) -> None:
    """Rate a Shut the Box strategy, and show where it loses most.

    STRATEGY is highest, random, perfect or your own FILE.py or FILE.py:NAME. Write this in mine.py,
    and return any one of the options:

    \b
        def choose(open, roll, options):
            return options[-1]

    NAME may also be a class. The figures are exact, unless the strategy uses chance or memory.
    Then they are estimated, and marked so.
    """
    skip_numpy_threads()
    from app.cli.own_code.strategies import read_players
    from parlour.shut_the_box import answers, rating
    from parlour.shut_the_box.live import LivePlayer
    from parlour.shut_the_box.players import PLAYERS

    random.seed(0)  # so that an estimate is the same each time
    (player,) = read_players(" ".join(strategy), rules, most=1)
    turns = rating.SAMPLE_TURNS if isinstance(player, LivePlayer) else 0
    with progress("Playing", turns) as advance:
        rated = rating.rate_prepared(player, rules, advance)
    if as_json:
        fields = ("open", "roll", "chose", "best", "cost")
        costliest = [{name: getattr(slip, name) for name in fields} for slip in rated.costliest]
        report = {
            "mean_score": rated.mean_score,
            "shut_rate": rated.shut_rate,
            "costliest": costliest,
            "exact": rated.exact,
            "margin": rated.margin,
        }
        click.echo(json.dumps(report))
        return

    label = player.name if rated.exact else f"{player.name} (estimated)"
    figures = {label: (rated.mean_score, rated.shut_rate)}
    for name in ("highest", "random"):
        built_in = rating.rate(PLAYERS[name], rules)
        figures[name] = built_in.mean_score, built_in.shut_rate
    figures["best possible"] = answers.expected_score(rules=rules), answers.shut_chance(rules=rules)
    rows = [(name, f"{mean:.3f}", f"{shut:.3%}") for name, (mean, shut) in figures.items()]
    print_table(("Strategy", "Mean score", "Shuts the box"), rows)
    if not rated.exact:
        click.echo(
            f"\nIts choices cannot be foreseen, so it played {rating.SAMPLE_TURNS:,} turns. "
            f"Its mean score is right to within {rated.margin:.3f}, at 95% confidence."
        )
    if not rated.costliest:
        shuts = "always shuts" if rated.exact else "always shut"
        click.echo(f"\nIt {shuts} the boxes that are best for the score.")
        return

    click.echo("\nWhere it loses most. The cost is what each adds to its mean score.\n")
    mistakes = [
        (
            " ".join(map(str, slip.open)),
            str(slip.roll),
            "+".join(map(str, slip.chose)),
            "+".join(map(str, slip.best)),
            f"{slip.chance:.3%}",
            f"{slip.cost:.4f}",
        )
        for slip in rated.costliest
    ]
    print_table(("Open", "Roll", "Chose", "Better", "Of turns", "Cost"), mistakes)
