"""The Players page: setting up a new table, or changing the players and the game at one.

Saving the players never ends a game. Starting a new game, or changing what is played, asks first
if one is under way.
"""

from functools import partial

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.common import names
from app.common.errors import Malformed, Refusal
from app.tables.model import joining, setup
from app.tables.model.kind import NO_SUCH_BUTTON, Button, Kind
from app.tables.model.table import Press, Table
from app.tables.views.access import service
from app.tables.views.answers import tell, to_board, unless_host
from app.tables.views.buttons import SEAT_ACTIONS, about_one, sender
from app.tables.views.game_form import GameForm
from app.tables.views.players_form import PlayersForm
from app.web import limits
from app.web.context import person
from app.web.wording import flash
from parlour.messages import Message, _

blueprint = Blueprint("setup", __name__)


class _AskFirst(Exception):
    """Going on would end a game or a match that is under way."""


@blueprint.route("/<kind:kind>/setup", methods=["GET", "POST"])
@blueprint.route("/t/<code:code>/setup", methods=["GET", "POST"])
def page(kind: Kind | None = None, code: str = "") -> ResponseReturnValue:
    """Show the form, add or remove a row, look after a seat, or save."""
    table = _table(kind, code)
    if refused := unless_host(table, setup.HOST_ONLY):
        return refused
    if request.method != "POST":
        if request.form:  # it had expired
            return _render(PlayersForm(table, request.form), GameForm(table, request.form))
        players = PlayersForm(table)
        if not table.code:
            players.offer(service().line_up(person(), table.kind))
        game = GameForm(table)
        # The lobby's own choice is only saved by Start, so its script passes it on to this page.
        if table.round is None and request.args.get("play") in game.options.play.labels:
            game.options.play.data = request.args["play"]
        return _render(players, game)
    if "manage" in request.form and table.code:
        return _manage(table)

    players, game = PlayersForm(table, request.form), GameForm(table, request.form)
    edit = request.form.get("edit", "")
    if edit == "add":
        players.add_row()
    elif edit.startswith("remove-"):
        players.remove_row(edit.removeprefix("remove-"))
    elif edit.startswith("name "):
        players.tap_name(edit.removeprefix("name "))
    elif edit.startswith("robot ") and edit.removeprefix("robot ") in table.kind.computers:
        players.tap_robot(edit.removeprefix("robot "))
    elif edit != "show" and not (edit == "enter" and not table.code and players.go_to_next_name()):
        return _save(players, game)
    return _render(players, game)


def _table(kind: Kind | None = None, code: str = "") -> Table:
    return setup.unopened(kind, "", person()) if kind else service().store.load(code)


def _save(players: PlayersForm, game: GameForm) -> ResponseReturnValue:
    table, button = players.table, request.form.get("action", "save")
    starts_now = not table.code or table.round is not None or button == "new"
    chosen = game.read(len(players.rows) if starts_now and button != "invite" else None)
    if not players.validate() or chosen is None:
        return _render(players, game)
    try:
        if not table.code:
            return _open(players, chosen, lobby=button == "invite")
        service().change(table.code, sender(), partial(_change, game=chosen, button=button))
    except _AskFirst:
        return _ask_first(table.code, chosen)
    except Refusal as refusal:
        players.errors["seats"] = refusal.message
        return _render(players, game)
    return to_board(table.code, invite=1 if button == "invite" else None)


def _open(players: PlayersForm, game: setup.GameChoice, lobby: bool) -> ResponseReturnValue:
    limits.spend(limits.NEW_TABLES)
    choices = players.choices()
    # The same form sent again with other answers, after Back, is for another table.
    ticket = request.form.get("ticket", "")
    ticket = ticket and f"{ticket} {lobby} {choices} {game}"
    action = partial(setup.set_up, players=choices, game=game, lobby=lobby)
    return to_board(service().open(players.table.kind, person(), ticket, action))


