"""Playing a strategy that is a plain function of the open boxes, the roll and the options."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from parlour.shut_the_box.checking import checked_boxes, describe_position
from parlour.shut_the_box.dice import DIE
from parlour.shut_the_box.live import LivePlayer, Surroundings
from parlour.shut_the_box.players import BoxPlayer, simple_dice
from parlour.shut_the_box.rules import Boxes, BoxGame, Combination, Throw, Turn, combinations

StrategyFunction = Callable[[Boxes, int, list[Combination]], Iterable[int]]
"""A function of the open boxes, the roll and the options, which returns one of the options."""


class FunctionPlayer(BoxPlayer):
    """Shuts the boxes that a function chooses, and rolls as Highest does."""

    def __init__(self, function: StrategyFunction) -> None:
        self.function = function

    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Any:
        """The function's answer, unchecked. It is asked only when there is a choice."""
        options = game.options  # a new list each time, so the function may change it
        return self.function(game.open, total, options) if len(options) > 1 else options[0]


class LiveFunction(LivePlayer):
    """Plays a function just as `LivePlayer` would, in a fifth of the time.

    A function never sees the game, so no `BoxGame` need be made for each move.
    """

    def __init__(self, player: FunctionPlayer, name: str, surroundings: Surroundings) -> None:
        super().__init__(player, name, surroundings)
        self._function = player.function

    def play_turns(self, games: Iterable[BoxGame], rng: Random) -> list[Turn]:
        """Play the turn that is about to begin in each game. An error notes its position."""
        with self._surroundings():
            return [self._play_turn(game, rng) for game in games]

    def _play_turn(self, game: BoxGame, rng: Random) -> Turn:
        assert game.turn is not None
        open_boxes, throws = game.open, []
        while open_boxes:
            dice = tuple(DIE.roll_many(_dice_for(game.rules, open_boxes), rng))
            total = sum(dice)
            options = _options_for(open_boxes, total)
            if not options:
                throws.append(Throw(open_boxes, dice))
                break
            shut = options[0]
            if len(options) > 1:
                try:
                    # The function gets a copy, which it may change.
                    answer = self._function(open_boxes, total, options.copy())
                    shut = checked_boxes(answer, options)
                except BaseException as problem:
                    asked = Turn(game.turn, open_boxes, (Throw(open_boxes, dice),))
                    problem.add_note(describe_position(replace(game, current=asked)))
                    raise
            throws.append(Throw(open_boxes, dice, shut))
            open_boxes = _without(open_boxes, shut)
        return Turn(game.turn, open_boxes, tuple(throws))


# The same few thousand positions come up again and again.
_dice_for = cache(simple_dice)
_options_for = cache(combinations)
_without = cache(frozenset[int].difference)
