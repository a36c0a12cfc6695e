"""Why a move in Pontoon wins, as facts that can be checked against the grid.

A move wins when it leaves the other player a lost position, so every reason here says why the
player to move is lost. A move that loses is explained by the reply that beats it. `positions`
describes the ladder. Nothing here is in words: hints, reviews and puzzles share one wording.
"""

from dataclasses import dataclass

from parlour.pontoon.positions import GridPosition

Replies = tuple[tuple[int, int], ...]
"""Values that the loser may take, each with a reply that beats it."""

_MOST_EXCEPTIONS = 2  # with more, the rule is no help


@dataclass(frozen=True)
class NoSafeSquare:
    """Every free square goes over the limit."""


@dataclass(frozen=True)
class LadderHolds:
    """The total is a rung, and there are enough squares to make all the rest, whatever is taken."""


@dataclass(frozen=True)
class LadderHoldsForNow:
    """The total is a rung, and making the next one wins, but a value could run out on the way."""

    scarce: int
    exceptions: Replies
    """The values after which making the next rung is impossible, or loses."""


@dataclass(frozen=True)
class RunOut:
    """The value that would make the next rung is gone."""

    value: int
    replies: Replies
    rungs: tuple[int, ...]
    """The totals that the replies make, if every one is a rung. Otherwise empty."""


@dataclass(frozen=True)
class WillRunOut:
    """The loser can make the next rung. The winner then takes one value until its reply is gone."""

    taking: int
    times: int
    needed: int
    rung: int
    """The rung that the loser then cannot make."""
    replies: Replies


@dataclass(frozen=True)
class NoShortReason:
    """Only trying every move shows it."""

    replies: Replies


Reason = NoSafeSquare | LadderHolds | RunOut | LadderHoldsForNow | WillRunOut | NoShortReason

_CLEAREST_FIRST = (NoSafeSquare, LadderHolds, RunOut, LadderHoldsForNow, WillRunOut, NoShortReason)


def clearest_win(position: GridPosition) -> int:
    """The winning value that is easiest to explain. The position must have one."""

    def difficulty(value: int) -> int:
        return _CLEAREST_FIRST.index(type(why_lost(position.after(value))))

    return min(reversed(position.winning), key=difficulty)


def why_lost(position: GridPosition) -> Reason:
    """The simplest true reason why the player to move, who has no winning move, loses."""
    if not position.safe:
        return NoSafeSquare()
    if position.step == 0:
        found = _on_a_rung(position)
    elif position.step in position.free:
        found = _will_run_out(position)
    else:
        found = _run_out(position)
    return found or NoShortReason(_replies(position))


def scarce_value(position: GridPosition) -> int | None:
    """From a rung, a value that the mover can make run out before the other reaches the limit."""
    rounds = len(position.rungs)
    for taken in position.values:
        reply = position.stride - taken
        stock, replies = position.free.count(taken), position.free.count(reply)
        if reply == taken:  # each round uses two, so an odd one is left with no reply
            if stock % 2 and stock < 2 * rounds:
                return reply
        elif replies < min(stock, rounds):
            return reply
    return None


def _replies(position: GridPosition) -> Replies:
    """A winning reply to each safe value: the one that makes a rung, where that wins."""
    replies = []
    for value in position.safe:
        after = position.after(value)
        winning = after.winning
        replies.append((value, after.step if after.step in winning else winning[-1]))
    return tuple(replies)


def _on_a_rung(position: GridPosition) -> Reason | None:
    scarce = scarce_value(position)
    if scarce is None:
        return LadderHolds()
    replies = _replies(position)
    exceptions = tuple(pair for pair in replies if sum(pair) != position.stride)
    if len(exceptions) <= _MOST_EXCEPTIONS and 2 * len(exceptions) < len(replies):
        return LadderHoldsForNow(scarce, exceptions)
    return None


def _run_out(position: GridPosition) -> Reason:
    replies = _replies(position)
    made = {position.total + value + reply for value, reply in replies}
    rungs = tuple(sorted(made)) if made.issubset(position.rungs) else ()
    return RunOut(position.step, replies, rungs)


def _will_run_out(position: GridPosition) -> Reason | None:
    on_the_rung = position.after(position.step)
    for times in range(1, len(on_the_rung.rungs) + 1):
        for taking in on_the_rung.winning:
            if _is_gone_after(on_the_rung, taking, times):
                needed, rung = position.stride - taking, on_the_rung.rungs[times - 1]
                return WillRunOut(taking, times, needed, rung, _replies(position))
    return None


def _is_gone_after(position: GridPosition, taking: int, times: int) -> bool:
    """Whether, from a rung, taking one value that many times wins by leaving no reply to it."""
    needed = position.stride - taking
    for time in range(1, times + 1):
        if taking not in position.winning:
            return False
        position = position.after(taking)
        if needed not in position.free:
            return time == times
        position = position.after(needed)
    return False
