"""The games that a table can be for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from app.games.base import Player, Rules
from app.games.pontoon import players as pontoon_players
from app.games.pontoon.rules import Pontoon
from app.games.shut_the_box import players as box_players
from app.games.shut_the_box.rules import SEATS, ShutTheBox


@dataclass(frozen=True, eq=False)
class Kind:
    """One of the games, as a table sees it."""

    slug: str
    title: str
    rules: Callable[..., Rules]
    seats: range
    computers: Mapping[str, Player[Any]]
    stand_in: str
    """The computer that plays for someone who has gone."""

    @property
    def fixed_seats(self) -> bool:
        """Whether the game is for exactly one number of players."""
        return len(self.seats) == 1

    @property
    def seat_limit(self) -> str:
        """What to tell someone who asks for too many seats."""
        return f"{self.title} has seats for {self.seats[-1]} players."


PONTOON = Kind("pontoon", "Pontoon", Pontoon, range(2, 3), pontoon_players.PLAYERS, "medium")
SHUT_THE_BOX = Kind(
    "shut-the-box", "Shut the Box", ShutTheBox, SEATS, box_players.PLAYERS, "highest"
)
KINDS = {kind.slug: kind for kind in (PONTOON, SHUT_THE_BOX)}
