"""Which finished games count for whom, and the running figures that they add up to."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from operator import itemgetter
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
    unjudged: Sequence[tuple[int, Any]] = ()
    """When each game ended whose costly moves are not yet among the mistakes, and its detail."""

    @classmethod
    def from_json(cls, **stored: Any) -> "Figures":
        """Read what was stored. Before format 4, any game with a detail may be unjudged."""
        figures = cls(**stored)
        unjudged = stored.get("unjudged", figures.dated_details)
        return figures._replace(unjudged=[(ended, detail) for ended, detail in unjudged])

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
        game = Figures(1, int(credit.won), credit.score or 0, credit.score)
        if credit.detail is not None:
            ended = int(now * 1000)
            game = game._replace(
                details=[credit.detail], ended=[ended], unjudged=[(ended, credit.detail)]
            )
        return self.merged(game, rank)

    def merged(self, other: "Figures", rank: Callable[[int], int]) -> "Figures":
        """With all the games of `other` too."""
        scores = [score for score in (self.best, other.best) if score is not None]
        dated = sorted([*self.dated_details, *other.dated_details], key=itemgetter(0))[-KEPT:]
        return Figures(
            self.games + other.games,
            self.wins + other.wins,
            self.total + other.total,
            min(scores, key=rank, default=None),
            [detail for _, detail in dated],
            [ended for ended, _ in dated],
            sorted([*self.unjudged, *other.unjudged], key=itemgetter(0)),
        )

    def minus(self, credit: Credit) -> "Figures":
        """Without a game whose end was taken back. Games that allow that have no scores."""
        detail = json.loads(json.dumps(credit.detail))  # as it is once it has been stored
        dated = _without(self.dated_details, detail)
        return self._replace(
            games=self.games - 1,
            wins=self.wins - credit.won,
            details=[each for _, each in dated],
            ended=[ended for ended, _ in dated],
            unjudged=_without(self.unjudged, detail),
        )


def _without(dated: Sequence[tuple[int, Any]], detail: Any) -> list[tuple[int, Any]]:
    """All but the last game that has this detail."""
    last = max((index for index, game in enumerate(dated) if game[1] == detail), default=None)
    return [game for index, game in enumerate(dated) if index != last]


def credits(table: Table) -> dict[str, Credit]:
    """What a table's finished game adds to the progress of each person who played it unaided."""
    played, credit = table.round, table.kind.credit
    if played is None or credit is None or played.to_move:
        return {}
    seats = [table.seat(seat_id) for seat_id in played.seat_ids]
    strategies = [seat.computer for seat in seats]
    # Where several share a screen, we cannot tell whose progress it is.
    seats_held = Counter(seat.person for seat in seats)
    earned = {}
    for player, seat in enumerate(seats):
        if seat.person and seats_held[seat.person] == 1 and played.counts_for(player):
            earned[seat.person] = credit(played.board_of(player), player, strategies)
    return {person: each for person, each in earned.items() if each}
