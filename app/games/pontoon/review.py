"""The review of a game of Pontoon."""

from collections.abc import Sequence
from typing import cast

from app.games.pontoon.puzzle import puzzle_address
from app.table.rounds import Round
from app.web.charts import Axes, Chart, Tick
from app.web.table.review import Review, Verdict
from app.web.table.scene import say
from parlour.pontoon.review import Step, review
from parlour.pontoon.rules import PontoonGame

_EXPLANATION = (
    "After every move, one player can force a win whatever the other does. "
    "The line crosses over when that player lets the win go."
)


def describe(played: Round, names: Sequence[str], step: int) -> Review:
    """The review, open at one step."""
    game = cast(PontoonGame, played.game)
    opening = len(game.log) - len(game.taken)
    stood_in = {entry - opening + 1 for entry in played.by_stand_in}
    undone = {after - opening: events[0].numbers[0] for after, events in played.taken_back}
    steps = review(game)
    step = min(max(step, 0), len(steps) - 1)
    here = steps[step]
    if here.game.winners:
        comment = say(names[here.leader], "{name} wins.", "You win.")
    elif here.missed:
        comment = f"That threw the win away: {_better(here)} would have kept it."
    else:
        comment = say(
            names[here.leader],
            "With perfect play from here, {name} wins.",
            "With perfect play from here, you win.",
        )
    if step in stood_in:
        comment = f"A stand-in made that move. {comment}"
    if step in undone:
        name, value = names[game.mover(step)], game.values[undone[step]]
        comment += f" {name} took a {value} here, and it was taken back."
    verdicts = []
    for seat in (0, 1):
        verdict = _verdict(seat, names[seat], steps, stood_in)
        if any(game.mover(move - 1) == seat for move in stood_in):
            verdict = verdict._replace(figures="A stand-in made some of these moves.")
        elif times := sum(game.mover(move) == seat for move in undone):
            verdict = verdict._replace(figures=f"Moves taken back: {times}.")
        verdicts.append(verdict)
    chart = _chart(steps, names, step)
    return Review(verdicts, step, len(steps) - 1, len(here.game.log), comment, chart, _EXPLANATION)


def _verdict(seat: int, name: str, steps: list[Step], stood_in: set[int]) -> Verdict:
    slips = [n for n, step in enumerate(steps) if step.missed and step.leader != seat]
    won = steps[-1].leader == seat
    if slips and stood_in.issuperset(slips):
        return Verdict(seat, f"{name} won." if won else f"{name} lost, by a stand-in's slip.")
    slips = [slip for slip in slips if slip not in stood_in]
    if not slips:
        if not won:
            return Verdict(seat, f"{name} lost, and never had a winning move to find.")
        if steps[0].leader == seat:
            return Verdict(seat, f"{name} won, holding on to the win from the start.")
        return Verdict(seat, f"{name} won, holding on to the win once it was offered.")
    if won:
        sentence = {
            1: f"{name} won, but let the win go once on the way.",
            2: f"{name} won, but let the win go twice on the way.",
        }.get(len(slips), f"{name} won, but let the win go {len(slips)} times on the way.")
    else:
        sentence = f"{name} lost, and threw the game away at move {slips[-1]}."
    slip = steps[slips[-1]]
    taken = slip.game.values[slip.game.taken[-1]]
    total = slip.game.total - taken
    costliest = f"Took a {taken} at a total of {total}, when {_better(slip)} would have won."
    tries = [(f"Try move {move} again", puzzle_address(steps[move - 1].game)) for move in slips]
    return Verdict(seat, sentence, costliest, slips[-1], tries=tries)


def _better(step: Step) -> str:
    return "a " + " or a ".join(map(str, sorted({step.game.values[s] for s in step.missed})))


def _chart(steps: list[Step], names: Sequence[str], at: int) -> Chart:
    axes = Axes(0, len(steps) - 1, top=4)
    points = [(n, 3 - 2 * step.leader) for n, step in enumerate(steps)]
    lines = [
        axes.line("cost" if steps[n].missed else "luck", points[n - 1], points[n])
        for n in range(1, len(steps))
    ]
    rows = [
        (n, step.game.total, names[step.leader], "Yes" if step.missed else "No")
        for n, step in enumerate(steps)
    ]
    return Chart(
        title="Who was winning after each move",
        x_label="Move",
        x_ticks=axes.x_ticks(),
        y_ticks=[Tick(axes.y(3 - 2 * seat), name) for seat, name in enumerate(names)],
        bars=[],
        lines=lines,
        dot=(axes.x(at), axes.y(points[at][1])),
        key={"luck": "Nothing changed", "cost": "A win thrown away"},
        columns=("Move", "Total", "Winning", "Win thrown away"),
        rows=rows,
    )
