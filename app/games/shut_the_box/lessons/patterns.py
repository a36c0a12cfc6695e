"""The ways of going wrong at Shut the Box: what to count at each roll, and when that is a pattern.

Only the first try at a roll is counted, because the board's help shapes the later ones.
"""

from app.classes.model.activity import Pattern
from app.classes.model.chance import Share
from app.classes.model.work import ANY_KIND, Slip, Work, one_question
from app.games.shut_the_box.lessons.answers import AnsweredRoll
from parlour.messages import _

OUT_BY_ONE, COPIES, STOPS, GIVES_UP = "out_by_one", "copies", "one_box", "gives_up"

# More signs: being right first time when one box would do, and when it takes several.
_RIGHT_WITH_ONE, _RIGHT_WITH_SEVERAL = "right_with_one", "right_with_several"
_SLIP_WAS_GIVING_UP = "slip_was_giving_up"

_BY_CHANCE = 0.01
_ANY_ONE_KIND = 0.3  # of wild guesses, fewer than this are out by one, or say "I can't go"

_TRY_EACH_BOX = _(
    "Before they say “I can't go”, have them try each open box in turn, and ask: "
    "how many more would I need?"
)


def work_of_roll(roll: AnsweredRoll) -> Work:
    """One roll, with the signs that it had the occasion to show."""
    tried, ways = roll.tries[0] if roll.tries else None, roll.ways
    signs: dict[str, bool] = {}
    if tried:
        signs[OUT_BY_ONE] = abs(sum(tried) - roll.total) == 1
    if tried is not None and ways:
        signs[_SLIP_WAS_GIVING_UP] = not tried
    if roll.can_copy_dice and not roll.can_copy_total:
        signs[COPIES] = roll.is_right and set(roll.shut) == set(roll.dice)
    if roll.has_one_box:
        signs[_RIGHT_WITH_ONE] = roll.is_right
    elif ways:
        signs[_RIGHT_WITH_SEVERAL] = roll.is_right
        signs[GIVES_UP] = tried == ()
        # The easier board takes no short answer, so there whoever stops must guess on.
        signs[STOPS] = tried is not None and (len(tried) == 1 or roll.shows_total)

    slips: dict[str, Slip] = {}
    if tried is not None:
        fits = [name for name in (OUT_BY_ONE, STOPS) if signs.get(name)]
        fits += [] if tried else [GIVES_UP]
        fits += [COPIES] if roll.is_real else []  # a copier slips where there is nothing to copy
        slip = Slip(roll.dice, tuple(sorted(roll.open)), tried, ways[0] if ways else ())
        slips = dict.fromkeys([*fits, ANY_KIND], slip)
    real = Share.once(roll.is_right) if roll.is_real else Share()
    return one_question(roll.total, roll.is_right, real, signs, slips)


def patterns_in(work: Work) -> list[Pattern]:
    """Where one pattern would explain another away, only the first is named."""
    copies = _copies(work)
    too_soon = None if copies else _gives_up(work) or _never_looks(work) or _stops_at_one_box(work)
    # Whoever stops at the nearest box is often one short, without having miscounted.
    out_by_one = None if too_soon and too_soon.name == STOPS else _out_by_one(work)
    return [pattern for pattern in (copies, too_soon, out_by_one) if pattern]


def _copies(work: Work) -> Pattern | None:
    copied = work.sign(COPIES)
    is_lost_without = work.real.fraction <= 0.5 and _leads(copied, work.real)
    if not (copied.fraction >= 0.8 and is_lost_without):
        return None
    return Pattern(
        COPIES,
        _("Copies the dice"),
        _(
            "Chose the boxes that match the dice, such as 2 and 5 for a 2 and a 5, on {times} of "
            "the {all} rolls where that works. Goes wrong when there is no such pair, as here.",
            times=copied.times,
            all=copied.out_of,
        ),
        _(
            "Roll two dice, and cover the boxes that match them. Ask how many spots there are "
            "altogether, and then for another way to make that many."
        ),
    )


def _gives_up(work: Work) -> Pattern | None:
    gave_up = work.sign(GIVES_UP)
    if not _explains_trouble_with_several(gave_up, work):
        return None
    return Pattern(
        GIVES_UP,
        _("Says “I can't go” when two or three boxes would do"),
        _(
            "Said so on {times} of {all} rolls that needed more than one box.",
            times=gave_up.times,
            all=gave_up.out_of,
        ),
        _TRY_EACH_BOX,
    )


def _never_looks(work: Work) -> Pattern | None:
    gave_up = work.sign(_SLIP_WAS_GIVING_UP)
    if not _is_usual_slip(gave_up):
        return None
    return Pattern(
        GIVES_UP,
        _("Says “I can't go” when they can"),
        _(
            "That was {times} of their {all} wrong answers.",
            times=gave_up.times,
            all=gave_up.out_of,
        ),
        _TRY_EACH_BOX,
    )


def _stops_at_one_box(work: Work) -> Pattern | None:
    if not _explains_trouble_with_several(work.sign(STOPS), work):
        return None
    one, several = work.sign(_RIGHT_WITH_ONE), work.sign(_RIGHT_WITH_SEVERAL)
    return Pattern(
        STOPS,
        _("Stops at one box"),
        _(
            "Of all their rolls, one box could make {ones}, and they got {one} right. "
            "Another {mores} took two or more boxes, and they got {more} right.",
            one=one.times,
            ones=one.out_of,
            more=several.times,
            mores=several.out_of,
        ),
        _(
            "Count out the total in counters, and split them into two piles. "
            "Find a box for each pile, then split them another way."
        ),
    )


def _out_by_one(work: Work) -> Pattern | None:
    near = work.sign(OUT_BY_ONE)
    if not _is_usual_slip(near):
        return None
    return Pattern(
        OUT_BY_ONE,
        _("Out by one"),
        _(
            "{times} of {all} wrong answers were one too many or one too few.",
            times=near.times,
            all=near.out_of,
        ),
        _(
            "Count on together along a number line, one jump for each spot. "
            "Watch whether they count the number that they start on."
        ),
    )


def _is_usual_slip(kind: Share) -> bool:
    """Whether most wrong answers are of one kind."""
    return kind.fraction >= 0.6 and kind.chance_at(_ANY_ONE_KIND) < _BY_CHANCE


def _explains_trouble_with_several(slips: Share, work: Work) -> bool:
    """Whether the pupil manages one box but not several, and mostly goes wrong in this way."""
    one, several = work.sign(_RIGHT_WITH_ONE), work.sign(_RIGHT_WITH_SEVERAL)
    is_most = slips.times >= 2 / 3 * (several.out_of - several.times)
    return is_most and slips.fraction >= 0.3 and one.fraction >= 0.8 and _leads(one, several)


def _leads(share: Share, other: Share) -> bool:
    return share.chance_of_lead_over(other) < _BY_CHANCE
