"""`parlour dice`: is the die fair?"""

import json
from random import SystemRandom

import click

from app.cli._shared import NumberOption, json_option, print_table, progress
from parlour.shut_the_box.dice import DIE, FACES, fairness

_BATCH = 100_000
_ENOUGH_ROLLS = 30  # the test needs each face to be expected five times
_SUSPICIOUS = 0.001  # a fair die is wrongly called unfair this often


@click.command()
@click.option(
    "--rolls", type=NumberOption(1, 10**11), default=10_000_000, help="How many times to roll."
)
@json_option
def dice(rolls: int, as_json: bool) -> None:
    """Roll the games' own die many times, and test whether it is fair."""
    rng, counts = SystemRandom(), dict.fromkeys(FACES, 0)
    with progress("Rolling", rolls) as advance:
        for done in range(0, rolls, _BATCH):
            rolled = DIE.roll_many(min(_BATCH, rolls - done), rng)
            for face in FACES:
                counts[face] += rolled.count(face)
            advance(len(rolled))

    statistic, chance = fairness(list(counts.values()))
    fair = chance >= _SUSPICIOUS if rolls >= _ENOUGH_ROLLS else None
    if as_json:
        report = {"rolls": rolls, "counts": counts, "chi_squared": statistic, "p": chance}
        click.echo(json.dumps(report | {"fair": fair}))
        return
    rows = [(str(face), f"{n:,}", f"{n / rolls:.4%}") for face, n in counts.items()]
    print_table(("Face", "Rolls", "Share"), rows)
    if fair is None:
        click.echo(f"\nIt takes at least {_ENOUGH_ROLLS} rolls to judge whether a die is fair.")
    else:
        click.echo(
            f"\nThis {'fits' if fair else 'does not fit'} a fair die, which is at least this "
            f"uneven in {chance:.1%} of runs (chi-squared {statistic:.2f})."
        )
