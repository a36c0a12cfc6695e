"""A Pontoon puzzle: reading it from a URL, and explaining its answer.

The explanations follow the "ladder" of totals 3, 9, 15 and 21. Whoever makes one of them can
usually make the next, whatever the other player takes, unless the value that they need runs out.
`Position.step` is the value that would make the next one.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from app.errors import Malformed
from app.games.pontoon.kind import PONTOON
from app.text import read_number, read_numbers
from app.web.table.coach import Breakdown, Puzzle
from parlour.messages import Message, Text, _, ngettext, paragraph
from parlour.pontoon.puzzles import STRIDE, Position
from parlour.pontoon.rules import LIMIT, SQUARES, VALUES, PontoonGame

_BUST = LIMIT + 1


def puzzle_address(game: PontoonGame) -> str:
    """The URL of a real game's position as a puzzle. The player to move must be able to win."""
    free = sorted(game.values[square] for square in game.free)
    return PontoonPuzzle(Position(tuple(free), game.total)).address


def read(fields: Mapping[str, str]) -> "PontoonPuzzle":
    """The puzzle that a URL describes. `free=5,6,5,0,5` means five free 1s, six 2s, and so on."""
    counts = read_numbers(
        fields.get("free", ""),
        _("A number of free squares must be a whole number from {lowest} to {highest}."),
        0,
        len(SQUARES),
    )
    if len(counts) != len(VALUES):
        raise Malformed(_("The address must say how many squares of each value are free."))
    total = read_number(
        fields.get("total", ""),
        _("The total must be a whole number from {lowest} to {highest}."),
        0,
        LIMIT,
    )
    free: list[int] = []
    for value, count in zip(VALUES, counts, strict=True):
        free += [value] * count
    position = Position(tuple(free), total)
    if not position.can_arise:
        raise Malformed(_("No game has a total of {total} with those squares free.", total=total))
    if not position.winning:
        raise Malformed(_("Every square loses against best play there, so no move is the best."))
    return _puzzle_at(position)


@lru_cache(maxsize=256)
def _puzzle_at(position: Position) -> "PontoonPuzzle":
    """Cached, because the question, the answer and the explanation are a request each."""
    return PontoonPuzzle(position)


class Pile(NamedTuple):
    """The free squares of one value, as the puzzle's picture shows them."""

    value: int
    is_empty: bool
    name: Message
    """What a screen reader says in place of the value."""
    left: Message


class PontoonPuzzle(Puzzle):
    """Asks which value to take. An answer is that value, such as "4"."""

    kind = PONTOON

    def __init__(self, position: Position) -> None:
        self.position = position
        counts = ",".join(str(position.free.count(value)) for value in VALUES)
        self.fields = {"free": counts, "total": position.total}

    @cached_property
    def piles(self) -> list[Pile]:
        """A pile for each value, even one that has run out."""
        piles = []
        for value in VALUES:
            count = self.position.free.count(value)
            name = _("{value}s:", value=value)
            left = ngettext("{count} left", "{count} left", count)
            piles.append(Pile(value, count == 0, name, left))
        return piles

    @cached_property
    def choices(self) -> Mapping[str, Message]:
        """Every free value, even one that would lose at once."""
        return {str(value): _("Take a {value}", value=value) for value in self.position.values}

    @cached_property
    def right(self) -> Sequence[str]:
        """Every value that wins."""
        return [str(value) for value in self.position.winning]

    @cached_property
    def facts(self) -> Text:
        """The aim, and how well the opponent plays."""
        return _(
            "It is your turn, and you must keep the total below {bust}. "
            "The other player never makes a mistake.",
            bust=_BUST,
        )

    def reason(self, answer: str, played: str | None = None) -> Text:
        """Why a winning value wins and, after a wrong answer, why that one loses."""
        is_right = answer in self.right
        best = int(answer if is_right else self.right[0])
        return paragraph(
            _("Take a {value}.", value=best),
            _why_it_wins(self.position, best),
            None if is_right else _why_it_loses(self.position, int(answer)),
            _why_it_loses(self.position, int(played)) if played and played != answer else None,
        )

    @cached_property
    def figures(self) -> Breakdown:
        """The total that each value makes, and what comes of it."""
        winning = self.position.winning
        losing = [value for value in self.position.values if value not in winning]
        rows = []
        for value in (*winning, *losing):
            after = self.position.after(value)
            if value in winning:
                result = _("You win.")
            elif after.total > LIMIT:
                result = _("You lose at once.")
            else:
                result = _("They win with a {value}.", value=_clearest_win(after))
            rows.append((value, after.total, result))
        columns = (_("Take"), _("Total"), _("With best play"))
        return Breakdown(_("The choices, best first"), columns, rows)


def _why_it_wins(position: Position, value: int) -> Message:
    after = position.after(value)
    next_rung = after.total + (after.step or STRIDE)
    is_step_gone = after.step != 0 and after.step not in after.free
    if not after.safe:
        sentence = _("That makes {total}, and no square left will keep the total below {bust}.")
    elif is_step_gone and after.makes_sure_of(next_rung):
        sentence = _(
            "That makes {total}. With no {step} left the other player cannot make {next_rung}, "
            "and whatever they take, you can."
        )
    elif is_step_gone:
        sentence = _(
            "That makes {total}, and the other player would need a {step} to make {next_rung}, "
            "but there is none left."
        )
    elif not after.makes_sure_of(next_rung):
        sentence = _("That makes {total}, and you have a winning reply to whatever is taken next.")
    elif next_rung == LIMIT:
        sentence = _(
            "That makes {total}, and whatever the other player takes, you can make {limit}."
        )
    else:
        sentence = _(
            "That makes {total}, and whatever the other player takes, you can make {next_rung} "
            "and stay on the way to {limit}."
        )
    return sentence.format(
        total=after.total, step=after.step, next_rung=next_rung, limit=LIMIT, bust=_BUST
    )


def _why_it_loses(position: Position, value: int) -> Message:
    after = position.after(value)
    if after.total > LIMIT:
        return _(
            "A {value} makes {total}, which does not keep the total below {bust}.",
            value=value,
            total=after.total,
            bust=_BUST,
        )
    reply = _clearest_win(after)
    after_reply = after.after(reply)
    step = after_reply.step
    if not after_reply.safe:
        sentence = _("After a {value}, they take a {reply} to make {total}, and you must go over.")
    elif step != 0 and step not in after_reply.free:
        sentence = _(
            "After a {value}, they take a {reply} to make {total}, and there is no {step} left "
            "for you to make {next_rung}."
        )
    else:
        sentence = _("After a {value}, they take a {reply} to make {total}, and go on to win.")
    total = after_reply.total
    return sentence.format(value=value, reply=reply, total=total, step=step, next_rung=total + step)


def _clearest_win(position: Position) -> int:
    """The winning value that is easiest to explain.

    That is one that steps on to the ladder, or else one that leaves the opponent no way on to it.
    """
    winning = position.winning
    if position.step in winning:
        return position.step
    for value in winning:
        after = position.after(value)
        if after.step not in after.free:
            return value
    return winning[0]
