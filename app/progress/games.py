"""Which finished games count for whom, and the running figures that they add up to."""

import json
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
    ended: Sequence[int] = ()
    """When the last of the `details` ended, in Unix milliseconds. Format 2 did not say."""

    @property
    def dated_details(self) -> list[tuple[int, Any]]:
        """Each detail, with when its game ended, or 0 if that is not known."""
        unknown = [0] * (len(self.details) - len(self.ended))
        return list(zip([*unknown, *self.ended], self.details, strict=False))

    @property
    def mean(self) -> float:
        """The average score."""
        return self.total / self.games

    def plus(self, credit: Credit, rank: Callable[[int], int], now: float) -> "Figures":
        """With one more game. `rank` sorts the game's scores with the best first."""
        scores = [score for score in (self.best, credit.score) if score is not None]
        details = self.details if credit.detail is None else [*self.details, credit.detail]
        ended = self.ended if credit.detail is None else [*self.ended, int(now * 1000)]
        return Figures(
            self.games + 1,
            self.wins + credit.won,
            self.total + (credit.score or 0),
            min(scores, key=rank, default=None),
            details[-KEPT:],
            ended[-KEPT:],
        )

    def minus(self, credit: Credit) -> "Figures":
        """Without a game whose end was taken back. Games that allow that have no scores."""
        after = self._replace(games=self.games - 1, wins=self.wins - credit.won)
        detail = json.loads(json.dumps(credit.detail))  # as it is once it has been stored
        dated = self.dated_details
        for index in reversed(range(len(dated))):
            if dated[index][1] == detail:
                del dated[index]
                break
        return after._replace(details=[d for _, d in dated], ended=[time for time, _ in dated])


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
