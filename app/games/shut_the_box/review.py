"""The review of a game of Shut the Box."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, cast

from app.errors import Refusal
from app.games.shut_the_box.advice import DICE
from app.games.shut_the_box.puzzle import puzzle_address
from app.games.shut_the_box.together import TogetherGame
from app.table.rounds import Round
from app.text import percent
from app.web.charts import Axes, Chart, as_percent
from app.web.table.review import Review, Verdict
from app.web.table.scene import Viewpoint, say
from parlour.messages import listing
from parlour.shut_the_box.review import Step, TurnReview, review
from parlour.shut_the_box.rules import BoxGame, ShutTheBox
from parlour.shut_the_box.solver import solver_for

_EXPLANATION = (
    "Luck is what a roll was worth, with best play before and after: plus when the dice helped, "
    "and minus when they did not. Cost is how much worse a choice was than the best one."
)
_RESULTS = {
    (False, False): (
        "{name} scored {score:,}.",
        "{name} scored {score:,}, with {dice} and {choices}.",
    ),
    (False, True): (
        "{name} scored {score:,} and won.",
        "{name} scored {score:,} and won, with {dice} and {choices}.",
    ),
    (True, False): ("{name} shut the box.", "{name} shut the box, with {dice} and {choices}."),
    (True, True): (
        "{name} shut the box and won.",
        "{name} shut the box and won, with {dice} and {choices}.",
    ),
}
"""By whether a player shut the box and whether they won: the result, then the result judged."""


class _Played(NamedTuple):
    """A turn's review, with where each of its steps is in the log, and which a stand-in made."""

    review: TurnReview
    entries: list[int]
    helped: set[int]
    halted: bool

    @property
    def mistakes(self) -> dict[int, Step]:
        """The player's own costly steps, by their numbers within the turn."""
        steps = enumerate(self.review.steps, 1)
        return {nth: step for nth, step in steps if step.cost and nth not in self.helped}


def describe(played: Round, names: Sequence[str], step: int | None, seen_from: Viewpoint) -> Review:
    """The review, open at one step. Where each had their own box, the steps are one player's."""
    game = cast(BoxGame | TogetherGame, played.game)
    turns = [
        turn
        for turn in _turns(game, played.by_stand_in)
        if turn.review.turn.seat in seen_from.named
    ]
    if not turns:
        raise Refusal("You had no box in that game.")
    asked = next((turn for turn in turns if turn.review.turn.seat == seen_from.place), None)
    together = isinstance(game, TogetherGame)
    stepped = [asked or turns[0]] if together else turns
    # The step just before each turn, then the last step of all.
    starts = list(accumulate((len(turn.entries) for turn in stepped), initial=0))
    if step is None:
        step = starts[stepped.index(asked) + 1] if asked else 0
    step = min(max(step, 0), starts[-1])

    verdicts = [
        _verdict(game.rules, turn, names, played.winners, 0 if together else starts[nth])
        for nth, turn in enumerate(turns)
    ]
    if isinstance(game, BoxGame):
        verdicts += [
            Verdict(seat, f"{names[seat]} had no turn, because the box was already shut.")
            for seat in game.order[len(turns) :]
        ]
    nth = sum(end < step for end in starts[1:])
    turn, within = stepped[nth], step - starts[nth]
    seat = turn.review.turn.seat
    entries = turn.entries[within - 1] + 1 if within else 1
    if together and step == starts[-1]:
        entries = len(game.log)
    elif together and not within:
        entries = next(
            (at + 1 for at, event in game.entries_by_seat()[seat] if event.kind == "join"), 1
        )
    comment = _comment(game.rules, turn.review, within)
    if within in turn.helped:
        comment = f"A stand-in made that move. {comment}"
    chart = _chart(turn.review, names[seat], within)
    return Review(
        verdicts,
        step,
        starts[-1],
        entries,
        comment,
        chart,
        _EXPLANATION,
        seat if together else None,
    )


def _turns(game: BoxGame | TogetherGame, by_stand_in: set[int]) -> Iterator[_Played]:
    by_seat = game.entries_by_seat()
    for board in game.boards.values() if isinstance(game, TogetherGame) else [game]:
        for turn in review(board):
            entries: list[int] = []
            helped = set()
            for index, event in by_seat[turn.turn.seat]:
                if event.kind in ("roll", "shut"):
                    entries.append(index)
                    helped |= {len(entries)} if index in by_stand_in else set()
                elif event.kind == "stuck":  # which ends the turn, so the last roll shows with it
                    entries[-1] = index
            yield _Played(turn, entries, helped, board.halted)


