"""The Get better page, which shows a person's progress, and each game's How to win page."""

from collections.abc import Iterable

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from app.progress.puzzles import LEVELS, Answers
from app.table.kind import Kind
from app.web.pages import daily, posing
from app.web.plumbing import limits
from app.web.plumbing.context import person, service
from app.web.table.adapter import adapter_for
from app.web.table.coach import Report, Suggestion
from parlour.messages import _

blueprint = Blueprint("better", __name__)
posing.handle_errors(blueprint)


@blueprint.get("/better")
def page() -> str:
    """The daily five, one next step, and for each game its progress and its ways to improve."""
    limits.spend(limits.SOLVING)
    store = service().store
    today = daily.today().toordinal()
    answers = store.progress.answers(person())
    reports = {}
    for slug, coach in posing.coaches().items():
        if groups := store.progress.figures(person(), store.kinds[slug]):
            reports[slug] = coach.report(groups)
    return render_template(
        "better.html",
        games=[adapter_for(kind) for kind in store.kinds.values()],
        reports=reports,
        answers=answers,
        levels=len(LEVELS),
        done_today=len(answers.on_day(today)),
        streak=answers.streak(today),
        suggestion=_suggestion(reports.values(), answers),
    )


@blueprint.post("/better")
def clear() -> ResponseReturnValue:
    """Forget this person's progress."""
    service().store.progress.clear(person())
    flash(str(_("Your progress has been cleared.")))
    return redirect(url_for(".page"), 303)


@blueprint.get("/<kind:kind>/how-to-win")
def how_to_win(kind: Kind) -> str:
    """A few principles, and what each is worth."""
    coach = adapter_for(kind).coach
    if coach is None:
        abort(404)
    return render_template("how_to_win.html", kind=kind, principles=coach.principles())


def _suggestion(reports: Iterable[Report], answers: Answers) -> Suggestion:
    """The first thing that a game's coach suggests, or else a puzzle."""
    for report in reports:
        if report.suggestion:
            return report.suggestion
    puzzles = url_for("puzzles.page")
    if answers.tried:
        sentence = _("The puzzles get harder as you get them right.")
        return Suggestion(sentence, _("Try the next puzzle"), puzzles)
    return Suggestion(_("The first puzzles are easy ones."), _("Try a puzzle"), puzzles)
