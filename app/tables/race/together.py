"""What happens only when everyone plays at once: boards come and go, and the host can call time."""

from msgspec.structs import replace

from app.common.errors import Illegal, Stale
from app.tables.model.rounds import Round
from app.tables.model.table import STALE, EndedEarly, Press, Table
from parlour.messages import _

_MOST_PLAYERS = 300  # in one game or match, however many come and go


def finish(table: Table, press: Press) -> Table:
    """End the round. Each unfinished board scores as it stands."""
    table.require_host(press.person, _("Only the host can end the round."))
    if not table.is_same_game(press):
        raise Stale(STALE)
    played = table.round
    if played is None or played.boards is None:
        raise Illegal(_("Only a round that everyone plays at once can be ended early."))
    if not played.to_move:
        return table
    boards = played.boards
    for player, seat in table.movers.items():
        boards = boards.halting(player, seat.pending, press.rng)
    pending = {seat.id: seat.pending for seat in table.seats if seat.pending}
    undoable = EndedEarly(len(played.game.log), pending, table.abandoned)
    return replace(table, round=played.moved_to(boards), undoable=undoable)


def deal_in_latecomers(table: Table) -> Table:
    """While a round is being played, give a board to each seat that has none and is not out."""
    played = table.round
    if played is None or played.boards is None or not played.to_move:
        return table
    out = played.match.out if played.match else ()
    served = {played.seat_ids[player] for player in (*played.boards.boards, *out)}
    for seat in table.seats:
        if seat.id not in served:
            played = _deal_in(played, seat.id)
    return table if played is table.round else replace(table, round=played)


def without_untouched_board(played: Round, player: int) -> Round:
    """Take away the board of someone who leaves before moving: there is nothing to finish."""
    boards = played.boards
    if (
        boards
        and player in played.to_move
        and not played.has_moved(player)
        and len(boards.boards) > 1
    ):
        return played.moved_to(boards.without(player))
    return played


def _deal_in(played: Round, seat_id: int) -> Round:
    boards, match = played.boards, played.match
    assert boards
    if seat_id not in played.seat_ids:
        if len(played.seat_ids) >= _MOST_PLAYERS:
            return played
        lineup = replace(played.lineup, seat_ids=(*played.seat_ids, seat_id))
        played = replace(played, lineup=lineup)
    player = played.seat_ids.index(seat_id)
    if match:
        missed_a_round = match.round > 1 and not boards.has_dealt_in(player)
        late = match.late | {player} if missed_a_round else match.late
        played = played.with_match(
            replace(match, left=match.left - {player}, leaving=match.leaving - {player}, late=late)
        )
    return played.moved_to(boards.joined_by(player))
