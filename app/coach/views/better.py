"""The Get better page, which shows a person's progress, and each game's How to win page."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.coach.model.games import as_text
from app.coach.model.mistakes import MOST_KEPT
from app.coach.model.record import PersonalRecord
from app.coach.views import daily, mistakes, posing
from app.coach.views.access import coaches, progress
from app.coach.views.coach import ProgressReport, Suggestion
from app.coach.views.recent_games import recent_games
from app.common.errors import Refusal
from app.tables.model.kind import Kind
from app.tables.views.access import service
from app.web import limits
from app.web.charts import Axes, Chart, Tick
from app.web.context import person, time_now
from app.web.wording import flash
from parlour.messages import _

blueprint = Blueprint("better", __name__)
blueprint.register_error_handler(Refusal, posing.no_such_puzzle)

_GAMES_CHARTED = 20
_LATEST_GAMES = 5
_GAMES_PER_PAGE = 20


@blueprint.get("/better")
def page() -> str:
    """What has gone well, then My mistakes, today's five, the figures and recent games."""
    limits.spend(limits.SOLVING)
    store = service().store
    record = progress().record(person())
    answers = record.with_verdicts(mistakes.verdicts_on(record)).answers
    slips = _latest_slips(record)
    today = daily.todays_five(answers)
    waits = [mistake.due - today.day.toordinal() for mistake in answers.mistakes.values()]
    reports = {}
    for slug, coach in coaches().items():
        if groups := record.of_game(slug):
            reports[slug] = coach.report(groups)
    return render_template(
        "coach/better.html",
        coaches={store.kinds[slug]: coach for slug, coach in coaches().items()},
        reports=reports,
        answers=answers,
        today=today,
        due=sum(days <= 0 for days in waits),
        waits=[days for days in waits if days > 0],
        most_kept=MOST_KEPT,
        flawless=slips.count(0),
        chart=_chart(slips) if len(slips) > 1 else None,
        suggestion=_next_step(reports, record),
        recent=recent_games(record, _LATEST_GAMES),
        now=time_now(),
    )


@blueprint.get("/better/games")
def games() -> str:
    """This person's older games, a page at a time."""
    skip = min(max(request.args.get("skip", 0, type=int), 0), 10**9)
    listed = recent_games(progress().record(person()), _GAMES_PER_PAGE, skip)
    return render_template("coach/games.html", recent=listed, now=time_now())


@blueprint.post("/better")
def clear() -> ResponseReturnValue:
    """Forget this person's progress."""
    progress().clear(person())
    flash(_("Your progress has been cleared."))
    return redirect(url_for(".page"), 303)


@blueprint.get("/<kind:kind>/how-to-win")
def how_to_win(kind: Kind) -> str:
    """A few principles, and what each is worth."""
    coach = coaches().get(kind.slug)
    if coach is None:
        abort(404)
    return render_template("coach/how_to_win.html", kind=kind, principles=coach.principles())


def _next_step(reports: Mapping[str, ProgressReport], record: PersonalRecord) -> Suggestion | None:
    """What a coach suggests, or else puzzles from the game that this person plays most."""
    if suggested := [each.suggestion for each in reports.values() if each.suggestion]:
        return suggested[0]
    if not reports:
        return None  # for a newcomer, the daily five are the next step
    slug = max(reports, key=lambda slug: sum(each.games for each in record.of_game(slug).values()))
    return Suggestion(
        _(
            "To get better still at {game}, try its puzzles. They get harder as you solve them.",
            game=service().store.kinds[slug].title,
        ),
        _("Puzzles, level {level}", level=record.answers.level(slug)),
        url_for("puzzles.page", game=slug),
    )


def _latest_slips(record: PersonalRecord) -> list[int]:
    """How many costly moves each of the latest games had, of any kind, oldest first."""
    games = [
        (ended, coach, group, detail)
        for slug, coach in coaches().items()
        for group, figures in record.of_game(slug).items()
        for ended, detail in figures.dated_details
    ]
    games.sort(key=lambda game: game[0])
    return [
        len(mistakes.slips(coach, group, as_text(detail)))
        for _ended, coach, group, detail in games[-_GAMES_CHARTED:]
    ]


def _chart(slips: Sequence[int]) -> Chart:
    """Costly moves in each game. Unlike a score, that is skill alone, and suits any rules."""
    most = max(*slips, 2)
    axes, points = Axes(1, len(slips), top=most), list(enumerate(slips, 1))
    return Chart(
        title=_("Costly moves in your latest games"),
        x_label=_("Game"),
        x_ticks=axes.x_ticks(),
        y_ticks=[Tick(axes.y(count), str(count)) for count in range(most + 1)],
        bars=[],
        lines=[axes.line("luck", start, end) for start, end in pairwise(points)],
        dot=(axes.x(len(slips)), axes.y(slips[-1])),
        key={},
        columns=(_("Game"), _("Costly moves")),
        rows=points,
    )
