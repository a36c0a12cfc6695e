"""The shelf's own page, and what it adds to the set-up, the board and Get better."""

from typing import NamedTuple

from flask import Blueprint, Flask, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.common import names
from app.common.errors import Malformed
from app.common.pictures import PICTURES
from app.shelf import service as upkeep
from app.shelf.model import MOST_REGULARS, UNNAMED, Regular, Shelf, shelf_names
from app.shelf.store import Shelves, follow_table, forget_table
from app.tables.model import ladder, solo
from app.tables.model.kind import NO_SUCH_BUTTON, Kind
from app.tables.store.tables import Store
from app.tables.views.access import service
from app.tables.views.familiar import Familiar, KnownPlayer
from app.tables.views.view import View
from app.web.context import database, person
from app.web.wording import flash
from parlour.messages import Message, _

blueprint = Blueprint("shelf", __name__)

_MOST_TO_TAP = 12
_MOST_ON_BOARD = 5


class NewBest(NamedTuple):
    """Someone on this screen has just bettered their best score."""

    picture: str
    sentence: Message


def install(app: Flask, tables: Store) -> None:
    """Add the shelf's page, and keep shelves up as tables change."""
    tables.also_write.append(follow_table)
    tables.also_delete.append(forget_table)
    app.extensions["parlour.familiar"] = _familiar
    app.jinja_env.globals.update(my_shelf=my_shelf, new_bests=_new_bests, picture_names=PICTURES)
    app.jinja_env.globals.update(lowest_unbeaten=ladder.lowest_unbeaten, who_may_play=_who_may_play)
    app.register_blueprint(blueprint)


def my_shelf() -> Shelf:
    """This person's shelf."""
    return _shelf_of(person())


@blueprint.get("/shelf")
def page() -> str:
    """Everyone who has played here, and what they have done."""
    return _render()


@blueprint.post("/shelf")
def change() -> ResponseReturnValue:
    """Correct a regular's name or picture, or remove them."""
    regular, form = my_shelf().find(request.form.get("was", "")), request.form
    if regular is None:
        flash(_("That name is no longer on the shelf."))
    elif form.get("action") == "remove":
        upkeep.remove(service(), person(), regular.name)
        flash(_("That name has been removed."))
    elif form.get("action") == "save":
        try:
            name = names.tidy(form.get("name", ""))
        except Malformed as problem:
            return _render(regular, problem.message), 422
        if name is None and regular.name:
            return _render(regular, _("Type a name.")), 422
        upkeep.correct(service(), person(), regular.name, name or "", form.get("picture", ""))
    else:
        flash(NO_SUCH_BUTTON)
    return redirect(url_for(".page"), 303)


def _render(wrong: Regular | None = None, error: Message | str | None = None) -> str:
    return render_template(
        "shelf/shelf.html", shelf=my_shelf(), most=MOST_REGULARS, wrong=wrong, error=error
    )


def _shelf_of(whose: str) -> Shelf:
    """Read once for each request."""
    loaded: dict[str, Shelf] = g.setdefault("shelves", {})
    if whose not in loaded:
        loaded[whose] = Shelves(database()).of(whose)
    return loaded[whose]


def _who_may_play(view: View) -> list[tuple[Regular, bool]]:
    """The pictures to tap at a game for one person, each with whether it is theirs already."""
    seat = solo.open_seat(view.table)
    if seat is None or not view.is_host:
        return []
    playing = my_shelf().find(seat.name or UNNAMED)
    return [(regular, regular is playing) for regular in my_shelf().latest(_MOST_ON_BOARD)]


def _familiar(kind: Kind, whose: str) -> Familiar:
    def known(regular: Regular) -> KnownPlayer:
        return KnownPlayer(regular.name, regular.picture, regular.helps.get(kind.slug, ""))

    shelf = _shelf_of(whose)
    return Familiar(
        players={names.look(each.name): known(each) for each in shelf.regulars if each.name},
        latest=[known(each) for each in shelf.latest(_MOST_TO_TAP)],
        beaten=shelf.beaten(kind.slug),
    )


def _new_bests(view: View) -> list[NewBest]:
    table, outcome = view.table, view.round.outcome if view.round else None
    if view.status != "over" or outcome is None or view.own.isdisjoint(outcome.scores):
        return []
    return [
        _cheer(regular, outcome.scores[player])
        for player, name in shelf_names(table).items()
        if player in view.own
        and player in outcome.scores
        and (regular := my_shelf().find(name))
        and regular.has_new_best(table.code, table.games_begun)
    ]


def _cheer(regular: Regular, score: int) -> NewBest:
    if not regular.name:
        return NewBest("🌟", _("Your new best: {score}!", score=score))
    name = names.in_sentence(regular.name)
    return NewBest(regular.picture, _("A new best for {name}: {score}!", name=name, score=score))
