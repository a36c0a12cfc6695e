"""The Get better page, with this browser's progress, and how to win each game."""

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

blueprint = Blueprint("better", __name__)
posing.guard(blueprint)


@blueprint.get("/better")
def page() -> str:
    """The daily five, one next step, and for each game its progress and its ways to improve."""
    limits.spend(limits.SOLVING)
    store, today = service().store, daily.today().toordinal()
    answers, reports = store.progress.answers(person()), {}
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
    """Forget this browser's progress."""
    service().store.progress.clear(person())
    flash("Your progress has been cleared.")
    return redirect(url_for(".page"), 303)


@blueprint.get("/<kind:kind>/how-to-win")
def how_to_win(kind: Kind) -> str:
    """A few principles, and what each is worth."""
    coach = adapter_for(kind).coach or abort(404)
    return render_template("how_to_win.html", kind=kind, principles=coach.principles())


def _suggestion(reports: Iterable[Report], answers: Answers) -> Suggestion:
    if suggested := next(filter(None, (report.suggestion for report in reports)), None):
        return suggested
    if answers.tried:
        sentence = "The puzzles get harder as you get them right."
        return Suggestion(sentence, "Try the next puzzle", url_for("puzzles.page"))
    return Suggestion("The first puzzles are easy ones.", "Try a puzzle", url_for("puzzles.page"))
