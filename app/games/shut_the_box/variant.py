"""How a table plays Shut the Box: its house rules, and the options that change no odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from app.games.shut_the_box.sums import SumsGame
from app.games.shut_the_box.together import TogetherGame
from parlour.game import Event
from parlour.shut_the_box.rules import BoxGame, ShutTheBox


@dataclass(frozen=True)
class Variant:
    """A table's options, as they are stored. The last two are set for each round."""

    boxes: int = 9
    one_die: str = "never"
    practice: str = ""
    """With "on" the board does not mark which boxes fit, and with "sums" it does no adding."""
    scoring: str = "sum"
    together: bool = False
    everyone_plays: bool = False

    def __post_init__(self) -> None:
        _ = self.house  # which refuses rules that do not exist

    @property
    def house(self) -> ShutTheBox:
        """The house rules."""
        return ShutTheBox(self.boxes, self.one_die, self.scoring)

    def arranged(self, together: bool, for_total: bool) -> "Variant":
        """These options, for a round that is played together or counts toward a total."""
        return replace(self, together=together, everyone_plays=for_total)

    def out_at(self) -> tuple[int, int]:
        """The usual total at which to go out, and the highest allowed."""
        # One turn that shuts nothing, as printed rules have it, but short of a phone number.
        return min(self.house.worst_score, 1000), max(self.house.worst_score, 5000)

    def start(
        self, seats: int, rng: Random, order: Sequence[int] | None = None
    ) -> BoxGame | TogetherGame:
        """Begin a game."""
        order = tuple(order or rng.sample(range(seats), seats))
        opening = (
            Event("together", tuple(sorted(order))) if self.together else Event("order", order)
        )
        return self.replay(seats, [opening])

    def replay(self, seats: int, log: Sequence[Event]) -> BoxGame | TogetherGame:
        """Rebuild a game from its log."""
        game = SumsGame if self.practice == "sums" else BoxGame
        if self.together:
            return TogetherGame.replayed(self.house, game, seats, log)
        return game.replayed(self.house, seats, log, self.everyone_plays)
