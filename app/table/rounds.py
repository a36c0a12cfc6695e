"""One of a table's games: who played it, by what rules, and how far it has got."""

from typing import NamedTuple

from app.games.base import Game, Rules


class Entrant(NamedTuple):
    """A seat as one game remembers it."""

    seat_id: int
    name: str
    computer: str | None


class Round(NamedTuple):
    """A game at a table. The game's seats are the places in `entrants`."""

    number: int
    rules: Rules
    entrants: tuple[Entrant, ...]
    game: Game

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning places, once the game is over."""
        outcome = self.game.outcome
        return outcome.winners if outcome else ()

    def rewound(self, entries: int) -> "Round":
        """The round as it stood after that many entries of its log."""
        return self._replace(game=self.rules.replay(len(self.entrants), self.game.log[:entries]))
