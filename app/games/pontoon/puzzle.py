"""A Pontoon position as a puzzle, in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from app.errors import Malformed
from app.games.pontoon.kind import PONTOON
from app.games.pontoon.scene import BUST
from app.text import read_number, read_numbers
from app.web.table.coach import Breakdown, Puzzle
from parlour.messages import _
from parlour.pontoon.puzzles import STRIDE, Position
from parlour.pontoon.rules import LIMIT, SQUARES, VALUES, PontoonGame


def puzzle_address(game: PontoonGame) -> str:
    """Where to try a position from a real game again. Its player must have a winning move."""
    free = sorted(game.values[square] for square in game.free)
    return PontoonPuzzle(Position(tuple(free), game.total)).address


def read(fields: Mapping[str, str]) -> "PontoonPuzzle":
    """The puzzle at an address, where `free` counts the squares of each value."""
    counts = read_numbers(
        fields.get("free", ""),
        _("A number of free squares must be a whole number from {lowest} to {highest}."),
        0,
        len(SQUARES),
    )
    if len(counts) != len(VALUES):
        raise Malformed("The address must say how many squares of each value are free.")
    total = read_number(
        fields.get("total", ""),
        _("The total must be a whole number from {lowest} to {highest}."),
        0,
        LIMIT,
    )
    free = Counter(dict(zip(VALUES, counts, strict=True)))
    position = Position(tuple(free.elements()), total)
    if not position.can_arise:
        raise Malformed(f"No game has a total of {total} with those squares free.")
    if not position.winning:
        raise Malformed("Every square loses against best play there, so no move is the best.")
    return PontoonPuzzle(position)


class PontoonPuzzle(Puzzle):
    """Which value wins?"""

    kind = PONTOON

    def __init__(self, position: Position) -> None:
        self.position = position
        self.stock = {value: position.free.count(value) for value in VALUES}
        self.fields = {"free": ",".join(map(str, self.stock.values())), "total": position.total}

    @cached_property
    def choices(self) -> Mapping[str, str]:
        """Every free value, even one that goes over."""
        return {str(value): f"Take a {value}" for value in self.position.values}

    @cached_property
    def right(self) -> Sequence[str]:
        """Every value that wins."""
        return [str(value) for value in self.position.winning]

    @property
    def facts(self) -> list[str]:
        """The aim, and the opponent."""
        return [
            f"It is your turn, and you must keep the total below {BUST}.",
            "The other player never makes a mistake.",
        ]

    def reason(self, answer: str) -> list[str]:
        """Why a winning value wins, and why the answer does not, if it was another."""
        best = int(answer if answer in self.right else self.right[0])
        said = [f"Take a {best}.", _why_it_wins(self.position.after(best))]
        if answer in self.right:
            return said
        return [*said, _why_it_loses(int(answer), self.position.after(int(answer)))]

    def figures(self) -> Breakdown:
        """The total that each value makes, and what comes of it."""
        rows = []
        for value in sorted(self.position.values, key=lambda v: str(v) not in self.right):
            left = self.position.after(value)
            if left.total > LIMIT:
                result = "You lose at once."
            elif left.winning:
                result = f"They win with a {_best_reply(left)}."
            else:
                result = "You win."
            rows.append((value, left.total, result))
        return Breakdown("The choices, best first", ("Take", "Total", "With best play"), rows)


def _why_it_wins(left: Position) -> str:
    total, rung = left.total, left.total + (left.step or STRIDE)
    if not left.safe:
        return f"That makes {total}, and no square left will keep the total below {BUST}."
    if left.step and left.step not in left.free:
        if left.makes_sure_of(rung):
            return (
                f"That makes {total}. With no {left.step} left the other player cannot make "
                f"{rung}, and whatever they take, you can."
            )
        return (
            f"That makes {total}, and the other player would need a {left.step} to make {rung}, "
            "but there is none left."
        )
    if not left.makes_sure_of(rung):
        return f"That makes {total}, and you have a winning reply to whatever is taken next."
    if rung == LIMIT:
        return f"That makes {total}, and whatever the other player takes, you can make {rung}."
    return (
        f"That makes {total}, and whatever the other player takes, you can make {rung} and stay "
        f"on the way to {LIMIT}."
    )


def _why_it_loses(value: int, left: Position) -> str:
    if left.total > LIMIT:
        return f"A {value} makes {left.total}, which does not keep the total below {BUST}."
    reply = _best_reply(left)
    then = left.after(reply)
    if not then.safe:
        return f"After a {value}, they take a {reply} to make {then.total}, and you must go over."
    if then.step and then.step not in then.free:
        return (
            f"After a {value}, they take a {reply} to make {then.total}, and there is no "
            f"{then.step} left for you to make {then.total + then.step}."
        )
    return f"After a {value}, they take a {reply} to make {then.total}, and go on to win."


def _best_reply(position: Position) -> int:
    """The winning value that is easiest to understand."""
    if position.step in position.winning:
        return position.step
    left = {value: position.after(value) for value in position.winning}
    return min(left, key=lambda value: left[value].step in left[value].free)
