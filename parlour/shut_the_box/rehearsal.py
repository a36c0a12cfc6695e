"""Someone's own strategy, with all its answers checked before any figure rests on them."""

import reprlib
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from parlour.errors import Illegal, Malformed
from parlour.shut_the_box.players import BoxPlayer
from parlour.shut_the_box.policies import choices_in
from parlour.shut_the_box.rules import Boxes, BoxGame, Combination, ShutTheBox

Strategy = Callable[[Boxes, int, list[Combination]], Iterable[int]]
"""A function of the open boxes, the roll and the options, which returns one of the options."""


class BadAnswer(Illegal):
    """A strategy's answer is not allowed, or is not the one that it gave before."""


class FunctionPlayer(BoxPlayer):
    """Shuts the boxes that a function chooses, and rolls as Highest does."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy

    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Any:
        """Whatever the function says. The list is a new one each time, so it may change it."""
        return self._strategy(game.open, total, game.options)


class Rehearsed(BoxPlayer):
    """Puts every choice to a player, and from then on repeats the answers without it.

    Whatever is raised on the way carries a note of the position.
    """

    def __init__(self, player: BoxPlayer, rules: ShutTheBox, name: str = "") -> None:
        if (type(player).choose, type(player).play) != (BoxPlayer.choose, BoxPlayer.play):
            raise Malformed("To be rated, a player overrides choose_boxes, not choose or play.")
        self.name = name
        self._shortlists: dict[tuple[Boxes, int], list[Combination]] = {}
        self._dice: dict[Boxes, int] = {}
        choices = [(game, game.options) for _, game in choices_in(rules)]
        # From the full box down, so that a fault shows in a position that its author knows. Then
        # back again, which catches a player that counts its calls as well as one that uses chance.
        for game, options in (*reversed(choices), *choices):
            try:
                if total := game.to_make:
                    chosen = [_option(boxes, options) for boxes in player.shortlist(game, total)]
                    self._learn_boxes(game, total, chosen)
                else:
                    self._learn_dice(game, player.choose_dice(game))
            except BaseException as problem:
                problem.add_note(_position(game))
                raise

    def choose_dice(self, game: BoxGame) -> int:
        """The number that the player chose."""
        return self._dice.get(game.open) or super().choose_dice(game)

    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Combination:
        """One that the player chose."""
        return rng.choice(self.shortlist(game, total))

    def shortlist(self, game: BoxGame, total: int) -> list[Combination]:
        """What the player chose, if there was a choice."""
        return self._shortlists.get((game.open, total)) or game.options

    def _learn_boxes(self, game: BoxGame, total: int, chosen: list[Combination]) -> None:
        if not chosen or len(set(chosen)) < len(chosen):
            raise BadAnswer("A shortlist holds one or more of the options, each of them once.")
        if (before := self._shortlists.setdefault((game.open, total), chosen)) != chosen:
            raise _changed(*(" or ".join(map(str, boxes)) for boxes in (before, chosen)))

    def _learn_dice(self, game: BoxGame, dice: int) -> None:
        if dice not in game.rules.dice_allowed(game.open):
            raise BadAnswer(f"It chose to roll {dice!r} dice.")
        if (before := self._dice.setdefault(game.open, dice)) != dice:
            raise _changed(before, dice)


def _option(answer: Any, options: list[Combination]) -> Combination:
    try:
        return options[options.index(tuple(sorted(answer, reverse=True)))]
    except (TypeError, ValueError):
        advice = " Is a return missing?" if answer is None else ""
        raise BadAnswer(
            f"It returned {reprlib.repr(answer)}, which is not one of the options.{advice}"
        ) from None


def _changed(before: object, now: object) -> BadAnswer:
    return BadAnswer(
        f"It gave different answers to the same position: {before}, then {now}. "
        "A strategy may not use chance, or remember earlier calls."
    )


def _position(game: BoxGame) -> str:
    boxes = ", ".join(map(str, sorted(game.open)))
    roll = f", roll {game.to_make}, options {game.options}" if game.to_make else ""
    return f"Position: open {{{boxes}}}{roll}"
