"""`parlour solve`: the best move in any position."""

import json

import click

from app.cli._shared import (
    ListCommand,
    NumberOption,
    house_rules,
    json_option,
    print_table,
    progress,
)
from app.common.errors import Illegal, Malformed
from app.common.text import count, must_be_a_number, read_number, read_numbers
from parlour.messages import listing
from parlour.pontoon.rules import LIMIT
from parlour.pontoon.solver import winning_values
from parlour.shut_the_box.rules import BOX_COUNTS, SEATS, ShutTheBox

_LARGEST = 1_000_000
_SOLVED_AT_ONCE = 10  # players to come, for whom a progress bar would only flash


@click.group()
def solve() -> None:
    """Find the best move in a position, exactly."""


@solve.command(cls=ListCommand)
@click.option("--squares", required=True, metavar="LIST", help="The free squares' values.")
@click.option("--total", type=NumberOption(0, _LARGEST), default=0, help="The total so far.")
@click.option(
    "--limit", type=NumberOption(0, _LARGEST), default=LIMIT, help="Going above this loses."
)
@json_option
def pontoon(squares: str, total: int, limit: int, as_json: bool) -> None:
    """Which values win, against any defence."""
    free = read_numbers(squares, must_be_a_number("Each of --squares"), 1, _LARGEST)
    if not free:
        raise Malformed("Give the value of at least one free square, as in --squares 1,1,4.")
    if total > limit:
        raise Illegal(f"That game is over: the total, {total}, is above {limit}.")
    winning = winning_values(free, total, limit)
    if as_json:
        click.echo(json.dumps({"winning_values": winning}))
        return

    def outcome(value: int) -> str:
        return "wins" if value in winning else "goes over" if total + value > limit else "loses"

    rows = [(str(value), str(total + value), outcome(value)) for value in sorted(set(free))]
    print_table(("Take", "Total", "With best play"), rows)
    if total + sum(free) <= limit:
        click.echo("\nThe squares run out first, so whoever has none left to take loses.")


@solve.command("shut-the-box", cls=ListCommand)
@click.option("--open", "typed", metavar="LIST", help="The open boxes.  [default: all]")
@click.option(
    "--roll", type=NumberOption(1, 12), help="The roll. Without it, rank the choices of dice."
)
@click.option("--to-beat", metavar="NUMBER", help="The best score so far.")
@click.option(
    "--after", type=NumberOption(0, SEATS[-1] - 1), default=0, help="Players still to come."
)
@house_rules
@json_option
def shut_the_box(
    typed: str | None,
    roll: int | None,
    to_beat: str | None,
    after: int,
    rules: ShutTheBox,
    as_json: bool,
) -> None:
    """Rank the moves. Each figure is the best that can be reached for that aim."""
    from parlour.shut_the_box.solver import Stakes, solver_for

    stakes = Stakes(None if to_beat is None else _read_to_beat(to_beat, rules), after)
    open_boxes = rules.all_boxes if typed is None else _read_boxes(typed, rules)
    if roll == 1 and 1 not in rules.dice_allowed(open_boxes):
        raise Illegal("Two dice cannot roll 1. See --one-die for the rules that allow one die.")

    solver = solver_for(rules)
    if after > _SOLVED_AT_ONCE:
        with progress("Solving", after) as advance:
            for later in range(after):
                solver.solve_seat(later)
                advance(1)
    if roll is None:
        choices = solver.rank_dice(open_boxes, stakes)
        ranked = [(count(dice, "die", "dice"), prospects) for dice, prospects in choices]
        report = {"dice": [{"dice": dice, **prospects._asdict()} for dice, prospects in choices]}
    else:
        moves = solver.rank_moves(open_boxes, roll, stakes)
        ranked = [(str(listing(shut)), prospects) for shut, prospects in moves]
        report = {"moves": [{"boxes": shut, **prospects._asdict()} for shut, prospects in moves]}

    if as_json:
        click.echo(json.dumps(report))
    elif ranked:
        heads = ["Shut" if roll else "Roll", "Win", "Shut the box", "Expected score"]
        rows = [[what, f"{p.win:.3%}", f"{p.shut:.3%}", f"{p.score:.3f}"] for what, p in ranked]
        if stakes.alone:  # with nobody to beat, every move wins
            for row in (heads, *rows):
                del row[1]
        print_table(heads, rows)
    else:
        score = rules.score(open_boxes)
        click.echo(f"Nothing makes {roll}, so the turn ends with a score of {score}.")


def _read_to_beat(typed: str, rules: ShutTheBox) -> int:
    # A score from the biggest box is accepted with any box, though it may be sure to be beaten.
    highest = max(rules.worst_score, ShutTheBox(max(BOX_COUNTS)).worst_score)
    return read_number(typed, must_be_a_number("--to-beat"), 0, highest)


def _read_boxes(typed: str, rules: ShutTheBox) -> frozenset[int]:
    boxes = read_numbers(
        typed, must_be_a_number(f"With {rules.boxes} boxes, each of --open"), 1, rules.boxes
    )
    if not boxes or len(set(boxes)) != len(boxes):
        raise Malformed("Name each open box once, as in --open 1,3,5.")
    return frozenset(boxes)
