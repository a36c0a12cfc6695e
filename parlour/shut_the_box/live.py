"""Playing someone's own strategy move by move, when no table of answers can stand in for it."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from random import Random

from parlour.game import Player
from parlour.shut_the_box.checking import BadAnswer, checked_boxes, checked_dice, describe_position
from parlour.shut_the_box.players import BoxPlayer
from parlour.shut_the_box.rules import BoxGame, Turn

Surroundings = Callable[[], AbstractContextManager[object]]
"""Gives a `with` block in which to run a strategy. The commands set up its imports there."""


class LivePlayer:
    """Asks a player for every move. That suits any player, but is far slower than a table."""

    def __init__(
        self, player: Player[BoxGame], name: str = "", surroundings: Surroundings = nullcontext
    ) -> None:
        self.name = name
        self._player = player
        self._surroundings = surroundings
        self._box_player = as_box_player(player)

    def play_turns(self, games: Iterable[BoxGame], rng: Random) -> list[Turn]:
        """Play out the turn that is under way in each game. An error notes its position."""
        turns = []
        with self._surroundings():
            for game in games:
                earlier_turns = len(game.finished)
                try:
                    while len(game.finished) == earlier_turns:
                        game = self._move(game, rng)
                except BaseException as problem:
                    problem.add_note(describe_position(game))
                    raise
                turns.append(game.finished[earlier_turns])
        return turns

    def _move(self, game: BoxGame, rng: Random) -> BoxGame:
        if player := self._box_player:
            # This is what `play` would do, but a wrong answer gets a more helpful error.
            if total := game.to_make:
                answer = player.choose_boxes(game, total, rng)
                return game.shut(checked_boxes(answer, game.options))
            return game.roll(rng, checked_dice(player.choose_dice(game), game))
        after = self._player.play(game, rng)
        if not isinstance(after, BoxGame) or len(after.log) <= len(game.log):
            raise BadAnswer("Its play method must return the game after a move.")
        return after


def as_box_player(player: Player[BoxGame]) -> BoxPlayer | None:
    """The same player, if it decides everything in `choose_boxes` and `choose_dice`."""
    overrides = type(player).choose is not BoxPlayer.choose or type(player).play is not Player.play
    if isinstance(player, BoxPlayer) and not overrides:
        return player
    return None
