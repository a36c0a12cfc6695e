"""A game of Pontoon, ready to draw and put into words."""

from itertools import accumulate
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from app.common.text import percent
from app.games.pontoon.play.explaining import advice, one, why_lost
from app.games.pontoon.play.options import in_a_few_words
from app.tables.views.naming import PlayerName, about
from app.tables.views.scene import Hint, Scene, Showing, goes_first
from parlour.messages import Message, Text, _, paragraph
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.reasons import clearest_win
from parlour.pontoon.rules import SIDE, SQUARES, Pontoon, PontoonGame
from parlour.pontoon.solver import best_squares, room_for_error

_HOP = 140  # milliseconds, as in static/pontoon.css and static/comforts.js


class Square(Struct, frozen=True):
    """A square as it is drawn."""

    number: int
    value: int | None
    owner: int | None = None
    owner_name: PlayerName | None = None
    is_latest: bool = False

    @property
    def label(self) -> Message:
        """What a screen reader says."""
        where = _where(self.number)
        if self.value is None:
            return _("Row {row}, column {column}: empty").format(**where)
        if self.owner_name is None:
            return _("Row {row}, column {column}: {value}").format(**where, value=self.value)
        return about(
            self.owner_name,
            _("Row {row}, column {column}: {value}, taken by {name}"),
            _("Row {row}, column {column}: {value}, taken by you"),
            value=self.value,
            **where,
        )


class Taking(Struct, frozen=True):
    """One move."""

    player: int
    value: int
    total: int


class Space(Struct, frozen=True):
    """A place on the track. The one after the limit is off the end."""

    number: int
    player: int | None = None
    """Whose move took the counter here, or past here."""
    hop: int | None = None
    """If that was the latest move: 1 for its first hop, and so on."""
    counter: int | None = None
    """The total, if the counter is here."""
    ahead: tuple[int, ...] = ()
    """The values of the squares that would bring it here."""


class _Grid(Scene):
    """What every scene of Pontoon knows about its rules."""

    def __init__(self, rules: Pontoon) -> None:
        self.limit, self._highest = rules.limit, rules.highest
        self.bust = rules.limit + 1  # pages always put the limit one way: keep the total below this
        self.house_rules = in_a_few_words(rules)

    def moves(self) -> list[Taking]:
        """Each move so far."""
        return []

    def track(self) -> list[Space]:
        """The spaces from 1 to the limit, and then the one that is off the end."""
        spaces, moves = {number: Space(number) for number in range(1, self.bust + 1)}, self.moves()
        for move in moves:
            is_latest, lands_on = move is moves[-1], min(move.total, self.bust)
            for hop, number in enumerate(range(move.total - move.value + 1, lands_on + 1), 1):
                counter = move.total if is_latest and number == lands_on else None
                spaces[number] = Space(number, move.player, hop if is_latest else None, counter)
        total = moves[-1].total if moves else 0
        for value in range(1, self._highest + 1):
            space = spaces[min(total + value, self.bust)]
            spaces[space.number] = replace(space, ahead=(*space.ahead, value))
        return list(spaces.values())


class IdlePontoonScene(_Grid):
    """The empty grid."""

    game = None

    def squares(self) -> list[Square]:
        """Each square, with no value yet."""
        return [Square(square, None) for square in SQUARES]

    def prompt(self, my_turn: bool) -> Message:
        """The one-line instruction."""
        return _("Keep the total below {bust}. Press New Game to begin.", bust=self.bust)


class PontoonScene(_Grid):
    """A game of Pontoon."""

    order = (0, 1)
    praise = _("Well played!")

    def __init__(self, showing: Showing) -> None:
        self._showing, self.game = showing, cast(PontoonGame, showing.game)
        super().__init__(self.game.rules)
        if self.game.taken:
            hops = self.game.values[self.game.taken[-1]]
            self.sound, self.pause = f"hops-{hops}", 350 + _HOP * hops

    def squares(self) -> list[Square]:
        """Each square, by row."""
        game, names = self.game, self._showing.names
        squares = [Square(number, value) for number, value in enumerate(game.values)]
        for number, owner in game.owners.items():
            is_latest = number == game.taken[-1]
            squares[number] = Square(number, game.values[number], owner, names[owner], is_latest)
        return squares

    def moves(self) -> list[Taking]:
        """Each move so far."""
        values = [self.game.values[square] for square in self.game.taken]
        return list(map(Taking, self.game.owners.values(), values, accumulate(values)))

    def prompt(self, my_turn: bool) -> Message:
        """What to do, or why nothing can be done."""
        if self.game.winners:
            return about(
                self._showing.names[self.moves()[-1].player],
                _("{name} went off the end of the track."),
                _("You went off the end of the track. Have another go!"),
            )
        if not self.game.safe:
            return _("No free square keeps the total below {bust}.", bust=self.bust)
        return _("Take a square.") if my_turn else _("Choosing a square.")

    def story(self, entries: int, aloud: bool = False) -> Text:
        """Who began, and who took what."""
        if entries <= 0:
            return paragraph()
        moves = list(zip(self.game.taken, self.moves(), strict=True))
        told = [self._tell(square, move, aloud) for square, move in moves[-entries:]]
        if entries > len(moves):
            told.insert(0, goes_first(self._showing, self.game.first))
        return paragraph(*told)

    def hint(self) -> Hint:
        """A winning value or, failing that, the one that sets the best trap."""
        game, position = self.game, GridPosition.of(self.game)
        if not game.safe:
            return Hint(
                _("This game is lost: no free square keeps the total below {bust}.", bust=self.bust)
            )
        if position.winning:
            value = clearest_win(position)
            return Hint(advice(position, value, briefly=True), squares_holding(game, value))
        marked = tuple(best_squares(game))
        a_value = one(game.values[marked[0]])
        if slips := room_for_error(game.take(marked[0])):
            hope = _(
                "Try {a_value}: {share} of their safe replies are slips.",
                a_value=a_value,
                share=percent(slips),
            )
        else:
            hope = _("Try {a_value}, which keeps the game going.", a_value=a_value)
        lost = _("You will lose unless the other player slips.")
        return Hint(paragraph(lost, why_lost(position, briefly=True), hope), marked)

    def _tell(self, square: int, move: Taking, aloud: bool) -> Message:
        if aloud:
            of_them = _("{name} took the {value} at row {row}, column {column}. Total {total}.")
            to_you = _("You took the {value} at row {row}, column {column}. Total {total}.")
        else:
            of_them = _("{name} took {a_value}. Total {total}.")
            to_you = _("You took {a_value}. Total {total}.")
        name = self._showing.names[move.player]
        blanks = {"value": move.value, "a_value": one(move.value), "total": move.total}
        return about(name, of_them, to_you, **blanks, **_where(square))


def squares_holding(game: PontoonGame, value: int) -> tuple[int, ...]:
    """The free squares of one value."""
    return tuple(square for square in game.free if game.values[square] == value)


def _where(square: int) -> dict[str, int]:
    return {"row": square // SIDE + 1, "column": square % SIDE + 1}
