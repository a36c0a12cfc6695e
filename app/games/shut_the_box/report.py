"""The teacher's report: how each pupil did, and the class's dice beside the exact odds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import cast

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from app import effort
from app.games.shut_the_box.kind import SHUT_THE_BOX
from app.games.shut_the_box.work import Sum, Work, work_in
from app.table.rounds import Round
from app.web import charts
from app.web.plumbing import limits
from app.web.plumbing.context import service
from app.web.table.answers import unless_host
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.rules import BoxGame

blueprint = Blueprint("report", __name__)

COLUMNS = (
    "sums",
    "right_first_time",
    "wrong_tries",
    "totals_missed",
    "points_given_away",
    "stand_in",
    "ended_by_host",
)
MOST_GAMES = 100
_HARDEST = 3


@dataclass
class Pupil:
    """One seat, over the games reported."""

    name: str = ""
    turns: list[tuple[int, Work]] = field(default_factory=list)
    """Each score, and the work behind it."""

    @property
    def average(self) -> float | None:
        """Over the turns that they played to the end by themselves."""
        own = [score for score, work in self.turns if not (work.helped or work.halted)]
        return fmean(own) if own else None

    @property
    def sums(self) -> list[Sum]:
        """Every roll that they had to add up."""
        return [each for _, work in self.turns for each in work.sums]

    @property
    def given_away(self) -> float:
        """The points that their choices cost."""
        return sum(work.given_away for _, work in self.turns)


@blueprint.get("/t/<code:code>/report")
def page(code: str) -> ResponseReturnValue:
    """The report on a table's finished games, for its host."""
    table = service().store.load(code)
    if table.kind is not SHUT_THE_BOX:
        abort(404)
    if refused := unless_host(table, "Only the host can see the report."):
        return refused
    limits.spend(limits.SOLVING)
    effort.wait_for_turn()
    by_seat: dict[int, Pupil] = {}
    games = 0
    for played in service().store.finished_rounds(table, MOST_GAMES):
        games += 1
        scores = cast(BoxGame, played.game).scores
        for place, work in _work_in(played).items():
            entrant = played.entrants[place]
            if not entrant.computer and (work.rolls or not entrant.left):
                pupil = by_seat.setdefault(entrant.seat_id, Pupil())
                pupil.name = entrant.name
                pupil.turns.append((scores[place], work))
    pupils = sorted(by_seat.values(), key=lambda pupil: pupil.name.casefold())
    rolls = Counter(
        sum(dice) for p in pupils for _, work in p.turns for dice in work.rolls if len(dice) == 2
    )
    odds = chances(2)
    chart = charts.against_exact(
        "The class's rolls beside the exact odds",
        "Roll",
        2,
        [rolls[total] for total in odds],
        [*odds.values()],
    )
    return render_template(
        "shut-the-box/report.html",
        table=table,
        games=games,
        most_games=MOST_GAMES,
        pupils=pupils,
        sums=[each for pupil in pupils for each in pupil.sums],
        hardest=hardest,
        rolls=rolls,
        chart=chart._replace(
            key=dict(zip(chart.key, ("The class", "Exact odds"), strict=True)),
            columns=("Roll", "Times", "The class", "Exact odds"),
        ),
    )


def hardest(sums: Iterable[Sum]) -> list[tuple[int, int, int]]:
    """The totals most often missed at the first try, each with how often, and out of how many."""
    met, missed = Counter[int](), Counter[int]()
    for total, misses in sums:
        met[total] += 1
        missed[total] += misses > 0
    worst = sorted(+missed, key=lambda total: (-missed[total] / met[total], -missed[total], total))
    return [(total, missed[total], met[total]) for total in worst[:_HARDEST]]


def figures(played: Round) -> Mapping[int, Sequence[object]]:
    """Each place's cells under `COLUMNS`."""
    return {
        place: (
            len(work.sums),
            sum(not each.misses for each in work.sums),
            sum(each.misses for each in work.sums),
            " ".join(str(each.total) for each in work.sums if each.misses),
            round(work.given_away, 2),
            int(work.helped),
            int(work.halted),
        )
        for place, work in _work_in(played).items()
    }


def _work_in(played: Round) -> dict[int, Work]:
    return work_in(cast(BoxGame, played.game), played.by_stand_in)
