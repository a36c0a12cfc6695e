"""The `parlour` command.

Commands import Flask and NumPy only when they run, so that none waits for what it does not use.
"""

from typing import Any

import click

import parlour
from app.cli import dice, rate, serve, simulate, solve, tournament, upkeep
from app.common.errors import CannotStart, Refusal


class _Commands(click.Group):
    """Shows Parlour's own errors as click shows its errors: one line, and no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.UsageError(str(refusal)) from None
        except CannotStart as problem:
            raise click.ClickException(str(problem)) from None


@click.group(
    cls=_Commands,
    commands=[
        serve.serve,
        dice.dice,
        solve.solve,
        simulate.simulate,
        rate.rate,
        tournament.tournament,
        upkeep.copy,
        upkeep.prune,
        upkeep.rekey,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(parlour.__version__, prog_name="parlour")
def main() -> None:
    """Pontoon and Shut the Box: play them, solve them, simulate them."""
