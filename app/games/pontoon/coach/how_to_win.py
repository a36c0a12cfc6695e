"""How to win at Pontoon: the pattern for any house rules, and where it fails."""

from functools import lru_cache

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.coach.views.coach import Principle
from app.common import effort
from app.common.text import percent
from app.games.pontoon.adapter import PONTOON
from app.games.pontoon.play.explaining import one, why_it_loses, why_it_wins, why_lost
from app.games.pontoon.play.options import PontoonRulesForm, name_of
from app.web import limits
from parlour.messages import Message, Text, _, listing, ngettext, paragraph
from parlour.pontoon import principles as habits
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.reasons import clearest_win, scarce_value
from parlour.pontoon.rules import USUAL, Pontoon

blueprint = Blueprint("pontoon_advice", __name__)


# This address is more exact than that of the page which other games share, so it is chosen first.
@blueprint.get("/pontoon/how-to-win")
def page() -> ResponseReturnValue:
    """The advice for the rules in the URL, folded away until the reader asks for it."""
    limits.spend(limits.SOLVING)
    form = PontoonRulesForm(request.args)
    is_valid = form.validate()
    rules = form.house
    html = render_template(
        "games/pontoon/how_to_win.html",
        kind=PONTOON,
        form=form,
        rules=rules,
        rules_name=name_of(rules),
        is_usual=_has_usual_numbers(rules),
        principles=principles(rules) if is_valid else (),
    )
    return html, 200 if is_valid else 422


def principles(rules: Pontoon = USUAL) -> list[Principle]:
    """Advice that starts with a game's last move, and works backward."""
    start = GridPosition.even_start(rules)
    is_usual = _has_usual_numbers(rules)
    finishing, climbing, counting = _usual_figures() if is_usual else (None, None, None)
    return [
        Principle(
            _("Make {limit} whenever you can", limit=rules.limit),
            _("Then the other player cannot keep the total below {bust}.", bust=rules.limit + 1),
            paragraph(finishing),
        ),
        Principle(
            _("Keep to the pattern: {totals}", totals=listing(start.rungs)),
            _the_pattern(start),
            paragraph(climbing),
        ),
        Principle(_("Count what is left"), _where_it_fails(start), paragraph(counting)),
    ]


def _has_usual_numbers(rules: Pontoon) -> bool:
    return (rules.limit, rules.highest) == (USUAL.limit, USUAL.highest)


def _the_pattern(start: GridPosition) -> Text:
    if len(start.rungs) == 1 and start.step:
        rule = _("The limit is so low that one square can make it.")
    else:
        rule = _(
            "Whatever the other player takes, you can make your two squares add up to {stride}: "
            "if they take a 1, you take {a_highest}. So count back from {limit} in steps of "
            "{stride}. Once you have made one of those totals, you can make the next.",
            a_highest=one(start.rules.highest),
            stride=start.stride,
            limit=start.rules.limit,
        )
    if start.step:
        opening = _(
            "With plenty of every number, go first and take {a_value}.", a_value=one(start.step)
        )
    else:
        opening = _("The steps lead back to 0, so with plenty of every number, go second.")
    return paragraph(rule, opening)


def _where_it_fails(start: GridPosition) -> Text:
    """What becomes of the pattern on an even deal, which is the one grid that everyone can try."""
    warning = _(
        "The pattern breaks when a number runs out, so check that the squares you will need are "
        "there. If the other player is the one making those totals, use up a number that they "
        "will need."
    )
    # The position in which the player who is keeping to the pattern has just joined it.
    joined = start.after(start.step) if start.step else start
    if scarce_value(joined) is None:
        verdict: Text = _("On an even deal there are enough of every number, and the pattern wins.")
    elif not joined.winning:
        holds = _("On an even deal the pattern gives a winning start, but you must go on counting.")
        verdict = paragraph(holds, why_lost(joined))
    else:
        verdict = paragraph(
            _("On an even deal the pattern fails."),
            why_it_loses(start, start.step)
            if start.step
            else why_it_wins(start, clearest_win(start)),
        )
    return paragraph(warning, verdict, _openings(start))


def _openings(start: GridPosition) -> Message:
    if not start.winning:
        return _("No first move wins there, so go second.")
    return ngettext(
        "The only first move that wins there is {values}.",
        "The first moves that win there are {values}.",
        len(start.winning),
        values=listing(start.winning),
    )


def _usual_figures() -> tuple[Message, Message, Message]:
    """What each principle is worth. Under other rules, this could take many seconds."""
    return effort.run(_work_out_figures, heavy=_work_out_figures.cache_info().currsize == 0)


@lru_cache(maxsize=1)  # without it, the page takes a hundred times as long
def _work_out_figures() -> tuple[Message, Message, Message]:
    easy_robot = PONTOON.robot("easy")
    won_by_ladder, won_by_counting = habits.openings()
    return (
        _(
            "With five squares of each value, this alone beats {robot} in {chance} of games. "
            "Taking any safe square wins {chance_without}.",
            robot=easy_robot,
            chance=percent(habits.chance_to_win(habits.finishing)),
            chance_without=percent(habits.chance_to_win(habits.careless)),
        ),
        _(
            "On the same grid, this beats {robot} in {chance} of games.",
            robot=easy_robot,
            chance=percent(habits.chance_to_win(habits.climbing)),
        ),
        _(
            "Against best play, opening with {a_value} wins on {by_ladder} of random grids, "
            "but a first player who counts can win on {by_counting}.",
            a_value=one(habits.EVEN_GRID.step),
            by_ladder=percent(won_by_ladder),
            by_counting=percent(won_by_counting),
        ),
    )
