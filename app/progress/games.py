"""Which finished games count for whom, and the running figures that they add up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from app.table.kind import Credit
from app.table.model import Table

KEPT = 30
"""How many of the latest games keep their detail."""


class Figures(NamedTuple):
    """One person's games of one group."""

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

    def plus(self, credit: Credit, rank: Callable[[int], int]) -> "Figures":
        """With one more game. `rank` sorts the game's scores with the best first."""
        scores = [score for score in (self.best, credit.score) if score is not None]
        details = self.details if credit.detail is None else [*self.details, credit.detail]
        return Figures(
            self.games + 1,
            self.wins + credit.won,
            self.total + (credit.score or 0),
            min(scores, key=rank, default=None),
            details[-KEPT:],
        )

    def minus(self, credit: Credit) -> "Figures":
        """Without a game whose end was taken back. Games that allow that have no scores."""
        # Nothing else can have ended at its table since, so it is nearly always the latest.
        details = self.details if credit.detail is None else self.details[:-1]
        return self._replace(games=self.games - 1, wins=self.wins - credit.won, details=details)


def credits(table: Table) -> dict[str, Credit]:
    """What a table's finished game adds to the progress of each person who played it unaided."""
    played, credit = table.round, table.kind.credit
    if played is None or credit is None or played.to_move or played.has_undo:
        return {}
    seats = [table.seat(seat_id) for seat_id in played.seat_ids]
    strategies = [seat.computer for seat in seats]
    # Where several share a screen, we cannot tell whose progress it is.
    seats_held = Counter(seat.person for seat in seats)
    earned = {}
    for player, seat in enumerate(seats):
        had_help = player in played.stood_in_for or player in played.lineup.hinted
        is_own_work = played.takes_part(player) and not had_help
        if seat.person and seats_held[seat.person] == 1 and is_own_work:
            earned[seat.person] = credit(played.board_of(player), player, strategies)
    return {person: each for person, each in earned.items() if each}
