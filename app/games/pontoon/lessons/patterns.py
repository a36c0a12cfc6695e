"""The ways of going wrong at Pontoon: what to count at each move, and when that is a pattern."""

from msgspec.structs import replace

from app.classes.model.activity import NEEDS_HELP_UNDER, Pattern
from app.classes.model.chance import Share
from app.classes.model.work import ANY_KIND, Slip, Work, one_question
from parlour.messages import _
from parlour.pontoon.rules import PontoonGame
from parlour.pontoon.solver import winning_squares

GOES_OVER, ONE_AHEAD = "goes_over", "one_move_ahead"

# More signs: keeping the win with the limit out of reach, within two moves, and within one.
_RIGHT_EARLY, _RIGHT_LATE, _RIGHT_AT_LAST = "right_early", "right_late", "right_at_last"

_BY_CHANCE = 0.05
_CARELESS = 0.05  # how often anyone might go over by a slip of the finger
_SURE = 0.85  # the share of right moves from someone who knows what to do
_GUESS_IS_SAFE, _GUESS_WINS = 0.5, 0.3  # roughly, near the limit

WORK_BACKWARD = _(
    "Start a game near the limit, with counters. Before each move, ask: "
    "what could the robot do next? Then start a little further back."
)


def work_of_move(position: PontoonGame, square: int, help_given: bool | None) -> Work:
    """One of the pupil's moves. If it is not known whether it had a hint, it shows nothing."""
    value, room = position.values[square], position.rules.limit - position.total
    free = sorted({position.values[each] for each in position.free})
    winning = sorted({position.values[each] for each in winning_squares(position)})
    is_right = value in winning and not help_given
    is_real = help_given is not None and 0 < len(winning) < len(free)

    signs: dict[str, bool] = {}
    if help_given is False and free[0] <= room < free[-1]:
        signs[GOES_OVER] = value > room
    if is_real:
        signs[_RIGHT_EARLY if room > free[-1] else _RIGHT_AT_LAST] = is_right
    if is_real and room <= 2 * free[-1] + 1:
        signs[_RIGHT_LATE] = is_right

    fits = [GOES_OVER] if signs.get(GOES_OVER) else []
    if winning and value not in winning and room > free[-1]:
        fits.append(ONE_AHEAD)
    if fits or (winning and value not in winning):
        fits.append(ANY_KIND)
    answer = tuple(winning or [each for each in free if each <= room])
    slip = Slip((position.total, position.rules.limit), tuple(free), (value,), answer)
    real = Share.once(is_right) if is_real else Share()
    work = one_question(position.total, value in winning, real, signs, dict.fromkeys(fits, slip))
    return work if winning else replace(work, met={}, missed={})  # no move could have been right


def sees_two_moves_ahead(work: Work) -> bool:
    """Whether the pupil is sure of the end of a game, whatever they make of its opening."""
    late = work.sign(_RIGHT_LATE)
    return late.out_of >= 3 and late.fraction >= _SURE


def patterns_in(work: Work) -> list[Pattern]:
    """Whoever goes over does not yet look even one move ahead, so at most one is named."""
    pattern = _goes_over(work) or _looks_one_move_ahead(work)
    return [pattern] if pattern else []


def _goes_over(work: Work) -> Pattern | None:
    over = work.sign(GOES_OVER)
    if over.chance_at(_CARELESS) >= _BY_CHANCE:
        return None
    return Pattern(
        GOES_OVER,
        _("Goes over needlessly"),
        _(
            "Went over the limit on {times} of {all} moves where that could be avoided.",
            times=over.times,
            all=over.out_of,
        ),
        _(
            "Before each move, have them say the total, and how many more would reach the limit. "
            "Then point to every square that is safe."
        ),
    )


def _looks_one_move_ahead(work: Work) -> Pattern | None:
    over, early, late = work.sign(GOES_OVER), work.sign(_RIGHT_EARLY), work.sign(_RIGHT_LATE)
    safe = Share(over.out_of - over.times, over.out_of)
    at_last = work.sign(_RIGHT_AT_LAST)
    by_luck = safe.chance_at(_GUESS_IS_SAFE) * at_last.chance_at(_GUESS_WINS)
    # Whoever looks one move ahead takes a win that is one move away.
    is_sure = over.fraction <= _CARELESS and at_last.fraction >= _SURE
    sees_the_limit = is_sure and by_luck < _BY_CHANCE
    guesses_early = early.fraction <= 0.5 and early.is_likely_under(NEEDS_HELP_UNDER)
    slips_late = late.times < late.out_of and not sees_two_moves_ahead(work)
    if not (sees_the_limit and guesses_early and slips_late and early.out_of >= 8):
        return None
    return Pattern(
        ONE_AHEAD,
        _("Looks only one move ahead"),
        _(
            "Keeps within the limit, but found {times} of {all} winning moves earlier in the game.",
            times=early.times,
            all=early.out_of,
        ),
        WORK_BACKWARD,
    )