def _verdict(
    rules: ShutTheBox, played: _Played, names: Sequence[str], winners: Sequence[int], start: int
) -> Verdict:
    turn, mistakes = played.review, played.mistakes
    seat, score = turn.turn.seat, rules.score(turn.turn.open)
    cost = sum(step.cost for step in mistakes.values())
    plain, judged = _RESULTS[not score, seat in winners and len(names) > 1]
    wording = judged
    if played.helped and len(played.helped) == len(turn.steps):
        wording = f"{plain} A stand-in played the turn."
    elif played.helped:
        wording = f"{judged} A stand-in's moves are not counted."
    elif played.halted:
        wording = f"{plain} The host ended the round before this turn was over."
    # At a big table the chance to win starts small, and so do luck and cost.
    slight = abs(turn.start) / 20
    dice, choices = _dice_were(turn.luck, slight), _choices_were(cost, slight)
    sentence = wording.format(name=names[seat], score=score, dice=dice, choices=choices)
    figures = (
        f"{_measure(turn)}: {_value(turn, turn.start)} at the start, "
        f"and {_value(turn, turn.end)} at the end. "
        f"Luck {turn.luck * _scale(turn):+z,.1f}, "
        f"choices {-cost * _scale(turn):+z,.1f}: plus is in the player's favour."
    )
    if not mistakes:
        return Verdict(seat, sentence, step=start + 1, figures=figures)
    nth = max(mistakes, key=lambda nth: mistakes[nth].cost)
    tries = [_try_again(rules, turn, step) for step in mistakes.values()]
    return Verdict(
        seat, sentence, _mistake(rules, turn, mistakes[nth]), start + nth, figures, tries
    )


def _dice_were(luck: float, slight: float) -> str:
    if abs(luck) <= slight:
        return "ordinary dice"
    return "lucky dice" if luck > 0 else "unlucky dice"


def _choices_were(cost: float, slight: float) -> str:
    if not cost:
        return "perfect choices"
    return "good choices" if cost < slight else "costly choices"


def _try_again(rules: ShutTheBox, turn: TurnReview, step: Step) -> tuple[str, str]:
    roll = step.throw.total if step.kind == "shut" else None
    label = f"Try the roll of {roll} again" if roll else "Try the choice of dice again"
    return label, puzzle_address(rules, step.throw.open, roll, turn.stakes)


def _comment(rules: ShutTheBox, turn: TurnReview, within: int) -> str:
    if not within:
        return f"{_measure(turn)}: {_value(turn, turn.start)}."
    step = turn.steps[within - 1]
    said = [_mistake(rules, turn, step)] if step.cost else []
    if step.kind == "roll" and step.luck:
        amount = _amount(turn, step.luck)
        said.append(f"Lucky: worth {amount}." if step.luck > 0 else f"Unlucky: it cost {amount}.")
    elif step.kind == "shut" and not step.cost:
        said.append("No move was better.")
    return " ".join([*said, f"{_measure(turn)}: {_value(turn, step.value)}."])


def _mistake(rules: ShutTheBox, turn: TurnReview, step: Step) -> str:
    throw, cost = step.throw, _amount(turn, step.cost)
    if step.kind == "roll":
        dice = len(throw.dice)
        return f"Rolling {DICE[dice]} instead of {DICE[3 - dice]} cost {cost}."
    best = solver_for(rules).rank_moves(throw.open, throw.total, turn.stakes)[0]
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
                f"{step.luck * _scale(turn):+z,.1f}" if rolled else "",
                f"{step.cost * _scale(turn):.1f}",
                _value(turn, step.value),
            )
        )
    return Chart(
        title=(
            say(name, "Expected score through {name}'s turn", "Expected score through your turn")
            if turn.stakes.alone
            else say(name, "Chance to win through {name}'s turn", "Chance to win through your turn")
        ),
        x_label="Rolls and moves",
        x_ticks=axes.x_ticks(),
        y_ticks=axes.y_ticks("{:,.12g}".format if turn.stakes.alone else as_percent),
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
    return f"{abs(value):,.1f}" if turn.stakes.alone else str(percent(value, 1))


def _scale(turn: TurnReview) -> int:
    return 1 if turn.stakes.alone else 100


def _amount(turn: TurnReview, change: float) -> str:
    size = abs(change) * _scale(turn)
    figure = f"{size:,.1f}" if size >= 0.05 else "under 0.1"
    return f"{figure} points" if turn.stakes.alone else f"{figure} percentage points"
