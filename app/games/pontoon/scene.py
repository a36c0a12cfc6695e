"""Pontoon in words."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from app.text import percent
from app.web.table.scene import Hint, Scene, say
from parlour.pontoon.rules import LIMIT, SIDE, SQUARES, PontoonGame
from parlour.pontoon.solver import best_squares, room_for_error, winning_squares

BUST = LIMIT + 1
"""Pages always put the limit one way: keep the total below this."""

_PLACES = [f"Row {square // SIDE + 1}, column {square % SIDE + 1}" for square in SQUARES]


class Square(NamedTuple):
    """A square as it is drawn, and as it is read aloud."""

    number: int
    value: int | str
    label: str
    owner: int | None = None
    latest: bool = False


class IdlePontoonScene(Scene):
    """The empty grid."""

    game = None

    def squares(self) -> list[Square]:
        """Each square, with no value yet."""
        return [Square(square, "", f"{place}: empty") for square, place in enumerate(_PLACES)]

    def moves(self) -> list[tuple[int, int, int]]:
        """None yet."""
        return []

    def prompt(self, my_turn: bool) -> str:
        """The one-line instruction."""
        return f"Keep the total below {BUST}. Press New Game to begin."


class PontoonScene(Scene):
    """A game of Pontoon."""

    order = (0, 1)

    def __init__(self, game: PontoonGame, names: Sequence[str]) -> None:
        self.game, self.names, self.winners = game, names, game.winners

    def squares(self) -> list[Square]:
        """Each square, by row."""
        game = self.game
        squares = [
            Square(n, value, f"{_PLACES[n]}: {value}") for n, value in enumerate(game.values)
        ]
        for n, seat in game.owners.items():
            label = f"{squares[n].label}, taken by {self.names[seat]}"
            squares[n] = Square(n, game.values[n], label, seat, latest=n == game.taken[-1])
        return squares

    def moves(self) -> list[tuple[int, int, int]]:
        """Each move's seat and value, and the total after it."""
        values = [self.game.values[square] for square in self.game.taken]
        return list(zip(self.game.owners.values(), values, accumulate(values), strict=True))

    def prompt(self, my_turn: bool) -> str:
        """How much room is left."""
        if self.winners:
            return f"The total did not stay below {BUST}."
        if not self.game.safe:
            return f"No free square keeps the total below {BUST}."
        return "Take a square." if my_turn else "Choosing a square."

    def story(self, entries: int, aloud: bool = False) -> str:
        """Who began, and who took what."""
        first = self.names[self.game.first]
        told = [say(first, "{name} was drawn to go first.", "You were drawn to go first.")]
        for square, (seat, value, total) in zip(self.game.taken, self.moves(), strict=True):
            name, place = self.names[seat], _PLACES[square].lower()
            if aloud:
                told.append(f"{name} took the {value} at {place}. Total {total}.")
            else:
                told.append(f"{name} took a {value}. Total {total}.")
        return " ".join(told[-entries:]) if entries > 0 else ""

    def hint(self) -> Hint:
        """A winning value or, failing that, the one that sets the best trap."""
        game, best = self.game, best_squares(self.game)
        if not game.safe:
            return Hint(f"This game is lost: no free square keeps the total below {BUST}.")
        value = max(game.values[square] for square in best)
        marked = tuple(square for square in best if game.values[square] == value)
        after = game.take(marked[0])
        if not winning_squares(game):
            lost = "You will lose unless the other player slips."
            if slips := room_for_error(after):
                return Hint(
                    f"{lost} Try a {value}: {percent(slips)} of their safe replies are slips.",
                    marked,
                )
            return Hint(f"{lost} Try a {value}, which keeps the game going.", marked)
        if after.safe:
            return Hint(
                f"Take a {value}: that makes {after.total}, and you can win whatever comes next.",
                marked,
            )
        return Hint(f"Take a {value}: that makes {after.total}, and every reply loses.", marked)
