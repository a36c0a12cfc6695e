"""Asking someone's own strategy about every position beforehand, to make a table of its answers.

With that table it can be rated exactly, and simulated as fast as a built-in player.
"""

import random
from collections.abc import Iterable
from random import Random

from parlour.shut_the_box.checking import BadAnswer, checked_boxes, checked_dice, describe_position
from parlour.shut_the_box.players import BoxPlayer, Unpredictable
from parlour.shut_the_box.policies import choices_in
from parlour.shut_the_box.rules import Boxes, BoxGame, Combination, ShutTheBox, Throw

_EXTRA_ROUNDS = 20  # a coin falls the same way that often about once in a million tries


class Rehearsed(BoxPlayer):
    """Gives the answers that another player gave, without asking it again.

    Making one raises `Unpredictable` if that player's answers vary. Any error notes its position.
    """

    def __init__(self, player: BoxPlayer, rules: ShutTheBox, name: str = "") -> None:
        self.name = name
        self._shortlists: dict[tuple[Boxes, int], list[Combination]] = {}
        self._dice: dict[Boxes, int] = {}
        questions = [(game, game.options) for _, game in choices_in(rules)]
        random_state = random.getstate()
        # Start from the full box, so that a fault shows in a position that its author knows.
        self._ask(player, reversed(questions))
        # Asking again, in another order, catches a player that remembers or that uses chance.
        self._ask(player, questions)
        if random.getstate() != random_state:
            # It drew random numbers. If it has few ties to break, it may have agreed by luck.
            for _ in range(_EXTRA_ROUNDS):
                self._ask(player, questions)

    def choose_dice(self, game: BoxGame) -> int:
        """The number that the player chose."""
        return self._dice.get(game.open) or super().choose_dice(game)

    def choose_boxes(self, game: BoxGame, total: int, rng: Random) -> Combination:
        """One of the combinations that the player chose."""
        return rng.choice(self.shortlist(game, total))

    def shortlist(self, game: BoxGame, total: int) -> list[Combination]:
        """What the player chose, if there was a choice."""
        return self._shortlists.get((game.open, total)) or game.options

    def agrees_with(self, throw: Throw) -> bool:
        """Whether the table has the dice and the boxes that the player chose in a real turn."""
        dice = len(throw.dice)
        if self._dice.get(throw.open, dice) != dice:
            return False
        shortlist = self._shortlists.get((throw.open, throw.total))
        return shortlist is None or throw.shut in shortlist

    def _ask(
        self, player: BoxPlayer, questions: Iterable[tuple[BoxGame, list[Combination]]]
    ) -> None:
        for game, options in questions:
            try:
                if total := game.to_make:
                    answers = player.shortlist(game, total)
                    chosen = [checked_boxes(answer, options) for answer in answers]
                    self._learn_boxes(game.open, total, chosen)
                else:
                    self._learn_dice(game.open, checked_dice(player.choose_dice(game), game))
            except BaseException as problem:
                problem.add_note(describe_position(game))
                raise

    def _learn_boxes(self, open_boxes: Boxes, total: int, chosen: list[Combination]) -> None:
        if not chosen or len(set(chosen)) < len(chosen):
            raise BadAnswer("A shortlist holds one or more of the options, each of them once.")
        if self._shortlists.setdefault((open_boxes, total), chosen) != chosen:
            raise Unpredictable("It chose different boxes in the same position.")

    def _learn_dice(self, open_boxes: Boxes, dice: int) -> None:
        if self._dice.setdefault(open_boxes, dice) != dice:
            raise Unpredictable("It chose different dice in the same position.")
