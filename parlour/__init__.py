"""Pontoon and Shut the Box, their computer players and their exact odds.

    game = parlour.ShutTheBox().start()
    while not game.outcome:
        game = parlour.Highest().play(game)
    print(game)

A game never changes: each move gives a new one. `random.seed` repeats a run.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from parlour.errors import Refusal
from parlour.game import Outcome, Player
from parlour.pontoon.players import Easy as PontoonEasy
from parlour.pontoon.players import Medium as PontoonMedium
from parlour.pontoon.players import Perfect as PontoonPerfect
from parlour.pontoon.players import PontoonPlayer
from parlour.pontoon.rules import Pontoon, PontoonGame, Take
from parlour.pontoon.solver import winning_squares
from parlour.shut_the_box.dice import Die, SixSidedDie
from parlour.shut_the_box.rules import BoxGame, Roll, Shut, ShutTheBox

# These names need NumPy, which is slow to load, so they are imported when they are first used.
if TYPE_CHECKING:
    from parlour.shut_the_box.answers import (
        best_boxes,
        expected_score,
        shut_chance,
        win_chance,
    )
    from parlour.shut_the_box.players import AtRandom, BoxPlayer, Highest, Perfect
    from parlour.shut_the_box.rating import rate
else:

    def __getattr__(name: str) -> object:
        if name in __all__:
            for module_name in ("players", "answers", "rating"):
                module = import_module(f"parlour.shut_the_box.{module_name}")
                if hasattr(module, name):
                    return getattr(module, name)
        raise AttributeError(f"module 'parlour' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AtRandom",
    "BoxGame",
    "BoxPlayer",
    "Die",
    "Highest",
    "Outcome",
    "Perfect",
    "Player",
    "Pontoon",
    "PontoonEasy",
    "PontoonGame",
    "PontoonMedium",
    "PontoonPerfect",
    "PontoonPlayer",
    "Refusal",
    "Roll",
    "Shut",
    "ShutTheBox",
    "SixSidedDie",
    "Take",
    "best_boxes",
    "expected_score",
    "rate",
    "shut_chance",
    "win_chance",
    "winning_squares",
]
