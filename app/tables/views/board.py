"""The board: showing it, and taking the presses made on it."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.common.errors import Refusal
from app.tables.model import play, setup
from app.tables.model.kind import Kind
from app.tables.model.setup import GameChoice, SeatChoice
from app.tables.model.table import Table
from app.tables.race import page as race
from app.tables.service import MOST_RECALLED
from app.tables.store.stamps import stamp_for, topics_for
from app.tables.views import attributes, banner, buttons, company, faces, match_words
from app.tables.views.access import service
from app.tables.views.answers import Asked, is_from_script, tell, to_board
from app.tables.views.familiar import robot_to_play, soloist
from app.tables.views.parts import Parts, parts_of
from app.tables.views.view import View
from app.web import limits
from app.web.context import person, time_now
from app.web.following import Following, when_changed
from app.web.wording import flash
from parlour.messages import Message, _

blueprint = Blueprint("board", __name__)


@blueprint.get("/<kind:kind>")
def current(kind: Kind) -> str:
    """This person's current table, or an idle board."""
    table = service().current(person(), kind) or setup.unopened(kind, "", person())
    return _render(table, Asked.in_address())


@blueprint.post("/<kind:kind>")
def change_current(kind: Kind) -> ResponseReturnValue:
    """Press a button at the current table. With no table yet, open one."""
    latest = service().store.latest(person(), kind)
    return change(latest.table.code) if latest else open_table(kind)


@blueprint.post("/<kind:kind>/new")
def open_table(kind: Kind) -> ResponseReturnValue:
    """Open another table in one press: for two people, with a computer, alone, or as a lobby."""
    button, someone = request.form.get("action"), SeatChoice()
    player = soloist(kind, service().store.recent(person(), kind, MOST_RECALLED))
    match button:
        case "new":
            players = [someone, someone]
        case "computer":
            players = [player, SeatChoice(computer=robot_to_play(kind))]
        case "alone" if 1 in kind.seats:
            players = [player]
        case "invite":
            # Guests replace these seats, and the host plays any that is left.
            players = [someone] * kind.seats[0] if kind.fixed_seats else []
        case _:
            flash(play.NO_GAME)
            return redirect(url_for(".current", kind=kind), 303)
    limits.spend(limits.NEW_TABLES)
    action = partial(
        setup.set_up, players=players, game=GameChoice(kind.rules()), lobby=button == "invite"
    )
    return to_board(service().open(kind, person(), request.form.get("ticket", ""), action))


@blueprint.get("/t/<code:code>")
def show(code: str) -> str:
    """A table, for whoever has its address."""
    table = when_changed(partial(service().store.load, code), lambda now: stamp_for(now, person()))
    return _render(table, Asked.in_address())


@blueprint.post("/t/<code:code>")
def change(code: str) -> ResponseReturnValue:
    """Apply a press. A refused one returns to the board with the reason."""
    button = request.form.get("action")
    if "in_playback" in request.form and service().store.load(code).status == "over":
        # New Game was pressed on a page that had not yet shown how the game ended.
        return tell(code, _("That game had just ended, so here is its result first."), skip=1)
    if button == "hint":
        limits.spend(limits.SOLVING)
    try:
        table = service().change(code, buttons.sender(), buttons.pressed())
    except Refusal as refusal:
        return _back_to_joining(code, refusal.message) or tell(code, refusal.message)
    if button == "invite":
        return to_board(code, anchor="invite", invite=1)
    if is_from_script():
        return _render(table, Asked(request.form.get("seen")))
    return to_board(code)


def _back_to_joining(code: str, reason: Message | str) -> ResponseReturnValue | None:
    """If joining or coming back has failed, say why beside its form, with the name as typed."""
    if "name" not in request.form and "claim" not in request.form:
        return None
    table = service().store.load(code)
    offered = company.company_of(_parts(table, Asked()).view)
    if "claim" in request.form:
        if offered.may_come_back or offered.namesake:
            return _render(table, Asked(), claim_error=reason), 422
    elif offered.may_join and (request.form["name"] or request.form.get("action") == "join"):
        return _render(table, Asked(), join_error=reason, name=request.form["name"]), 422
    return None


def _parts(table: Table, asked: Asked) -> Parts:
    if table.round and table.round.boards:
        return race.parts_of(table, person(), time_now())
    return parts_of(View(table, person(), time_now(), asked.seen, asked.skip))


def _render(table: Table, asked: Asked, **problem: object) -> str:
    template, view, headlines, controls, sheet, players = _parts(table, asked)
    others = company.company_of(view, wants_invitation=asked.invite)

    if others.may_join and not view.is_host and "name" not in problem:
        problem["name"] = request.form.get("name") or next(iter(service().names_of(person())), "")

    return render_template(
        template,
        view=view,
        banner=headlines,
        face=faces.face_of(view, headlines.player),
        picture=faces.picture_of(view, headlines.player),
        match_line=match_words.match_line(view),
        last_event=banner.last_event(view),
        news=banner.news(view, asked.seen),
        controls=controls,
        others=others,
        sheet=sheet,
        players=players,
        attributes=attributes.of_board(view, headlines, _following(view)),
        hint=view.hint(),
        **problem,
    )


def _following(view: View) -> Following | None:
    table, wait = view.table, company.redraw_in(view)
    if not table.code:
        return None
    return Following(
        stamp_for(table, view.person),
        topics_for(table, view.person),
        due=view.now + wait if wait else None,
        is_busy=len(table.waiting_for) > 1 and not view.my_turn,
    )
