"""The Shut the Box lessons: playing alone, at one of the two levels of practice."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import cast

from msgspec.structs import replace

from app.classes.model.activity import PUPIL, Activity
from app.classes.model.work import Work
from app.games.shut_the_box.adapter import SHUT_THE_BOX
from app.games.shut_the_box.play.sums import PracticeGame, tray_for
from app.games.shut_the_box.play.variant import Variant
from app.games.shut_the_box.play.work import Sum, work_of
from app.tables.model.kind import Pending
from app.tables.model.rounds import Round
from app.web import charts
from parlour.messages import Message, _
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.rules import BoxGame


@dataclass(eq=False)
class Practice(Activity):
    """A question is a roll that the pupil has answered. A win is shutting the box."""

    name: str
    title: Message
    blurb: Message
    rules: Variant
    kind = SHUT_THE_BOX

    def deal(self, rules: Variant, rng: Random) -> BoxGame:
        """A box for one."""
        return rules.start(1, rng)

    def work_in(self, played: Round, pending: Pending, robot: str | None) -> Work:
        """The sums count as they are answered, and the score once the game is over."""
        game = cast(PracticeGame, played.game)
        sums = _sums_in(game, pending)
        work = Work(
            met=dict(Counter(each.total for each in sums)),
            missed=dict(Counter(each.total for each in sums if each.misses)),
            gave_up=sum(each.wrong_cant_go > 0 for each in sums),
            rolls=dict(Counter(sum(dice) for kind, dice in game.log if kind == "roll")),
            wrong_tries=0 if tray_for(game, pending).shows_as_made else len(game.misses),
        )
        if turn := work_of(played.record_of(PUPIL), PUPIL):
            won = int(not game.open)
            return replace(work, games=1, wins=won, score=turn.score, given_away=turn.given_away)
        return work

    def needs_help(self, work: Work) -> bool:
        """At least five sums, and under 60% right first time."""
        return work.questions >= 5 and 100 * work.right < 60 * work.questions

    def has_it(self, work: Work) -> bool:
        """At least ten sums, and 90% right first time."""
        return work.questions >= 10 and 100 * work.right >= 90 * work.questions

    def dice_chart(self, work: Work) -> charts.Chart:
        """For this game's part of the report: the class's rolls beside the exact odds."""
        odds, title = chances(2), _("The class's rolls beside the exact odds")
        seen = [work.rolls.get(total, 0) for total in odds]
        chart = charts.against_exact(title, _("Dice total"), 2, seen, [*odds.values()])
        labels = _("The class"), _("Exact odds")
        return chart._replace(
            key=dict(zip(chart.key, labels, strict=True)),
            columns=(_("Dice total"), _("Times"), *labels),
        )


def _sums_in(game: PracticeGame, pending: Pending) -> list[Sum]:
    """Each roll that has had any answer, though the game may be unfinished."""
    rolls: list[Sum] = []
    for kind, numbers in game.log:
        if kind == "roll":
            rolls.append(Sum(sum(numbers)))
        elif kind == "miss" and numbers:
            rolls[-1] = replace(rolls[-1], wrong_sums=(*rolls[-1].wrong_sums, numbers))
        elif kind == "miss":
            rolls[-1] = replace(rolls[-1], wrong_cant_go=rolls[-1].wrong_cant_go + 1)
    is_last_unanswered = game.log[-1].kind == "roll" and not tray_for(game, pending).shows_as_made
    return rolls[:-1] if is_last_unanswered else rolls


LESSONS = (
    Practice(
        "adding",
        _("Adding"),
        _("The board adds up the dice. Pupils find boxes that make the total."),
        Variant(practice="on"),
    ),
    Practice(
        "sums",
        _("Sums"),
        _("Pupils add up the dice too, check their answer, and say when they can't go."),
        Variant(practice="sums"),
    ),
)
