"""Who may see which score. Pages ask here, and pass on to games and templates only the answer.

Usually everyone sees everything. If the host chooses to name only the top few, each pupil sees
their own scores alone. The host may look up anyone's, but their screen may be the projector, so
it shows no more than the top few until they ask.
"""

from collections.abc import Mapping
from typing import NamedTuple

from app.tables.model.rounds import Lineup, Round
from app.tables.model.table import Table

_TOP_FEW = 3


class Sight(NamedTuple):
    """What one person may see of one game."""

    players: frozenset[int]
    """The players whose scores, moves and reviews they may look up."""
    own: frozenset[int]
    is_private: bool
    is_host: bool

    @property
    def sees_all(self) -> bool:
        """Whether nothing is kept from them."""
        return self.is_host or not self.is_private

    @property
    def needs_warning(self) -> bool:
        """Whether to warn them before showing a page that names everyone."""
        return self.is_host and self.is_private

    def only_allowed(self, figures: Mapping[int, int]) -> dict[int, int]:
        """Those of the players' scores or totals that they may look up."""
        return {player: figure for player, figure in figures.items() if player in self.players}

    def on_screen(self, ranks: Mapping[int, int]) -> frozenset[int]:
        """The players to name without being asked, given a rank for each (lowest is best)."""
        return top_few(ranks) | self.own if self.needs_warning else self.players

    def may_know_position(self, player: int, ranks: Mapping[int, int]) -> bool:
        """Whether to say where a player came. In private, nobody is told that they did badly."""
        return not self.is_private or player in top_few(ranks)


def sight_of(table: Table, person: str, lineup: Lineup) -> Sight:
    """A game that was played in private stays so. While the table is, all its games are."""
    own = frozenset(table.players_of(person, lineup.seat_ids))
    is_private, is_host = lineup.private or table.options.private, person == table.host
    everyone = frozenset(range(len(lineup.seat_ids)))
    return Sight(own if is_private and not is_host else everyone, own, is_private, is_host)


def ranks(played: Round) -> dict[int, int]:
    """A key for each player who has finished a race, lowest for the best."""
    assert played.boards
    return {player: played.kind.rank(score) for player, score in played.boards.scores.items()}


def top_few(ranks: Mapping[int, int]) -> frozenset[int]:
    """The best three players and any who tie with them, but never those who came last."""
    in_order = sorted(ranks.values())
    if not in_order:
        return frozenset()
    best, third, last = in_order[0], in_order[:_TOP_FEW][-1], in_order[-1]
    return frozenset(
        player for player, rank in ranks.items() if rank == best or (rank <= third and rank < last)
    )
