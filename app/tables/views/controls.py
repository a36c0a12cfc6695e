"""Which buttons the board's page offers, apart from the game's own."""

from typing import NamedTuple

from app.common.names import Label
from app.tables.model import starting, undo, waiting
from app.tables.model.kind import Kind
from app.tables.model.table import Abandoned, EndedEarly, Seat
from app.tables.views.view import View
from parlour.messages import Message, _


class Menu(NamedTuple):
    """All that decides what the Menu holds, so that it need not be drawn again for each move."""

    kind: Kind
    code: str
    is_host: bool
    is_member: bool
    is_inviting: bool
    may_finish: bool
    stand_in_for: tuple[int, Label] | None
    """The seat of someone who has kept this person waiting, to offer it to a robot."""
    game: int | None
    """The number of the game on the board."""
    has_past_games: bool
    has_computers: bool
    """Whether there is any computer's play to hurry."""


class Controls(NamedTuple):
    """A label is None where there is no such button."""

    start: Message | None
    """The main button once a game is over, or before it begins."""
    may_restart: bool
    """Whether to offer New Game in mid-game."""
    undo: Message | None
    may_review: bool
    menu: Menu


def controls_of(view: View, finish_in_menu: bool = False) -> Controls:
    """What this person is offered now."""
    return Controls(
        start=_start_label(view),
        may_restart=view.is_host and view.status == "playing",
        undo=_undo_label(view),
        may_review=view.status == "over" and bool(view.visible),
        menu=_menu(view, finish_in_menu),
    )


def _menu(view: View, may_finish: bool) -> Menu:
    table = view.table
    late = [seat for seat in waited_for(view) if not waiting.until_stand_in(table, seat, view.now)]
    return Menu(
        kind=table.kind,
        code=table.code,
        is_host=view.is_host,
        is_member=view.is_member,
        is_inviting=table.visitors.inviting,
        may_finish=may_finish,
        stand_in_for=(late[0].id, table.name_of(late[0])) if late else None,
        game=view.round.number if view.round else None,
        has_past_games=table.games_begun > 1 or view.status == "over",
        has_computers=any(seat.computer or seat.has_stand_in for seat in table.seats),
    )


def waited_for(view: View) -> list[Seat]:
    """The seats on other devices that must move before this person can go on."""
    if not view.is_member or view.my_turn or view.playing_back:
        return []
    return list(view.table.movers.values())


def _start_label(view: View) -> Message | None:
    table, played = view.table, view.round
    if view.status == "playing" or not view.is_member:
        return None
    if not view.is_host and (view.in_lobby or (played and played.host_starts_next)):
        is_overdue = not waiting.until_guests_may_start(table, view.now)
        return _("Start without the host") if is_overdue else None
    if view.in_lobby:
        return _("Start")
    if played is None or played.match is None:
        return _("New Game")
    if played.is_last:
        return _("Rematch")
    return _("Play it out") if starting.runs_by_itself(table) else _("Next round")


def _undo_label(view: View) -> Message | None:
    table = view.table
    # A New Game can be undone even while a computer's first moves are being shown.
    if view.playing_back and not isinstance(table.undoable, Abandoned):
        return None
    if not undo.is_offered(table, view.person):
        return None
    if isinstance(table.undoable, EndedEarly):
        return _("Undo, and let the round go on")
    return (
        _("Let them take that back")
        if undo.undoes_opponents_move(table, view.person)
        else _("Undo")
    )
