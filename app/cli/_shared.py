"""Options and output that several commands have in common."""

import functools
import os
import sys
import unicodedata
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from app.common.errors import Malformed
from app.common.text import must_be_a_number, read_number
from parlour.shut_the_box.rules import BOX_COUNTS, ONE_DIE_RULES, SCORINGS, ShutTheBox


class NumberOption(click.ParamType[int]):
    """A whole number as people type it, such as 20,000."""

    name = "number"

    def __init__(self, lowest: int, highest: int) -> None:
        self._range = lowest, highest

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        """Read the number, or say which numbers are allowed."""
        try:
            return read_number(str(value), must_be_a_number("It"), *self._range)
        except Malformed as problem:
            self.fail(str(problem), param, ctx)


class ListCommand(click.Command):
    """A command whose options take lists, which may be typed with spaces and no quotes.

    It can have no positional arguments, as they would be taken for part of a list.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read `--open 1 3 5` as `--open "1 3 5"`."""
        joined: list[str] = []
        for arg in args:
            if joined and not arg.startswith("-") and not joined[-1].startswith("-"):
                joined[-1] += f" {arg}"
            else:
                joined.append(arg)
        return super().parse_args(ctx, joined)


def house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each of Shut the Box's house rules, and pass them as `rules`."""

    @click.option(
        "--boxes", type=click.Choice(BOX_COUNTS), default=9, help="House rule: how many boxes."
    )
    @click.option(
        "--one-die",
        type=click.Choice(ONE_DIE_RULES, case_sensitive=False),
        default="never",
        help="House rule: when one die is rolled.",
    )
    @click.option(
        "--scoring",
        type=click.Choice(list(SCORINGS), case_sensitive=False),
        default="sum",
        help="House rule: how the boxes left open are scored.",
    )
    @functools.wraps(command)
    def with_rules(boxes: int, one_die: str, scoring: str, **others: object) -> None:
        command(rules=ShutTheBox(boxes, one_die, scoring), **others)

    return with_rules


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def skip_numpy_threads() -> None:
    """Call before importing NumPy. Its threads for matrices are slow to start, and not needed."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[int], None]]:
    """A progress bar on standard error. A log gets none, and nor does a job with no steps."""
    is_hidden = not (length and sys.stderr.isatty())
    with click.progressbar(length=length, label=label, file=sys.stderr, hidden=is_hidden) as bar:
        yield bar.update


def print_table(
    heads: Sequence[str], rows: Sequence[Sequence[str]], words: Container[int] = (0,)
) -> None:
    """Print columns. Those numbered in `words` are aligned left, and the figures right."""
    lines = [[printable(cell) for cell in line] for line in (heads, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for column, cell in enumerate(line):
            padding = " " * (widths[column] - _width(cell))
            cells.append(cell + padding if column in words else padding + cell)
        click.echo("   ".join(cells).rstrip())


def printable(text: str) -> str:
    """Someone's text on one line, with no control characters, in letters that can be output."""
    text = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def _width(text: str) -> int:
    """In a terminal, an accent takes no room, and a Chinese character takes two places."""
    letters = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
