"""A Pontoon puzzle: a position that the player to move can win, on a real grid."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from flask import url_for

from app.coach.views.coach import Breakdown, Puzzle
from app.common import names
from app.common.errors import Malformed
from app.games.pontoon.adapter import PONTOON
from app.games.pontoon.coach import addresses
from app.games.pontoon.play.explaining import advice, one, why_it_loses
from app.games.pontoon.play.scene import PontoonScene, squares_holding
from app.tables.model.kind import Pending
from app.tables.views.naming import PlayerName
from app.tables.views.scene import Showing
from parlour.messages import Message, Text, _, paragraph
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.reasons import clearest_win
from parlour.pontoon.rules import PontoonGame

_PLAYERS = (PlayerName(names.YOU, is_you=True), PlayerName(PONTOON.robot("perfect")))


def scene_of(game: PontoonGame) -> PontoonScene:
    """A puzzle's grid, on which the reader is seat 0 and plays Expert Robot."""
    return PontoonScene(Showing(game, game.rules, _PLAYERS))


def at_position(position: GridPosition) -> "PontoonPuzzle":
    """The puzzle at a position that has no grid of its own."""
    return PontoonPuzzle(addresses.laid_out(position), addresses.of_position(position))


def from_game(game: PontoonGame) -> "PontoonPuzzle":
    """A real game's position as a puzzle. The player to move must be able to win."""
    return read({name: str(value) for name, value in addresses.of_game(game).items()})


def read(fields: Mapping[str, str]) -> "PontoonPuzzle":
    """The puzzle that a URL describes."""
    return _puzzle_in(addresses.read(fields), is_real="grid" in fields)


def _puzzle_in(game: PontoonGame, is_real: bool) -> "PontoonPuzzle":
    position = GridPosition.of(game)
    if not position.winning:
        raise Malformed(_("Every square loses against best play there, so no move is the best."))
    return PontoonPuzzle(game, addresses.of_game(game)) if is_real else at_position(position)


class PontoonPuzzle(Puzzle):
    """Asks which square to take. An answer is its value, such as "4"."""

    kind = PONTOON
    is_on_board = True

    def __init__(self, game: PontoonGame, fields: Mapping[str, object]) -> None:
        self.game, self.fields = game, fields
        self.position = GridPosition.of(game)

    def press(self, picked: Pending, piece: int) -> Pending:
        """Pick a square, if it can be taken."""
        self.game.take(piece)  # which says why not
        return frozenset([piece])

    def answer_for(self, picked: Pending) -> str | None:
        """The value of the one free square that is picked."""
        if len(picked) != 1 or not picked.issubset(self.game.free):
            return None
        return str(self.game.values[min(picked)])

    def prompt(self, picked: Pending) -> Text:
        """The first press is the answer."""
        return _("Take a square.")

    def scene(self, picked: Pending, answer: str | None) -> PontoonScene:
        """The grid as it is asked about or, once there is an answer, after that move."""
        if answer is None:
            return scene_of(self.game)
        return scene_of(self.game.take(min(picked or squares_holding(self.game, int(answer)))))

    def starred(self, picked: Pending, answer: str | None) -> tuple[int, ...]:
        """The square taken, if it was right, or else those that would have been."""
        if answer is None:
            return ()
        if answer in self.right:
            return self.scene(picked, answer).game.taken[-1:]
        return squares_holding(self.game, int(self.right[0]))

    @property
    def play_on_address(self) -> str:
        """The URL at which to play the position out."""
        fields: Mapping[str, Any] = self.fields
        return url_for("play_on.page", **fields)

    @cached_property
    def choices(self) -> Mapping[str, Message]:
        """Every free value, even one that would lose at once."""
        values = self.position.values
        return {str(value): _("Take {a_value}", a_value=one(value)) for value in values}

    @cached_property
    def right(self) -> Sequence[str]:
        """Every value that wins, beginning with the easiest to explain."""
        best = clearest_win(self.position)
        return [str(best), *(str(value) for value in self.position.winning if value != best)]

    @cached_property
    def facts(self) -> Text:
        """The aim, and how well the opponent plays."""
        return _(
            "Keep the total below {bust}. The other player never makes a mistake.",
            bust=self.position.rules.limit + 1,
        )

    def reason(self, answer: str, played: str | None = None) -> Text:
        """Why a winning value wins, and why each wrong one that was tried loses."""
        best = answer if answer in self.right else self.right[0]
        wrong = [
            each for each in dict.fromkeys((answer, played)) if each and each not in self.right
        ]
        return paragraph(
            advice(self.position, int(best), briefly=bool(wrong)),
            *(why_it_loses(self.position, int(each), int(best)) for each in wrong),
        )

    @cached_property
    def figures(self) -> Breakdown:
        """The total that each value makes, and what comes of it."""
        winning = [int(value) for value in self.right]
        losing = [value for value in self.position.values if value not in winning]
        rows = []
        for value in (*winning, *losing):
            after = self.position.after(value)
            if value in winning:
                result = _("You win.")
            elif value not in self.position.safe:
                result = _("You lose at once.")
            else:
                result = _("They win with {a_value}.", a_value=one(clearest_win(after)))
            rows.append((value, after.total, result))
        columns = (_("Take"), _("Total"), _("With best play"))
        return Breakdown(_("The choices, best first"), columns, rows)
