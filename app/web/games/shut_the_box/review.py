"""The review of a game of Shut the Box."""

from collections.abc import Sequence
from itertools import accumulate

from app.games.shut_the_box.analysis.review import Step, TurnReview, review
from app.games.shut_the_box.analysis.solver import solver_for
from app.games.shut_the_box.rules import BoxGame
from app.text import listing, percent
from app.web.charts import Axes, Chart, as_percent
from app.web.games.shut_the_box.advice import DICE
from app.web.table.review import Review, Verdict

_EXPLANATION = (
    "Luck is how much a roll changed the {0}, with best play before and after. "
    "Cost is how much worse a choice was than the best one."
)


def describe(game: BoxGame, names: Sequence[str], step: int) -> Review:
    """The review, open at one step."""
    turns = review(game)
    # The step just before each turn, then the last step of all.
    starts = list(accumulate((len(turn.steps) for turn in turns), initial=0))
    step = min(max(step, 0), starts[-1])

    verdicts = [
        _verdict(game, names[turn.turn.seat], turn, start)
        for turn, start in zip(turns, starts, strict=False)
    ]
    verdicts += [
        Verdict(seat, f"{names[seat]} had no turn, because the box was already shut.")
        for seat in game.order[len(turns) :]
    ]
    nth = sum(end < step for end in starts[1:])
    turn, within = turns[nth], step - starts[nth]
    chart = _chart(turn, names[turn.turn.seat], within)
    explanation = _EXPLANATION.format(_measure(turn).lower())
    return Review(
        verdicts, step, starts[-1], step + 1, _comment(game, turn, within), chart, explanation
    )


def _verdict(game: BoxGame, name: str, turn: TurnReview, start: int) -> Verdict:
    did = f"scored {turn.turn.score}" if turn.turn.open else "shut the box"
    if turn.turn.seat in game.winners and not turn.stakes.alone:
        did += " and won"
    # At a big table the chance to win starts small, and so do luck and cost.
    slight = 0.5 if turn.stakes.alone else turn.start / 20
    dice = "ordinary" if abs(turn.luck) <= slight else "lucky" if turn.luck > 0 else "unlucky"
    choices = "perfect" if not turn.cost else "good" if turn.cost < slight else "costly"
    sentence = f"{name} {did}, with {dice} dice and {choices} choices."
    # Values are minus the score when playing alone, and people think of the score itself.
    scale = -1 if turn.stakes.alone else 100
    figures = (
        f"{_measure(turn)}: {_value(turn, turn.start)} at the start, {turn.luck * scale:+z.1f} "
        f"by luck, {-turn.cost * scale:+z.1f} by choices, {_value(turn, turn.end)} at the end."
        f"{' Lower is better.' if turn.stakes.alone else ''}"
    )
    if (worst := turn.costliest) is None:
        return Verdict(turn.turn.seat, sentence, step=start + 1, figures=figures)
    at = start + turn.steps.index(worst) + 1
    return Verdict(turn.turn.seat, sentence, _mistake(game, turn, worst), at, figures)


def _comment(game: BoxGame, turn: TurnReview, within: int) -> str:
    if not within:
        return f"{_measure(turn)}: {_value(turn, turn.start)}."
    step = turn.steps[within - 1]
    said = [_mistake(game, turn, step)] if step.cost else []
    if step.kind == "roll" and step.luck:
        kind = "Lucky: worth" if step.luck > 0 else "Unlucky: it cost"
        said.append(f"{kind} {_amount(turn, step.luck)}.")
    elif step.kind == "shut" and not step.cost:
        said.append("No move was better.")
    return " ".join([*said, f"{_measure(turn)}: {_value(turn, step.value)}."])


def _mistake(game: BoxGame, turn: TurnReview, step: Step) -> str:
    throw, cost = step.throw, _amount(turn, step.cost)
    if step.kind == "roll":
        dice = len(throw.dice)
        return f"Rolling {DICE[dice]} instead of {DICE[3 - dice]} cost {cost}."
    best = solver_for(game.rules).rank_moves(throw.open, throw.total, turn.stakes)[0]
    return f"Shutting {listing(throw.shut)} instead of {listing(best.boxes)} cost {cost}."


def _chart(turn: TurnReview, name: str, at: int) -> Chart:
    values = [abs(turn.start), *(abs(step.value) for step in turn.steps)]
    axes = Axes(0, len(turn.steps), top=max(values) * 1.1 if turn.stakes.alone else 1)
    lines, rows = [], [("Start", "", "", _value(turn, turn.start))]
    for n, step in enumerate(turn.steps, 1):
        rolled = step.kind == "roll"
        lines.append(
            axes.line("luck" if rolled else "cost", (n - 1, values[n - 1]), (n, values[n]))
        )
        rows.append(
            (
                f"Rolled {step.throw.total}" if rolled else f"Shut {listing(step.throw.shut)}",
                f"{step.luck * _scale(turn):+.1f}" if rolled else "",
                f"{step.cost * _scale(turn):.1f}",
                _value(turn, step.value),
            )
        )
    return Chart(
        title=f"{_measure(turn)} through {name}'s turn",
        x_label="Rolls and moves",
        x_ticks=axes.x_ticks(),
        y_ticks=axes.y_ticks("{:g}".format if turn.stakes.alone else as_percent),
        bars=[],
        lines=lines,
        dot=(axes.x(at), axes.y(values[at])),
        key={"luck": "A roll: luck", "cost": "A move: skill"},
        columns=("Step", "Luck", "Cost", _measure(turn)),
        rows=rows,
    )


def _measure(turn: TurnReview) -> str:
    return "Expected score" if turn.stakes.alone else "Chance to win"


def _value(turn: TurnReview, value: float) -> str:
    return f"{abs(value):.1f}" if turn.stakes.alone else percent(value, 1)


def _scale(turn: TurnReview) -> int:
    return 1 if turn.stakes.alone else 100


def _amount(turn: TurnReview, change: float) -> str:
    size = abs(change) * _scale(turn)
    figure = f"{size:.1f}" if size >= 0.05 else "under 0.1"
    return f"{figure} {'points' if turn.stakes.alone else 'percentage points'}"
