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
from parlour.pontoon.players import PontoonPerfect, PontoonPlayer
from parlour.pontoon.rules import Pontoon, PontoonGame, Take
from parlour.pontoon.solver import winning_squares
from parlour.shut_the_box.dice import Die, SixSidedDie
from parlour.shut_the_box.rules import BoxGame, Roll, Shut, ShutTheBox

__version__ = "1.0.0"

# These names need NumPy, which is slow to load. So each is imported from its module when it is
# first used, and a program or command that uses none of them starts sooner.
_IMPORTED_ON_USE = {
    "AtRandom": "parlour.shut_the_box.players",
    "BoxPlayer": "parlour.shut_the_box.players",
    "Highest": "parlour.shut_the_box.players",
    "Perfect": "parlour.shut_the_box.players",
    "best_boxes": "parlour.shut_the_box.answers",
    "expected_score": "parlour.shut_the_box.answers",
    "shut_chance": "parlour.shut_the_box.answers",
    "win_chance": "parlour.shut_the_box.answers",
    "rate": "parlour.shut_the_box.rating",
}

if TYPE_CHECKING:
    from parlour.shut_the_box.answers import best_boxes, expected_score, shut_chance, win_chance
    from parlour.shut_the_box.players import AtRandom, BoxPlayer, Highest, Perfect
    from parlour.shut_the_box.rating import rate
else:
    # Type checkers must not see this, or they would accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module 'parlour' has no attribute {name!r}")
        value = getattr(import_module(_IMPORTED_ON_USE[name]), name)
        globals()[name] = value  # Python then finds it without calling this again
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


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
