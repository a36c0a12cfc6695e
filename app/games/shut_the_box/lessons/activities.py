"""The Shut the Box lessons: playing alone, at one of the two levels of practice."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import cast

from msgspec.structs import replace

from app.classes.model.activity import PUPIL, Activity, Pattern, Plan, Playing
from app.classes.model.chance import Share
from app.classes.model.work import Work, added_up
from app.games.shut_the_box.adapter import SHUT_THE_BOX
from app.games.shut_the_box.lessons import patterns, plans
from app.games.shut_the_box.lessons.answers import answers_in
from app.games.shut_the_box.play.sums import PracticeGame, tray_for
from app.games.shut_the_box.play.variant import Variant
from app.games.shut_the_box.play.work import work_of
from app.web import charts
from parlour.messages import Message, _, ngettext
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.rules import BoxGame


@dataclass(eq=False)
class Practice(Activity):
    """A question is a roll that the pupil has answered. A win is shutting the box."""

    name: str
    title: Message
    blurb: Message
    plan: Plan
    rules: Variant
    """It needs a `practice`, or there would be no sums to judge, and two dice for `dice_chart`."""
    next_step: Message | None = None
    kind = SHUT_THE_BOX
    measure = _("Right, of sums that needed adding")
    advice = _(
        "Work through these rolls together, with counters on a ten-frame. "
        "Have them say each sum aloud before they flip a box."
    )

    def deal(self, rules: Variant, rng: Random) -> BoxGame:
        """A box for one."""
        return rules.start(1, rng)

    def work_in(self, playing: Playing) -> Work:
        """The sums count as they are answered, and the score once the game is over."""
        game = cast(PracticeGame, playing.round.game)
        answers = answers_in(game, playing.pending)
        work = replace(
            added_up(map(patterns.work_of_roll, answers)),
            gave_up=sum(() in roll.tries for roll in answers),
            rolls=dict(Counter(sum(dice) for kind, dice in game.log if kind == "roll")),
            wrong_tries=0 if tray_for(game, playing.pending).shows_as_made else len(game.misses),
        )
        if turn := work_of(playing.round.record_of(PUPIL), PUPIL):
            won = int(not game.open)
            return replace(work, games=1, wins=won, score=turn.score, given_away=turn.given_away)
        return work

    def evidence(self, real: Share) -> Message:
        """Leaving out the rolls that copying would answer."""
        return ngettext(
            "Right first time in {right} of {count} sum that needed adding.",
            "Right first time in {right} of {count} sums that needed adding.",
            real.out_of,
            right=real.times,
        )

    def patterns_in(self, work: Work) -> list[Pattern]:
        """Copying, giving up, stopping at one box, or being out by one."""
        return patterns.patterns_in(work)

    def dice_chart(self, work: Work) -> charts.Chart:
        """The class's rolls beside the exact odds."""
        odds, title = chances(2), _("The class's rolls beside the exact odds")
        seen = [work.rolls.get(total, 0) for total in odds]
        chart = charts.against_exact(title, _("Dice total"), 2, seen, [*odds.values()])
        labels = _("The class"), _("Exact odds")
        return chart._replace(
            key=dict(zip(chart.key, labels, strict=True)),
            columns=(_("Dice total"), _("Times"), *labels),
        )


ADDING = Practice(
    "adding",
    _("Adding"),
    _("The board adds up the dice. Pupils find boxes that make the total."),
    plans.ADDING,
    Variant(practice="on"),
)
SUMS = Practice(
    "sums",
    _("Sums"),
    _("Pupils add up the dice too, check their answer, and say when they can't go."),
    plans.SUMS,
    Variant(practice="sums"),
    _("Ask them to find every way to make each roll, and to say which leaves the best boxes."),
)
# The report may move a pupil from one level to the next. Levels are told apart by their `rules`.
ADDING.levels = SUMS.levels = (ADDING, SUMS)

LESSONS: tuple[Practice, ...] = (ADDING, SUMS)
"""Each is a `Practice`, because this game's `lessons.html` draws its `dice_chart`."""
