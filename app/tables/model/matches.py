"""A match: a series of rounds.

Each round carries a `Match`, which has the totals from before that round. Adding the round's own
outcome gives the `Standings`. So undoing a move never has to take points off again.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from parlour.game import Outcome

MOST_ROUNDS = 100

Format = Literal["single", "wins", "rounds", "out"]


class MatchPlan(Struct, frozen=True):
    """How long to play.

    - "single": one game.
    - "wins": until someone has won `target` rounds.
    - "rounds": `target` rounds, for the best total.
    - "out": until all but one have reached a total of `target`, and so are out.
    """

    format: Format = "single"
    target: int = 1

    @property
    def is_by_total(self) -> bool:
        """Whether the rounds' scores are added up."""
        return self.format in ("rounds", "out")


class Standings(NamedTuple):
    """Where a match stands."""

    totals: tuple[int, ...]
    """Each player's points or, in a match for wins, rounds won."""
    out: frozenset[int]
    contenders: frozenset[int]
    """The players who can still be champion."""
    leaders: tuple[int, ...]
    is_over: bool
    is_walkover: bool
    """Whether it is over only because people have left."""

    @property
    def champions(self) -> tuple[int, ...]:
        """The leaders, once it is over."""
        return self.leaders if self.is_over else ()


class Match(Struct, frozen=True, omit_defaults=True):
    """A match as one of its rounds begins. Players keep their numbers from round to round."""

    plan: MatchPlan
    first_game: int
    """The number of the game that it began with, which tells it from the table's other matches."""
    order: tuple[int, ...]
    """The order of play, beginning with this round's first player."""
    round: int = 1
    totals: tuple[int, ...] = ()
    out: frozenset[int] = frozenset()
    left: frozenset[int] = frozenset()
    """The players who left the table in an earlier round."""
    leaving: frozenset[int] = frozenset()
    """The players who have left since this round began. If they come back, nothing is lost."""
    late: frozenset[int] = frozenset()
    """The players who have missed a round. They play, but cannot be champion."""

    @property
    def gone(self) -> frozenset[int]:
        """All the players who have left. They cannot be champion."""
        return self.left | self.leaving

    def standings(
        self, players: int, outcome: Outcome | None, rank: Callable[[int], int]
    ) -> Standings:
        """Where it stands, with this round's outcome if it has one. `rank` is the game's."""
        plan, everyone = self.plan, frozenset(range(players))
        totals = [*self.totals, *[0] * (players - len(self.totals))]
        if outcome:
            gains = outcome.scores if plan.is_by_total else dict.fromkeys(outcome.winners, 1)
            for player, gain in gains.items():
                totals[player] += gain

        out = frozenset(p for p in everyone if plan.format == "out" and totals[p] >= plan.target)
        began_round = everyone - self.gone - self.late - self.out
        contenders = began_round - out

        # If the last few all go out together, the best total among them wins.
        ranked = contenders or began_round
        ranks = {p: rank(totals[p]) if plan.is_by_total else -totals[p] for p in ranked}
        best = min(ranks.values(), default=0)
        leaders = tuple(sorted(player for player in ranked if ranks[player] == best))

        had_company = players - len(self.late) > 1
        is_last_one_in = had_company and len(contenders) == 1
        if plan.format == "rounds":
            is_played_out = self.round >= plan.target
            nobody_to_beat = not contenders  # one who is left alone still plays for a total
        elif plan.format == "wins":
            is_played_out = any(totals[player] >= plan.target for player in leaders)
            nobody_to_beat = is_last_one_in or not contenders
        else:
            nobody_to_beat = is_last_one_in or not contenders
            is_played_out = nobody_to_beat and out != self.out
        is_over = outcome is not None and (is_played_out or nobody_to_beat)
        is_walkover = is_over and not is_played_out
        return Standings(tuple(totals), out, contenders, leaders, is_over, is_walkover)

    def next_round(self, standings: Standings) -> "Match":
        """The match as its next round begins, with the first player one place further on."""
        order = self._order_of(len(standings.totals))
        order = (*order[1:], order[0])
        while order[0] in standings.out | self.gone:
            order = (*order[1:], order[0])
        return replace(
            self, order=order, round=self.round + 1, totals=standings.totals, out=standings.out
        )

    def playing(self, players: int) -> list[int]:
        """Who plays this round, in order."""
        return [player for player in self._order_of(players) if player not in self.out | self.gone]

    def _order_of(self, players: int) -> tuple[int, ...]:
        """The order of play, with any latecomers at its end."""
        return *self.order, *range(len(self.order), players)
