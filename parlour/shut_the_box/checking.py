"""Checking what someone's own strategy answers, with errors that help its author to mend it."""

import reprlib
from typing import Any

from parlour.errors import Illegal
from parlour.shut_the_box.rules import BoxGame, Combination


class BadAnswer(Illegal):
    """A strategy gave an answer that the rules do not allow."""


def checked_boxes(answer: Any, options: list[Combination]) -> Combination:
    """The option that an answer means. It may be any collection of boxes, in any order."""
    try:
        return options[options.index(tuple(sorted(answer, reverse=True)))]
    except (TypeError, ValueError):
        advice = " Is a return missing?" if answer is None else ""
        raise BadAnswer(
            f"It returned {reprlib.repr(answer)}, which is not one of the options.{advice}"
        ) from None


def checked_dice(answer: int, game: BoxGame) -> int:
    """The number of dice that a player chose, if it may roll that many."""
    if answer not in game.rules.dice_allowed(game.open):
        raise BadAnswer(f"It chose to roll {answer!r} dice.")
    return int(answer)


def describe_position(game: BoxGame) -> str:
    """A note to add to an error, saying what the strategy was being asked."""
    boxes = ", ".join(map(str, sorted(game.open)))
    roll = f", roll {game.to_make}, options {game.options}" if game.to_make else ""
    return f"Position: open {{{boxes}}}{roll}"
