"""How a table plays Shut the Box: its house rules, and the options that change no odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from app.games.base import Event
from app.games.shut_the_box.rules import BoxGame, ShutTheBox


@dataclass(frozen=True)
class Variant:
    """A table's options, as they are stored."""

    boxes: int = 9
    one_die: str = "never"
    practice: str = ""
    """With "on", the board does not mark which boxes fit."""
    scoring: str = "sum"

    def __post_init__(self) -> None:
        _ = self.house  # which refuses rules that do not exist

    @property
    def house(self) -> ShutTheBox:
        """The house rules."""
        return ShutTheBox(self.boxes, self.one_die, self.scoring)

    def start(self, seats: int, rng: Random) -> BoxGame:
        """Begin a game."""
        return self.house.start(seats, rng)

    def replay(self, seats: int, log: Sequence[Event]) -> BoxGame:
        """Rebuild a game from its log."""
        return self.house.replay(seats, log)
