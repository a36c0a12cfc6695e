"""My mistakes: the player's costly moves and missed puzzles, as they come back.

A missed puzzle is noted when it is answered. A game's moves are judged only when these pages are
opened, and since no GET changes anything, they are stored with the next answer given here.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.progress import mistakes
from app.progress.mistakes import Mistake, Mistakes
from app.progress.puzzles import Answers
from app.web.coach import Coach
from app.web.pages import posing
from app.web.plumbing import calendar, identity
from app.web.plumbing.context import person, service
from parlour.messages import Message, _, ngettext

blueprint = Blueprint("mistakes", __name__)
posing.handle_errors(blueprint)

_GAMES_JUDGED = 20


class JudgedGame(NamedTuple):
    """One of a person's latest games, and its costly moves."""

    ended: int
    """As in `Figures.ended`."""
    slips: Sequence[tuple[str, str]]
    """The query of each position, and the answer that was played there."""


@blueprint.get("/mistakes")
def page() -> ResponseReturnValue:
    """The next mistake that is due or, if the URL has an answer, how that did."""
    kept = _kept()
    if "given" in request.args:
        return posing.render(_question(request.args, kept))
    due = mistakes.due_on(kept, calendar.today().toordinal())
    if not due:
        return redirect(url_for("better.page"), 303)
    asked = {**dict(parse_qsl(due[0])), "played": kept[due[0]].played}
    return posing.render(_question(asked, kept))


@blueprint.post("/mistakes")
def answer() -> ResponseReturnValue:
    """Put a mistake off for longer if the answer is right, and until tomorrow if it is not."""
    question = _question(request.form, _kept())
    puzzle, today = question.puzzle, calendar.today().toordinal()
    fields: Mapping[str, Any] = question.fields

    def keep(given: str) -> str:
        # The solver's work is done first, so that no lock is held while it runs.
        games, is_right = latest_games(), given in puzzle.right

        def change(before: Answers) -> Answers:
            answers = with_slips(before, games)
            after = mistakes.with_answer(answers.mistakes, puzzle.query, given, is_right, today)
            return replace(answers, mistakes=after)

        service().store.progress.answer(identity.device(), change, service().clock())
        return url_for(".page", **fields, given=given)

    return posing.take_press(question, keep)


def latest_games() -> list[JudgedGame]:
    """This person's latest games that count, of any kind, oldest first."""
    store, found = service().store, []
    for slug, coach in posing.coaches().items():
        for group, figures in store.progress.figures(person(), store.kinds[slug]).items():
            found += [(ended, coach, group, detail) for ended, detail in figures.dated_details]
    found.sort(key=lambda game: game[0])
    return [
        JudgedGame(ended, _slips(coach, group, json.dumps(detail)))
        for ended, coach, group, detail in found[-_GAMES_JUDGED:]
    ]


def with_slips(answers: Answers, games: Sequence[JudgedGame]) -> Answers:
    """A person's answers, with the costly moves of any games that are not yet among them."""
    kept, judged_until = answers.mistakes, answers.judged_until
    for game in games:
        if game.ended > answers.judged_until:
            day, judged_until = calendar.date_at(game.ended / 1000).toordinal(), game.ended
            for query, played in game.slips:
                kept = mistakes.with_mistake(kept, query, played, day)
    return replace(answers, mistakes=kept, judged_until=judged_until)


@lru_cache(maxsize=2048)
def _slips(coach: Coach, group: str, detail: str) -> Sequence[tuple[str, str]]:
    return [(slip.puzzle.query, slip.played) for slip in coach.slips(group, json.loads(detail))]


def _kept() -> Mistakes:
    return with_slips(service().store.progress.answers(person()), latest_games()).mistakes


def _question(asked: Mapping[str, str], kept: Mistakes) -> posing.Question:
    puzzle = posing.coach_of(asked).read(asked)
    today = calendar.today().toordinal()
    played = posing.answer_in(asked, "played", puzzle)
    given = posing.answer_in(asked, "given", puzzle)
    if mistakes.due_on(kept, today):
        onward = posing.Link(_("Next mistake"), url_for(".page"))
    else:
        onward = posing.Link(_("Done for today"), url_for("better.page"))
    fields = {"game": puzzle.kind.slug, **puzzle.fields, "played": played or ""}
    note = _when_it_comes_back(kept.get(puzzle.query), today) if given else None
    return posing.Question(puzzle, _("My mistakes"), fields, given, onward, played, note)


def _when_it_comes_back(mistake: Mistake | None, today: int) -> Message | None:
    if mistake is None:
        return _("You have learnt this one, so it will not come back.")
    days = mistake.due - today
    if days < 1:
        return None
    return ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)
