"""Which finished games count for whom, and the running figures that they add up to."""

import json
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from app.tables.model.rounds import Round
from app.tables.model.table import Table
from parlour.messages import Message, _

KEPT = 30
"""How many of the latest games keep their detail once they have been judged."""


class Credit(NamedTuple):
    """What a finished game adds to one person's progress."""

    group: str
    """Games are only compared within a group, such as those against one robot."""
    won: bool
    score: int | None = None
    detail: Any = None
    """Anything more that the game's coach needs, as long as JSON can hold it."""


Crediting = Callable[[Any, int, Sequence[str | None]], Credit | None]
"""A game's `Coach.credit`."""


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
    unjudged: Mapping[str, int] = {}
    """The games whose costly moves are not yet among the mistakes, and when each ended.

    Each is its detail as JSON, so that a long list is quick to read and to write again.
    """

    @classmethod
    def from_json(cls, **stored: Any) -> "Figures":
        """Read what was stored. Before format 4, any game with a detail may be unjudged."""
        figures = cls(**stored)
        if "unjudged" in stored:
            return figures
        return figures._replace(
            unjudged={as_text(detail): ended for ended, detail in figures.dated_details}
        )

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
                details=[credit.detail], ended=[ended], unjudged={as_text(credit.detail): ended}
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
            [detail for _ended, detail in dated],
            [ended for ended, _detail in dated],
            {**other.unjudged, **self.unjudged},
        )

    def minus(self, credit: Credit) -> "Figures":
        """Without a game whose end was taken back. Games that allow that have no scores."""
        text, dated, unjudged = as_text(credit.detail), self.dated_details, dict(self.unjudged)
        alike = [index for index, game in enumerate(dated) if as_text(game[1]) == text]
        if alike:
            del dated[alike.pop()]
        if not alike:
            unjudged.pop(text, None)
        return self._replace(
            games=self.games - 1,
            wins=self.wins - credit.won,
            details=[detail for _ended, detail in dated],
            ended=[ended for ended, _detail in dated],
            unjudged=unjudged,
        )

    def has(self, credit: Credit) -> bool:
        """Whether a game is among those that keep their detail."""
        return as_text(credit.detail) in map(as_text, self.details)


def as_text(detail: Any) -> str:
    """A game's detail as JSON, which is the same before and after it has been stored."""
    return json.dumps(detail, separators=(",", ":"))


def credits(table: Table, crediting: Crediting) -> dict[str, Credit]:
    """What a table's finished game adds to the progress of each person who played it unaided."""
    played, earned = table.round, {}
    if played is None or played.to_move:
        return {}
    for player, seat_id in enumerate(played.seat_ids):
        person = table.seat(seat_id).person
        if person is None or _shares_screen(table, played, player) or not played.counts_for(player):
            continue
        if credit := credit_of(table, played, player, crediting):
            earned[person] = credit
    return earned


def why_not_own_work(table: Table, played: Round, player: int) -> Message | None:
    """Why a finished game would not show how well one person plays, whichever game it is."""
    if _shares_screen(table, played, player):
        return _("Not counted: several people shared a screen.")
    if not played.has_moved(player):
        return _("Not counted: you made no move.")
    if player in played.stood_in_for:
        return _("Not counted: a robot moved for you.")
    if player in played.lineup.hinted:
        return _("Not counted: you had a hint.")
    is_undone = table.kind.takes_back or player in played.changed_their_move
    if is_undone and not played.counts_for(player):
        return _("Not counted: a move was taken back.")
    return None


def _shares_screen(table: Table, played: Round, player: int) -> bool:
    """If so, we cannot tell whose progress it is."""
    people = [table.seat(seat_id).person for seat_id in played.seat_ids]
    return people.count(people[player]) > 1


def credit_of(table: Table, played: Round, player: int, crediting: Crediting) -> Credit | None:
    """What a player's part in a finished game is worth, unless its coach does not count it."""
    strategies = [table.seat(seat_id).computer for seat_id in played.seat_ids]
    return crediting(played.board_of(player), player, strategies)
