"""The options that a table can choose for Shut the Box: its house rules, and practice."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from app.games.shut_the_box.play.sums import PracticeGame, SumsGame
from parlour.game import Event
from parlour.shut_the_box.rules import BoxGame, ShutTheBox


@dataclass(frozen=True)
class Variant:
    """These fields are stored with each table, and have the names of the set-up form's."""

    boxes: int = 9
    one_die: str = "never"
    practice: str = ""
    """With "on" the board does not mark which boxes fit, and with "sums" it does no adding."""
    scoring: str = "sum"

    everyone_plays: ClassVar[bool] = False

    def __post_init__(self) -> None:
        ShutTheBox(self.boxes, self.one_die, self.scoring)  # which refuses rules that do not exist

    @property
    def house(self) -> ShutTheBox:
        """The house rules."""
        return ShutTheBox(self.boxes, self.one_die, self.scoring)

    @property
    def game_class(self) -> type[BoxGame]:
        """The kind of game that these options make."""
        return {"on": PracticeGame, "sums": SumsGame}.get(self.practice, BoxGame)

    def start(self, seats: int, rng: Random, order: Sequence[int] | None = None) -> BoxGame:
        """Begin a game."""
        return self.replay(seats, self.house.start(seats, rng, order).log)

    def replay(self, seats: int, log: Sequence[Event]) -> BoxGame:
        """Rebuild a game from its log."""
        return self.game_class.replayed(self.house, seats, log, self.everyone_plays)


class VariantForTotals(Variant):
    """When the scores will be added up, shutting the box does not stop the others from playing."""

    everyone_plays = True
