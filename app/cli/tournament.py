"""`parlour tournament`: a class's Shut the Box strategies, rated and ranked."""

import json
from collections.abc import Mapping
from pathlib import Path

import click

from app.cli._shared import (
    NumberOption,
    house_rules,
    json_option,
    print_table,
    printable,
    progress,
    skip_numpy_threads,
)
from app.cli.own_code.entries import Broken, Rated
from parlour.shut_the_box.rules import ShutTheBox

_LONGEST_LINE = 200


@click.command()
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="PATH...",
    type=click.Path(exists=True, readable=False, path_type=Path),
)
@house_rules
@click.option(
    "--seconds",
    type=NumberOption(1, 86_400),
    default=20,
    help="How long one entry may take in all.",
)
@json_option
def tournament(paths: tuple[Path, ...], rules: ShutTheBox, seconds: int, as_json: bool) -> None:
    """Rank Shut the Box strategies by their mean scores.

    Each PATH is a Python file or a notebook, or a folder of them, which may have a folder for each
    pupil. A file has a function named choose, or else just one strategy:

    \b
        def choose(open, roll, options):
            return options[-1]

    An entry that fails is listed with its reason, and the rest still run. The files are programs,
    with all your rights: run only those that you trust.
    """
    skip_numpy_threads()
    from app.classes.model.ordering import register_order
    from app.cli.own_code.processes import judge_all
    from app.cli.own_code.submissions import submissions_in

    handed_in = sorted(submissions_in(paths), key=lambda each: register_order(each.name))
    files = [each.path for each in handed_in if not each.problem]
    with progress("Rating", len(files)) as advance:
        judged = judge_all(files, rules, seconds, advance)
    verdicts = {each.name: judged.get(each.path, Broken(each.problem)) for each in handed_in}
    rated = {name: each for name, each in verdicts.items() if isinstance(each, Rated)}
    broken = {name: each for name, each in verdicts.items() if isinstance(each, Broken)}
    if as_json:
        _print_json(rated, broken)
    else:
        if rated:
            _print_ranking(list(rated.items()), rules)
        if broken:
            click.echo("\nNot rated:" if rated else "Not rated:")
        for name, fault in broken.items():
            click.echo(printable(f"{name}: {_shortened(fault.what)}"))
            if fault.where:
                click.echo(printable(f"  {_shortened(fault.where)}"))
    if not rated:
        raise click.ClickException("No entry could be rated.")


def _rank(rated: Rated) -> float:
    # Strategies that are equally good can differ by a rounding error.
    return float(f"{rated.mean_score:.12g}")


def _print_json(rated: Mapping[str, Rated], broken: Mapping[str, Broken]) -> None:
    entries = [
        {
            "name": name,
            "mean_score": each.mean_score,
            "shut_rate": each.shut_rate,
            "exact": each.exact,
        }
        for name, each in sorted(rated.items(), key=lambda entry: _rank(entry[1]))
    ]
    reasons = [
        {"name": name, "reason": f"{fault.what}\n{fault.where}".strip()}
        for name, fault in broken.items()
    ]
    click.echo(json.dumps({"entries": entries, "broken": reasons}))


def _print_ranking(entries: list[tuple[str, Rated]], rules: ShutTheBox) -> None:
    from parlour.shut_the_box import rating
    from parlour.shut_the_box.players import PLAYERS

    robots = {name: Rated.of(rating.rate(robot, rules), rules) for name, robot in PLAYERS.items()}
    # Robots take no place, and an entry that equals one is listed above it.
    lines = [
        (str(1 + sum(_rank(other) < _rank(each) for _, other in entries)), name, each)
        for name, each in entries
    ]
    lines += [("", f"{name.title()} (robot)", each) for name, each in robots.items()]
    rows = [
        (
            place,
            name if each.exact else f"{name} (estimated)",
            f"{each.mean_score:,.3f}" + ("" if each.exact else f" ± {each.margin:,.3f}"),
            f"{each.shut_rate:.3%}" + ("" if each.exact else f" ± {each.shut_margin:.3%}"),
            f"{each.mean_score - robots['perfect'].mean_score:+z,.3f}",
            each.habit,
        )
        for place, name, each in sorted(lines, key=lambda line: _rank(line[2]))
    ]
    heads = ("", "Entry", "Mean score", "Shuts the box", "Gap to Perfect", "Costliest habit")
    print_table(heads, rows, words=(1, 5))
    if not all(each.exact for _, each in entries):
        click.echo(
            f"\nAn entry that uses chance or memory is estimated from {rating.SAMPLE_TURNS:,} "
            "turns.\nThe ± gives its 95% interval."
        )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}..."
