"""The Pontoon lesson: find the way to win, against one robot after another."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import cast

from app.classes.model.activity import PUPIL, Activity
from app.classes.model.work import Work
from app.games.pontoon.adapter import PONTOON
from app.tables.model.kind import Pending
from app.tables.model.rounds import Round
from parlour.messages import _
from parlour.pontoon.review import review
from parlour.pontoon.rules import Pontoon, PontoonGame
from parlour.pontoon.solver import winning_squares

_ROBOTS = ("easy", "medium", "perfect")


class BeatTheRobots(Activity):
    """A question is a move made with a win in hand, and it is right if it keeps the win."""

    name = "pontoon"
    title = _("Pontoon")
    blurb = _("Beat three robots in turn. There is always a way to win: can they find it?")
    kind = PONTOON
    rules = Pontoon(deal="even")
    has_options = True
    has_hints = True

    def robot(self, so_far: Work) -> str:
        """The next robot after each win."""
        return _ROBOTS[min(so_far.wins, len(_ROBOTS) - 1)]

    def deal(self, rules: Pontoon, rng: Random) -> PontoonGame:
        """The pupil gets the side that can force a win."""
        game = rules.start(2, rng, order=(PUPIL, 1 - PUPIL))
        return game if winning_squares(game) else replace(game, first=1 - PUPIL)

    def work_in(self, played: Round, pending: Pending, robot: str | None) -> Work:
        """The totals at which the pupil held a win, and those at which they let it go."""
        game = cast(PontoonGame, played.game)
        met, missed = Counter[int](), Counter[int]()
        for before, after in pairwise(review(game)):
            if before.game.turn == PUPIL == before.leader:
                met[before.game.total] += 1
                missed[before.game.total] += bool(after.missed)
        won = PUPIL in game.winners
        return Work(
            met=dict(met),
            missed=dict(+missed),
            games=int(game.turn is None),
            wins=int(won),
            run=int(won and robot == _ROBOTS[-1] and not played.lineup.hinted),
        )

    def needs_help(self, work: Work) -> bool:
        """At least three games, and no win."""
        return work.games >= 3 and not work.wins

    def has_it(self, work: Work) -> bool:
        """Three wins running against Expert Robot, with no hint."""
        return work.best_run >= 3


LESSONS = (BeatTheRobots(),)
