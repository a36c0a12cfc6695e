"""Getting someone's own strategy ready to be rated or simulated, however it is written."""

from contextlib import nullcontext
from copy import copy
from random import Random
from typing import Any

from parlour.errors import Malformed
from parlour.game import Player
from parlour.shut_the_box.functions import FunctionPlayer, LiveFunction
from parlour.shut_the_box.live import LivePlayer, Surroundings, as_box_player
from parlour.shut_the_box.players import AtRandom, BoxPlayer, Highest, Perfect, Unpredictable
from parlour.shut_the_box.rehearsal import Rehearsed
from parlour.shut_the_box.rules import BoxGame, ShutTheBox

_TRIAL_TURNS = 200


def as_player(strategy: Any) -> Player[BoxGame]:
    """The player for a function, a `Player`, an object with `choose`, or a class of either."""
    if isinstance(strategy, type):
        strategy = strategy()
    if isinstance(strategy, Player):
        return strategy
    function = strategy if callable(strategy) else getattr(strategy, "choose", None)
    if not callable(function):
        raise Malformed(
            "A strategy is a function of (open, roll, options), a class with such a method "
            "named choose, or a Shut the Box player such as Highest."
        )
    return FunctionPlayer(function)


def prepare(
    player: Player[BoxGame],
    rules: ShutTheBox,
    *,
    alone: bool = True,
    name: str = "",
    surroundings: Surroundings = nullcontext,
) -> BoxPlayer | LivePlayer:
    """A table of the player's answers if that plays just as it does, or else the player, live.

    `alone` says that it will have no opponents. `name` is what results will call it.
    """
    if isinstance(player, BoxPlayer) and type(player) in (Highest, AtRandom, Perfect):
        built_in = copy(player)
        built_in.name = name
        return built_in

    live: LivePlayer
    if isinstance(player, FunctionPlayer):
        live = LiveFunction(player, name, surroundings)
    else:
        live = LivePlayer(player, name, surroundings)
    box_player = as_box_player(player)
    # A function sees only the boxes and the roll. Any other player sees the whole game, so it
    # may heed its opponents or its own earlier throws, and a table knows of neither.
    sees_whole_game = not isinstance(player, FunctionPlayer)
    if box_player is None or (sees_whole_game and not alone):
        return live
    with surroundings():
        try:
            table = Rehearsed(box_player, rules, name)
        except Unpredictable:
            return live
    if sees_whole_game and not _plays_like(table, live, rules):
        return live
    return table


def _plays_like(table: Rehearsed, live: LivePlayer, rules: ShutTheBox) -> bool:
    turns = live.play_turns([BoxGame.begun(rules, (0,))] * _TRIAL_TURNS, Random(0))
    return all(table.agrees_with(throw) for turn in turns for throw in turn.throws)
