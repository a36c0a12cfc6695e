"""The Pontoon lesson: find the way to win, against one robot after another."""

import dataclasses
from random import Random
from typing import cast

from msgspec.structs import replace

from app.classes.model.activity import PUPIL, Activity, Pattern, Playing
from app.classes.model.chance import Share
from app.classes.model.work import Work, added_up
from app.games.pontoon.adapter import PONTOON
from app.games.pontoon.lessons import patterns, plans
from app.games.pontoon.play.options import name_of
from parlour.messages import Message, _, ngettext
from parlour.pontoon.rules import Pontoon, PontoonGame
from parlour.pontoon.solver import winning_squares

_ROBOTS = ("easy", "medium", "perfect")


class BeatTheRobots(Activity):
    """A question is a move made with a win in hand, and it is right if it keeps the win.

    It is a real one if some other move would have lost.
    """

    name = "pontoon"
    title = _("Pontoon")
    blurb = _("Beat three robots in turn. There is always a way to win: can they find it?")
    plan = plans.WORKING_BACKWARD
    advice = patterns.WORK_BACKWARD
    next_step = _("Change the limit, and ask for the new totals.")
    measure = _("Winning moves found")
    kind = PONTOON
    rules = Pontoon(deal="even")
    has_options = True
    has_hints = True

    def describe(self, rules: Pontoon) -> Message:
        """The limit and the values, and the deal if it is not the lesson's usual one."""
        if rules.deal == "even":
            return name_of(rules)
        return _("{rules}, dealt at random", rules=name_of(rules))

    def robot(self, so_far: Work) -> str:
        """The next robot after each win."""
        return _ROBOTS[min(so_far.wins, len(_ROBOTS) - 1)]

    def deal(self, rules: Pontoon, rng: Random) -> PontoonGame:
        """The pupil gets the side that can force a win."""
        game = rules.start(2, rng, order=(PUPIL, 1 - PUPIL))
        return game if winning_squares(game) else dataclasses.replace(game, first=1 - PUPIL)

    def work_in(self, playing: Playing) -> Work:
        """Each of the pupil's moves, and the result."""
        game, had_hint = cast(PontoonGame, playing.round.game), bool(playing.round.lineup.hinted)
        are_hints_known = bool(playing.hints) or not had_hint
        position, moves = PontoonGame(game.values, game.first, rules=game.rules), []
        for square in game.taken:
            if position.turn == PUPIL:
                help_given = len(position.log) in playing.hints if are_hints_known else None
                moves.append(patterns.work_of_move(position, square, help_given))
            position = position.take(square)
        won = PUPIL in game.winners
        return replace(
            added_up(moves),
            games=int(game.turn is None),
            wins=int(won),
            run=int(won and playing.robot == _ROBOTS[-1] and not had_hint),
        )

    def evidence(self, real: Share) -> Message:
        """In moves, since anyone beats Easy Robot sooner or later."""
        return ngettext(
            "Found a winning move, with no hint, at {right} of {count} chance.",
            "Found a winning move, with no hint, at {right} of {count} chances.",
            real.out_of,
            right=real.times,
        )

    def patterns_in(self, work: Work) -> list[Pattern]:
        """Going over, or looking only one move ahead."""
        return patterns.patterns_in(work)

    def needs_help(self, work: Work) -> bool:
        """Expert Robot tests little but the opening, which is the last thing that anyone learns."""
        return super().needs_help(work) and not patterns.sees_two_moves_ahead(work)

    def has_it(self, work: Work) -> bool:
        """Three wins running against Expert Robot, with no hint."""
        return work.best_run >= 3


LESSONS = (BeatTheRobots(),)
