"""A pupil's games in one lesson, move by move, and putting right those that were not theirs."""

from functools import partial
from typing import NamedTuple

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.classes.model import corrections
from app.classes.model.classroom import Classroom, Lesson, Pupil
from app.classes.model.corrections import Correction, DeskGame, Place
from app.classes.views.access import load_for_teacher, teaching, to_class
from app.common.errors import Malformed, Refusal
from app.tables.model.kind import NO_SUCH_BUTTON
from app.tables.model.rounds import Round
from app.tables.views.adapter import adapter_for
from app.tables.views.naming import PlayerName
from app.tables.views.scene import Scene, Showing
from app.web import calendar
from app.web.context import person
from app.web.wording import flash
from parlour.messages import _, ngettext


class GameOnShow(NamedTuple):
    """One of the games that count for the pupil."""

    game: DeskGame
    scene: Scene
    ended: str | None
    """The time on the classroom's clock, which helps to tell who was playing."""


def page(class_code: str, pupil: int, number: int) -> ResponseReturnValue:
    """The games that count for the pupil, and the corrections that can be undone."""
    classroom = load_for_teacher(class_code)
    lesson = _lesson(classroom, number)
    try:
        found = classroom.pupil(pupil)
    except Refusal as gone:
        return to_class(class_code, gone.message)
    games = teaching().desks.games(class_code, lesson)
    rounds = teaching().desks.rounds(class_code, lesson, pupil)
    own = [game for game in games if game.place.pupil == pupil]
    return render_template(
        "classes/games.html",
        classroom=classroom,
        pupil=found,
        lesson=lesson,
        games=[
            _on_show(game, rounds[game.place.number], found, lesson)
            for game in own
            if not game.is_struck_out and game.place.number in rounds
        ],
        struck_out=[game for game in own if game.is_struck_out],
        moved=_moved(classroom, games, pupil),
    )


def correct(class_code: str, pupil: int, number: int) -> ResponseReturnValue:
    """Move the chosen games, strike them out, or undo either."""
    classroom = load_for_teacher(class_code)
    lesson = _lesson(classroom, number)
    places = [place for some in request.form.getlist("game", type=_places) for place in some]
    try:
        how = _correction(classroom)
        if not places:
            raise Malformed(_("Tick at least one game."))
        changed = teaching().correct(class_code, person(), lesson, places, how)
    except Refusal as refusal:
        flash(refusal.message)
    else:
        done = ngettext(
            "{count} game has been put right.", "{count} games have been put right.", changed
        )
        flash(done if changed else _("Those games had been changed already."))
    return redirect(url_for(".games", class_code=class_code, pupil=pupil, number=number), 303)


def _lesson(classroom: Classroom, number: int) -> Lesson:
    lessons = teaching().classes.lessons_of(classroom.code)
    return next((each for each in lessons if each.number == number), None) or abort(404)


def _places(value: str) -> list[Place]:
    """A field names one game as "pupil number", or several with commas between them."""
    pairs = (map(int, each.split()) for each in value.split(","))
    return [Place(pupil, number) for pupil, number in pairs]


def _correction(classroom: Classroom) -> Correction:
    match request.form.get("action"), request.form.get("to", type=int):
        case "move", int(to):
            return partial(corrections.move, to=classroom.pupil(to).id)
        case "move", None:
            raise Malformed(_("Choose who really played them."))
        case "strike", _to:
            return corrections.strike_out
        case "undo", _to:
            return corrections.undo
    raise Malformed(NO_SUCH_BUTTON)


def _moved(
    classroom: Classroom, games: list[DeskGame], pupil: int
) -> dict[tuple[Pupil, Pupil], list[DeskGame]]:
    """The games that have been moved from or to a pupil, by who played as whom."""
    on_register = {each.id: each for each in classroom.pupils}
    moved: dict[tuple[Pupil, Pupil], list[DeskGame]] = {}
    for game in games:
        was, now = game.played_at.pupil, game.place.pupil
        is_theirs = was != now and pupil in (was, now) and not game.is_struck_out
        if is_theirs and was in on_register and now in on_register:
            moved.setdefault((on_register[was], on_register[now]), []).append(game)
    return moved


def _on_show(game: DeskGame, played: Round, pupil: Pupil, lesson: Lesson) -> GameOnShow:
    names = [PlayerName(pupil.label)]
    if game.robot:
        names.append(PlayerName(played.kind.robot(game.robot)))
    showing = Showing(played.game, played.rules, names, looking_back=True)
    ended = played.finished_at and f"{calendar.time_at(played.finished_at, lesson.zone):%H:%M}"
    return GameOnShow(game, adapter_for(played.kind).scene(showing), ended or None)
