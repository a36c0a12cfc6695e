"""The options that a table can choose for Shut the Box: its house rules, and help for all."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import reduce
from random import Random

from app.games.shut_the_box.play.sums import PracticeGame
from parlour.game import Event
from parlour.shut_the_box.rules import BoxGame, ShutTheBox

HOUSE_RULES = tuple(field.name for field in fields(ShutTheBox))
"""Their names, which are the same in forms, in addresses and in what is stored."""


@dataclass(frozen=True)
class Variant:
    """These fields are stored with each table, and have the names of the set-up form's.

    A new one needs a default, so that stored tables still open.
    """

    boxes: int = 9
    one_die: str = "never"
    practice: str = ""
    """The help that everyone has, in place of their own. `sums.py` has the levels."""
    scoring: str = "sum"

    def __post_init__(self) -> None:
        _ = self.house  # which refuses rules that do not exist

    @property
    def house(self) -> ShutTheBox:
        """The house rules."""
        return ShutTheBox(**{name: getattr(self, name) for name in HOUSE_RULES})

    def start(self, seats: int, rng: Random, order: Sequence[int] | None = None) -> BoxGame:
        """Begin a game."""
        return RoundRules(self).start(seats, rng, order)

    def replay(self, seats: int, log: Sequence[Event]) -> BoxGame:
        """Rebuild a game from its log."""
        return RoundRules(self).replay(seats, log)


@dataclass(frozen=True)
class RoundRules:
    """A table's options, with what differs from one of its rounds to the next."""

    variant: Variant
    helps: tuple[str, ...] = ()
    """The first players' own help. Any later player has none."""
    everyone_plays: bool = False
    """When the scores will be added up, shutting the box does not stop the others from playing."""

    def start(self, seats: int, rng: Random, order: Sequence[int] | None = None) -> BoxGame:
        """Begin a game."""
        return self.replay(seats, self.variant.house.start(seats, rng, order).log)

    def replay(self, seats: int, log: Sequence[Event]) -> BoxGame:
        """Rebuild a game from its log."""
        begun = BoxGame.replayed(self.variant.house, seats, log[:1], self.everyone_plays)
        game = self.with_help(begun)
        return reduce(type(game).after, log[1:], game)

    def with_help(self, begun: BoxGame) -> BoxGame:
        """A game that has just begun, with each of its players' help."""
        own, seats = dict(enumerate(self.helps)), range(max(begun.order) + 1)
        helps = tuple(self.variant.practice or own.get(seat, "") for seat in seats)
        return PracticeGame(**vars(begun), helps=helps) if any(helps) else begun
