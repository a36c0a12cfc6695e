"""Going back one step: a move, End the round, or a New Game that ended a game by mistake."""

from msgspec.structs import replace

from app.common.errors import Illegal
from app.tables.model.rounds import Round
from app.tables.model.table import Abandoned, LastMove, Press, Table
from parlour.messages import _


def is_offered(table: Table, person: str) -> bool:
    """Whether this person may undo. Nobody takes back a move at another's cost."""
    if table.undoable is None or table.round is None:
        return False
    if not isinstance(table.undoable, LastMove):
        return person == table.host
    seats = [table.seat(seat_id) for seat_id in table.round.seat_ids]
    if any(seat.person and (seat.has_stand_in or not table.is_seated(seat.id)) for seat in seats):
        return False  # someone has gone, and cannot be asked
    mover = seats.pop(table.undoable.player)
    if opponents := {seat.person for seat in seats if seat.person}:
        return person in opponents
    # Against a computer, taking a move back is help, like a hint.
    return table.options.hints and person == mover.person


def undoes_opponents_move(table: Table, person: str) -> bool:
    """Whether the move that this person may undo was made on another device."""
    if not (isinstance(table.undoable, LastMove) and table.round):
        return False
    return table.undoable.player not in table.players_of(person, table.round.seat_ids)


def undo(table: Table, press: Press, abandoned: Round | None = None) -> Table:
    """Go back one step. To bring a game back, the caller loads it and passes it as `abandoned`."""
    table.require_member(press.person)
    table.require_same_board(press)
    step, played = table.undoable, table.round
    if step is None or played is None or not is_offered(table, press.person):
        raise Illegal(_("There is nothing that you can take back now."))
    if isinstance(step, LastMove):
        return replace(table, round=played.undone_to(step.entries), undoable=None)
    if not isinstance(step, Abandoned):
        played = played.undone_to(step.entries)
    elif abandoned and abandoned.number == step.number:
        seats_then = enumerate(map(table.seat, abandoned.seat_ids))
        gone = [p for p, seat in seats_then if seat.person and not table.is_seated(seat.id)]
        played = abandoned.left_by(gone)
        table = table.with_seats(
            *(replace(table.seat(seat_id), tally=was) for seat_id, was in step.tallies.items())
        )
    else:
        raise Illegal(_("That game can no longer be brought back."))
    seats = [replace(seat, pending=step.pending.get(seat.id, frozenset())) for seat in table.seats]
    return replace(
        table.with_seats(*seats),
        round=played,
        games_begun=played.number,
        undoable=None if isinstance(step, Abandoned) else step.abandoned,
        cleared=table.next_moment(press),
    )
