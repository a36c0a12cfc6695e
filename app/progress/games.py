"""Which finished games count for whom, and the running figures that they add up to."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from app.table.kind import Credit
from app.table.model import Table
from app.table.rounds import Round

KEPT = 30
"""How many of the latest games keep their detail."""


class Figures(NamedTuple):
    """One browser's games of one group."""

    games: int = 0
    wins: int = 0
    total: int = 0
    best: int | None = None
    details: Sequence[Any] = ()
    """Oldest first."""

    @property
    def mean(self) -> float:
        """The average score."""
        return self.total / self.games

    def plus(self, credit: Credit) -> "Figures":
        """With one more game."""
        scores = [score for score in (self.best, credit.score) if score is not None]
        details = self.details if credit.detail is None else [*self.details, credit.detail]
        return Figures(
            self.games + 1,
            self.wins + credit.won,
            self.total + (credit.score or 0),
            min(scores, default=None),
            details[-KEPT:],
        )

    def minus(self, credit: Credit) -> "Figures":
        """Without a game whose end was taken back. Games that allow that have no scores."""
        return self._replace(games=self.games - 1, wins=self.wins - credit.won)


def credits(table: Table) -> dict[str, Credit]:
    """What a table's finished game is worth to each browser that surely played it unaided."""
    played, credit = table.round, table.kind.credit
    if played is None or credit is None or played.game.to_move or played.taken_back:
        return {}
    people = {
        place: entrant.browser
        for place, entrant in enumerate(played.entrants)
        if entrant.browser and not entrant.computer
    }
    seats_held, stood_in = Counter(people.values()), _stood_in_for(played)
    # A freed seat waits on the host's screen, but is someone else's.
    freed = {seat.id for seat in table.seats if seat.freed}
    computers = [entrant.computer for entrant in played.entrants]
    return {
        browser: earned
        for place, browser in people.items()
        if seats_held[browser] == 1
        and place not in stood_in
        and played.entrants[place].seat_id not in freed
        and (earned := credit(played.game.board(place), place, computers))
    }


def _stood_in_for(played: Round) -> set[int]:
    places: set[int] = set()
    if entries := played.by_stand_in:
        game = played.game_at(min(entries)).game
        for entry in range(min(entries), max(entries) + 1):
            was, game = game, game.after(played.game.log[entry])
            if entry in entries:
                places.update(p for p in was.to_move if was.board(p) is not game.board(p))
    return places
