"""Playing at a table: people's moves, and the computers' replies."""

from itertools import count

from msgspec.structs import replace

from app.common.errors import Illegal
from app.common.names import in_sentence
from app.tables.model import joining
from app.tables.model.kind import Button
from app.tables.model.rounds import Round
from app.tables.model.table import LastMove, Press, Seat, Table
from app.tables.race import together
from parlour.game import Game
from parlour.messages import _

NO_GAME = _("No game has begun. Press New Game.")
NO_HINTS = _("Hints are turned off at this table.")
_MOVES_AT_A_STRETCH = 20  # more than one robot's turn, and a millisecond or two


def move(table: Table, press: Press, button: Button) -> Table:
    """Press one of the game's own buttons."""
    played, player = _check_turn(table, press)
    seat, game = table.movers[player], played.game
    reply = table.kind.reply(played.board_of(player), seat.pending, button)
    for each in reply.moves:
        game = game.apply(each, press.rng, player)
    seat = replace(
        seat, pending=reply.pending, board_changed=table.next_moment(press), moved_at=press.now
    )
    undoable = LastMove(player, len(played.game.log)) if table.kind.takes_back else None
    table = joining.staying_put(table.with_seats(seat), press.person)
    return replace(table, round=played.moved_to(game), undoable=undoable)


def ask_for_hint(table: Table, press: Press) -> Table:
    """Record a hint for the player to move. Their page shows it until their game moves on."""
    if not table.options.hints:
        raise Illegal(NO_HINTS)
    played, player = _check_turn(table, press)
    lineup = replace(played.lineup, hinted=played.lineup.hinted | {player})
    seat = replace(table.movers[player], shows_hint=True)
    return replace(table.with_seats(seat), round=replace(played, lineup=lineup))


def settle(before: Table, after: Table, press: Press) -> Table:
    """Complete whatever an action has begun, and give the table its next version."""
    after = together.deal_in_latecomers(after)
    after = _let_computers_play(after, press)
    after = _note_finish(before, after, press)
    after = _mark_changed_boards(before, after, press)
    after = _put_old_hints_away(before, after)
    present = [replace(seat, pressed_at=press.now) for seat in after.seats_of(press.person)]
    return replace(after.with_seats(*present), version=before.version + 1, changed_at=press.now)


def _check_turn(table: Table, press: Press) -> tuple[Round, int]:
    """Every move passes through here. It gives the round, and the player who is moving."""
    table.require_member(press.person)
    if table.round is None:
        raise Illegal(NO_GAME)
    player = table.turn_of(press.person)
    if player is not None:
        table.require_same_board(press)
        return table.round, player
    if table.round.boards:
        raise Illegal(_("You have no more to play in this round."))
    if not table.movers:
        raise Illegal(_("This game is over. Press New Game to play again."))
    name = in_sentence(table.name_of(next(iter(table.movers.values()))))
    raise Illegal(_("It is {name}'s turn, on another device.", name=name))


def _let_computers_play(table: Table, press: Press) -> Table:
    """Play on until only people can move, so that no stored game waits for a computer."""
    if table.round is None:
        return table
    played, moves = table.round, count(1)

    def is_computers(player: int) -> bool:
        seat = table.seat(played.seat_ids[player])
        return bool(seat.computer) or seat.has_stand_in or not table.is_seated(seat.id)

    while players := sorted(filter(is_computers, played.to_move)):
        for player in players:
            strategy = table.seat(played.seat_ids[player]).computer
            computer = table.kind.computers[strategy or table.kind.stand_in]
            chosen = computer.choose(played.board_of(player), press.rng)
            game = played.game.apply(chosen, press.rng, player)
            played = played.moved_to(game, by_stand_in=strategy is None)
            if next(moves) % _MOVES_AT_A_STRETCH == 0:
                press.give_way()
    return table if played is table.round else replace(table, round=played)


def _note_finish(before: Table, after: Table, press: Press) -> Table:
    """If this change finished a game, record when."""
    if after.round is None or after.round.to_move:
        return after
    if before.status == "over" and before.games_begun == after.games_begun:
        return after
    return replace(after, round=replace(after.round, finished_at=press.now))


def _mark_changed_boards(before: Table, after: Table, press: Press) -> Table:
    """Pages that show a board which has changed can no longer move, and lose what was pending."""
    old, new = before.round, after.round
    if old is None or new is None or old.game is new.game or after.cleared != before.cleared:
        return after
    now = before.next_moment(press)
    changed = [
        replace(after.seat(seat_id), pending=frozenset(), board_changed=now)
        for player, seat_id in enumerate(old.seat_ids)
        if old.takes_part(player)
        and new.takes_part(player)
        and old.board_of(player) is not new.board_of(player)
        and after.seat(seat_id).board_changed != now  # the mover keeps what the game left pending
    ]
    return after.with_seats(*changed)


def _put_old_hints_away(before: Table, after: Table) -> Table:
    """A hint is for one position. Picking out a move, as by flipping boxes, does not change it."""
    showing = [seat for seat in after.seats + after.former_seats if seat.shows_hint]
    old = [seat for seat in showing if _position(after, seat) is not _position(before, seat)]
    return after.with_seats(*(replace(seat, shows_hint=False) for seat in old)) if old else after


def _position(table: Table, seat: Seat) -> Game | None:
    """The board that a seat is to move on, if any."""
    player = table.round.player_in(seat.id) if table.round else None
    if table.round is None or player is None or player not in table.round.to_move:
        return None
    return table.round.board_of(player)
