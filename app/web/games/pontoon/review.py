"""The review of a game of Pontoon."""

from collections.abc import Sequence

from app.games.pontoon.review import Step, review
from app.games.pontoon.rules import PontoonGame
from app.web.charts import Axes, Chart, Tick
from app.web.table.review import Review, Verdict

_EXPLANATION = (
    "After every move, one player can force a win whatever the other does. "
    "The line crosses over when that player lets the win go."
)


def describe(game: PontoonGame, names: Sequence[str], step: int) -> Review:
    """The review, open at one step."""
    steps = review(game)
    step = min(max(step, 0), len(steps) - 1)
    here = steps[step]
    if here.game.winners:
        comment = f"{names[here.leader]} wins."
    elif here.missed:
        comment = f"That threw the win away: {_better(here)} would have kept it."
    else:
        comment = f"With perfect play from here, {names[here.leader]} wins."
    verdicts = [_verdict(seat, names[seat], steps) for seat in (0, 1)]
    chart = _chart(steps, names, step)
    return Review(verdicts, step, len(steps) - 1, len(here.game.log), comment, chart, _EXPLANATION)


def _verdict(seat: int, name: str, steps: list[Step]) -> Verdict:
    slips = [n for n, step in enumerate(steps) if step.missed and step.leader != seat]
    won = steps[-1].leader == seat
    if not slips:
        if not won:
            return Verdict(seat, f"{name} lost, and never had a winning move to find.")
        how = "from the start" if steps[0].leader == seat else "once it was offered"
        return Verdict(seat, f"{name} won, holding on to the win {how}.")
    times = {1: "once", 2: "twice"}.get(len(slips), f"{len(slips)} times")
    if won:
        sentence = f"{name} won, but let the win go {times} on the way."
    else:
        sentence = f"{name} lost, and threw the game away at move {slips[-1]}."
    slip = steps[slips[-1]]
    taken = slip.game.values[slip.game.taken[-1]]
    total = slip.game.total - taken
    costliest = f"Took a {taken} at a total of {total}, when {_better(slip)} would have won."
    return Verdict(seat, sentence, costliest, slips[-1])


def _better(step: Step) -> str:
    return "a " + " or a ".join(map(str, sorted({step.game.values[s] for s in step.missed})))


def _chart(steps: list[Step], names: Sequence[str], at: int) -> Chart:
    axes = Axes(0, len(steps) - 1, top=4)
    points = [(n, 3 - 2 * step.leader) for n, step in enumerate(steps)]
    lines = [
        axes.line("cost" if steps[n].missed else "luck", points[n - 1], points[n])
        for n in range(1, len(steps))
    ]
    short = [name.strip("\u2068\u2069") for name in names]
    levels = [
        Tick(axes.y(3 - 2 * seat), name if len(name) <= 8 else f"{name[:6]}…")
        for seat, name in enumerate(short)
    ]
    rows = [
        (n, step.game.total, names[step.leader], "Yes" if step.missed else "No")
        for n, step in enumerate(steps)
    ]
    return Chart(
        title="Who was winning after each move",
        x_label="Move",
        x_ticks=axes.x_ticks(),
        y_ticks=levels,
        bars=[],
        lines=lines,
        dot=(axes.x(at), axes.y(points[at][1])),
        key={"luck": "Nothing changed", "cost": "A win thrown away"},
        columns=("Move", "Total", "Winning", "Win thrown away"),
        rows=rows,
    )
