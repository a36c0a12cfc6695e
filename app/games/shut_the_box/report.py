"""The teacher's report: how each pupil did, and the class's dice beside the exact odds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from app import effort
from app.games.shut_the_box.kind import SHUT_THE_BOX
from app.games.shut_the_box.work import Sum, Work, work_of
from app.table.names import Label
from app.table.rounds import Round
from app.web import charts
from app.web.plumbing import limits
from app.web.plumbing.context import service
from app.web.table.answers import unless_host
from parlour.messages import _
from parlour.shut_the_box.dice import chances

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

    name: Label
    turns: list[Work] = field(default_factory=list)

    @property
    def average(self) -> float | None:
        """Over the turns that they played to the end by themselves."""
        own = [work.score for work in self.turns if not (work.helped or work.halted)]
        return fmean(own) if own else None

    @property
    def sums(self) -> list[Sum]:
        """Every roll that they had to add up."""
        return [each for work in self.turns for each in work.sums]

    @property
    def given_away(self) -> float:
        """The points that their choices cost."""
        return sum(work.given_away for work in self.turns)


@blueprint.get("/t/<code:code>/report")
def page(code: str) -> ResponseReturnValue:
    """The report on a table's finished games, for its host."""
    table = service().store.load(code)
    if table.kind is not SHUT_THE_BOX:
        abort(404)
    if refused := unless_host(table, _("Only the host can see the report.")):
        return refused
    limits.spend(limits.SOLVING)
    effort.wait_for_turn()
    by_seat: dict[int, Pupil] = {}
    games = 0
    for played in service().store.finished_rounds(table, MOST_GAMES):
        games += 1
        for player, work in _work_in(played).items():
            seat = table.seat(played.seat_ids[player])
            if not seat.computer and (work.rolls or table.is_seated(seat.id)):
                by_seat.setdefault(seat.id, Pupil(table.name_of(seat))).turns.append(work)
    pupils = sorted(by_seat.values(), key=lambda pupil: str(pupil.name).casefold())
    rolls = Counter(
        sum(dice) for p in pupils for work in p.turns for dice in work.rolls if len(dice) == 2
    )
    odds = chances(2)
    chart = charts.against_exact(
        _("The class's rolls beside the exact odds"),
        _("Roll"),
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
        needs_warning=table.options.private,
        chart=chart._replace(
            key=dict(zip(chart.key, (_("The class"), _("Exact odds")), strict=True)),
            columns=(_("Roll"), _("Times"), _("The class"), _("Exact odds")),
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
    """Each player's cells under `COLUMNS`."""
    return {
        player: (
            len(work.sums),
            sum(not each.misses for each in work.sums),
            sum(each.misses for each in work.sums),
            " ".join(str(each.total) for each in work.sums if each.misses),
            round(work.given_away, 2),
            int(work.helped),
            int(work.halted),
        )
        for player, work in _work_in(played).items()
    }


def _work_in(played: Round) -> dict[int, Work]:
    players = filter(played.takes_part, range(len(played.seat_ids)))
    found = {player: work_of(played.record_of(player), player) for player in players}
    return {player: work for player, work in found.items() if work}