def _change(table: Table, press: Press, game: setup.GameChoice, button: str) -> Table:
    """Save the form at a table that is already open."""
    players = PlayersForm(table, request.form)  # again, in case someone has joined just now
    if players.errors:
        raise Malformed(table.kind.seat_limit)
    if not _starts_afresh(table, press, game, button):
        table = setup.change_game(players.saved(press), press, game)
        return joining.invite(table, press) if button == "invite" else table
    if setup.is_under_way(table) and not ("sure" in request.form and table.is_same_game(press)):
        raise _AskFirst
    table = players.rename_others(press)
    return setup.set_up(table, press, players.choices(), game, lobby=button == "invite")


def _starts_afresh(table: Table, press: Press, game: setup.GameChoice, button: str) -> bool:
    """Whether a button clears the board, for a new game or for a lobby."""
    is_changed = setup.needs_new_game(table, game)
    if button == "new":
        # If a game has begun since the form was drawn, this may be the rest of a double click.
        return is_changed or table.round is None or table.is_same_game(press)
    if button == "invite":
        return is_changed or not setup.is_under_way(table)
    return is_changed and table.round is not None


def _ask_first(code: str, game: setup.GameChoice) -> ResponseReturnValue:
    """Ask whether to end the game. The other answer saves the players, and plays on."""
    table = service().store.load(code)
    dropped = ("csrf_token", "version", "edit", "action", "sure", "seen")
    sent = [(name, value) for name, value in request.form.items(multi=True) if name not in dropped]
    return render_template(
        "tables/end_game.html",
        table=table,
        sent=sent,
        button="invite" if request.form.get("action") == "invite" else "new",
        is_changed=setup.needs_new_game(table, game),
    )


@blueprint.post("/t/<code:code>/players")
def save_players(code: str) -> ResponseReturnValue:
    """Save the players alone, for a host who has decided not to end the game after all."""
    table = service().store.load(code)
    if refused := unless_host(table, setup.HOST_ONLY):
        return refused
    if "next_seat" not in request.form:  # without its rows, it would empty the table
        return tell(code, NO_SUCH_BUTTON)
    try:
        service().change(
            code, sender(), lambda now, press: PlayersForm(now, request.form).saved(press)
        )
    except Refusal as refusal:
        return tell(code, refusal.message)
    return to_board(code)


def _manage(table: Table) -> ResponseReturnValue:
    """Act on one seat at once. Anything typed in the rest of the form is given back."""
    before = table
    verb, _space, seat = request.form["manage"].partition(" ")
    try:
        if verb == "readmit":
            table = service().change(table.code, sender(), joining.readmit)
            flash(_("Removed guests can join again."))
        elif verb in SEAT_ACTIONS:
            seat_id = Button("seat", seat).number
            table = service().change(table.code, sender(), about_one(SEAT_ACTIONS[verb], seat_id))
            name = names.in_sentence(before.name_of(before.seat(seat_id)))
            flash(_DONE[verb].format(name=name))
        else:
            raise Malformed(NO_SUCH_BUTTON)
    except Refusal as refusal:
        flash(refusal.message)
    if table.host != person():
        return to_board(table.code)
    players, game = PlayersForm(table, request.form), GameForm(table, request.form)
    if _is_untouched(players, game):
        return redirect(request.script_root + request.path, 303)
    return _render(players, game)


_DONE: dict[str, Message] = {
    "remove": _("That guest has been removed, and can only watch."),
    "give-up": _("{name} has given up their seat."),
    "stand-in": _("A robot is now playing for {name}."),
    "take-back": _("{name} is playing on this screen again."),
    "hand-over": _("You have handed the table on. Its new host can hand it back."),
}


def _is_untouched(players: PlayersForm, game: GameForm) -> bool:
    """Whether the form says only what the table already has."""
    table, as_stored = players.table, PlayersForm(players.table)
    same_seats = (players.rows, players.former_rows) == (as_stored.rows, as_stored.former_rows)
    return same_seats and game.read(None) == setup.GameChoice(table.rules, table.options)


def _render(players: PlayersForm, game: GameForm) -> ResponseReturnValue:
    errors = {**players.errors, **game.errors}
    page = render_template(
        "tables/setup.html",
        table=players.table,
        players=players,
        game=game,
        errors=errors,
        is_under_way=setup.is_under_way(players.table),
    )
    return page, 422 if errors else 200
