"""The teacher's report: how each pupil did, and the class's dice beside the exact odds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from app.classes.model.ordering import register_order
from app.common import effort
from app.common.names import Label
from app.games.shut_the_box.play.kind import SHUT_THE_BOX
from app.games.shut_the_box.play.work import Sum, TurnWork
from app.tables.views.access import service
from app.tables.views.answers import unless_host
from app.web import charts, limits, spreadsheets
from app.web.spreadsheets import Cell, Term
from parlour.messages import _
from parlour.shut_the_box.dice import chances
from parlour.shut_the_box.rules import Combination

blueprint = Blueprint("report", __name__)

COLUMNS = (
    spreadsheets.SUMS,
    spreadsheets.RIGHT_FIRST_TIME,
    Term("wrong_tries", _("Wrong tries")),
    spreadsheets.TOTALS_MISSED,
    spreadsheets.POINTS_GIVEN_AWAY,
    Term("stand_in", _("A robot stood in")),
    Term("ended_by_host", _("Ended by the host")),
    Term("wrong_sums", _("Wrong sums")),
    spreadsheets.WRONG_CANT_GO,
)
MOST_GAMES = 100
_HARDEST = 3


@dataclass
class Pupil:
    """One seat, over the games reported."""

    name: Label
    turns: list[TurnWork] = field(default_factory=list)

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
    def wrong_sums(self) -> list[tuple[Combination, int]]:
        """The boxes of every try that did not add up, each with the roll that it was for."""
        return [(boxes, each.total) for each in self.sums for boxes in each.wrong_sums]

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
    for game in service().store.finished_games(table, MOST_GAMES):
        games += 1
        for player, work in game.work.items():
            seat = table.seat(game.lineup.seat_ids[player])
            if work and not seat.computer and (work.rolls or table.is_seated(seat.id)):
                by_seat.setdefault(seat.id, Pupil(table.name_of(seat))).turns.append(work)
    pupils = sorted(by_seat.values(), key=lambda pupil: register_order(pupil.name))
    rolls = Counter(
        sum(dice) for p in pupils for work in p.turns for dice in work.rolls if len(dice) == 2
    )
    odds = chances(2)
    chart = charts.against_exact(
        _("The class's rolls beside the exact odds"),
        _("Dice total"),
        2,
        [rolls[total] for total in odds],
        [*odds.values()],
    )
    return render_template(
        "games/shut-the-box/report.html",
        table=table,
        games=games,
        all_games=service().store.count_finished(table),
        pupils=pupils,
        sums=[each for pupil in pupils for each in pupil.sums],
        hardest=hardest,
        rolls=rolls,
        needs_warning=table.options.private,
        chart=chart._replace(
            key=dict(zip(chart.key, (_("The class"), _("Exact odds")), strict=True)),
            columns=(_("Dice total"), _("Times"), _("The class"), _("Exact odds")),
        ),
    )


def hardest(sums: Iterable[Sum]) -> list[tuple[int, int, int]]:
    """The totals most often missed at the first try, each with how often, and out of how many."""
    met, missed = Counter[int](), Counter[int]()
    for each in sums:
        met[each.total] += 1
        missed[each.total] += each.misses > 0
    worst = sorted(+missed, key=lambda total: (-missed[total] / met[total], -missed[total], total))
    return [(total, missed[total], met[total]) for total in worst[:_HARDEST]]


def figures(work: TurnWork) -> Sequence[Cell]:
    """A player's cells under `COLUMNS`."""
    return (
        len(work.sums),
        sum(not each.misses for each in work.sums),
        sum(each.misses for each in work.sums),
        " ".join(str(each.total) for each in work.sums if each.misses),
        round(work.given_away, 2),
        int(work.helped),
        int(work.halted),
        sum(len(each.wrong_sums) for each in work.sums),
        sum(each.wrong_cant_go for each in work.sums),
    )
