# The names of parlour.py again, where type checkers look once it is installed.

from app.errors import Refusal
from app.games.base import Outcome, Player
from app.games.pontoon.players import Easy as PontoonEasy
from app.games.pontoon.players import Medium as PontoonMedium
from app.games.pontoon.players import Perfect as PontoonPerfect
from app.games.pontoon.players import PontoonPlayer
from app.games.pontoon.rules import Pontoon, PontoonGame, Take
from app.games.pontoon.solver import winning_squares
from app.games.shut_the_box.analysis.answers import (
    best_boxes,
    expected_score,
    shut_chance,
    win_chance,
)
from app.games.shut_the_box.analysis.rating import rate
from app.games.shut_the_box.dice import Die, SixSidedDie
from app.games.shut_the_box.players import AtRandom, BoxPlayer, Highest, Perfect
from app.games.shut_the_box.rules import BoxGame, Roll, Shut, ShutTheBox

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
