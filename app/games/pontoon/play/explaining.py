"""Pontoon's reasons in words, for hints, reviews, retries, puzzles and How to win.

The sentences name no player, so the same ones serve whoever is winning and whoever is reading.
Players are told of "the pattern", which the code calls the ladder.
"""

from parlour.messages import Message, Text, _, listing, ngettext, paragraph
from parlour.pontoon import reasons
from parlour.pontoon.positions import GridPosition


def one(value: int) -> Message:
    """A square of that value, as in "a 3" or "an 8"."""
    return _("an {value}", value=value) if value == 8 else _("a {value}", value=value)


def advice(position: GridPosition, value: int, briefly: bool = False) -> Text:
    """Tell the player to take a winning value, and why."""
    after = position.after(value)
    take = _("Take {a_value}, to make {total}.", a_value=one(value), total=after.total)
    return paragraph(take, why_lost(after, briefly))


def why_it_wins(position: GridPosition, value: int) -> Text:
    """What a winning value makes, and why that wins."""
    after = position.after(value)
    makes = _(
        "Taking {a_value} makes {total}, and leads to a win.", a_value=one(value), total=after.total
    )
    return paragraph(makes, why_lost(after, briefly=True))


def why_it_loses(position: GridPosition, value: int, best: int | None = None) -> Text:
    """What a losing value makes, the reply that beats it, and why that does.

    `best` is a winning value whose reason has just been given, and so need not be given again.
    """
    after = position.after(value)
    if after.total > position.rules.limit:
        return _(
            "Taking {a_value} makes {total}, which does not keep the total below {bust}.",
            a_value=one(value),
            total=after.total,
            bust=position.rules.limit + 1,
        )
    reply = reasons.clearest_win(after)
    beaten = _(
        "Taking {a_value} makes {total}, and loses to {a_reply}, which makes {then}.",
        a_value=one(value),
        total=after.total,
        a_reply=one(reply),
        then=after.total + reply,
    )
    why = why_lost(after.after(reply), briefly=True)
    if best and why == why_lost(position.after(best), briefly=True):
        return beaten
    return paragraph(beaten, why)


def compare(position: GridPosition, played: int) -> Text:
    """The winning value that is easiest to explain, beside a losing one that was played."""
    best = reasons.clearest_win(position)
    return paragraph(why_it_wins(position, best), why_it_loses(position, played, best))


def why_lost(position: GridPosition, briefly: bool = False) -> Text:
    """Why the player to move cannot win. `briefly` leaves out replies that the reason can spare."""
    reason, rungs = reasons.why_lost(position), position.rungs
    match reason:
        case reasons.NoSafeSquare():
            return _(
                "From {total}, no square keeps the total below {bust}.",
                total=position.total,
                bust=position.rules.limit + 1,
            )
        case reasons.LadderHolds():
            return _(
                "From {total}, each square has a reply so that the two add up to {stride}, "
                "which makes {totals}.",
                total=position.total,
                stride=position.stride,
                totals=listing(rungs),
            )
        case reasons.LadderHoldsForNow():
            return _holds_for_now(position, reason)
        case reasons.RunOut():
            gone = _(
                "From {total} it takes {a_value} to make {rung}, and there is no {value} left.",
                total=position.total,
                a_value=one(reason.value),
                value=reason.value,
                rung=rungs[0],
            )
            if reason.rungs:
                return paragraph(_pattern(position), gone, _back_on_the_ladder(reason.rungs))
            return paragraph(_pattern(position), gone, None if briefly else _list(reason.replies))
        case reasons.WillRunOut():
            replies = None if briefly else _list(reason.replies)
            return paragraph(_pattern(position), _will_run_out(position, reason), replies)
        case reasons.NoShortReason():
            return paragraph(_("No short rule explains it."), _list(reason.replies))


def _pattern(position: GridPosition) -> Message | None:
    """Why the next rung matters, unless it is the limit itself."""
    if len(position.rungs) == 1:
        return None
    return _(
        "The pattern is {totals}, in steps of {stride}.",
        totals=listing(position.rungs),
        stride=position.stride,
    )


def _holds_for_now(position: GridPosition, reason: reasons.LadderHoldsForNow) -> Text:
    rule = _(
        "From {total}, replies that add up to {stride} lead to {totals}.",
        total=position.total,
        stride=position.stride,
        totals=listing(position.rungs),
    )
    if reason.exceptions:
        catch = _(
            "But the {scarce}s could run out. To win, answer {replies} instead.",
            scarce=reason.scarce,
            replies=listing(map(_reply, reason.exceptions)),
        )
    else:
        catch = _(
            "That works as far as {rung}, and then the {scarce}s could run out.",
            rung=position.rungs[0],
            scarce=reason.scarce,
        )
    return paragraph(rule, catch)


def _back_on_the_ladder(rungs: tuple[int, ...]) -> Message:
    return ngettext(
        "Whatever is taken instead, the reply can make {totals}.",
        "Whatever is taken instead, the reply can make one of {totals}.",
        len(rungs),
        totals=listing(rungs),
    )


def _will_run_out(position: GridPosition, reason: reasons.WillRunOut) -> Message:
    if reason.times == 1:
        sentence = _(
            "From {total}, {a_step} makes {first}, but after {a_taken} there is then no {needed} "
            "left to make {rung}."
        )
    else:
        sentence = _(
            "From {total}, {a_step} makes {first}, but then each {taken} needs {a_needed} in "
            "reply, and the {needed}s run out before {rung}."
        )
    return sentence.format(
        total=position.total,
        a_step=one(position.step),
        first=position.rungs[0],
        taken=reason.taking,
        a_taken=one(reason.taking),
        needed=reason.needed,
        a_needed=one(reason.needed),
        rung=reason.rung,
    )


def _list(replies: reasons.Replies) -> Message:
    return _("The way to win is to answer {replies}.", replies=listing(map(_reply, replies)))


def _reply(pair: tuple[int, int]) -> Message:
    return _("{value} with {reply}", value=pair[0], reply=pair[1])
