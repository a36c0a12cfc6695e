"""Playing at a table: people's moves, and the computers' replies."""

from dataclasses import replace

from app.errors import Illegal
from app.table.kind import Button
from app.table.model import LastMove, Press, Seat, Table
from app.table.names import in_sentence
from app.table.rounds import Round
from parlour.game import Arrive, Halt

_MOST_ENTRANTS = 300  # in one game, however many come and go


def move(table: Table, press: Press, button: Button) -> Table:
    """Press one of the game's own buttons."""
    played, place = _admit(table, press)
    seat, game = table.movers[place], played.game
    reply = table.kind.reply(game.board(place), seat.pending, button)
    for each in reply.moves:
        game = game.apply(each, press.rng, place)
    seat = seat._replace(pending=reply.pending, board_changed=table.next_moment(press))
    undoable = LastMove(place, len(played.game.log)) if table.kind.takes_back else None
    return replace(table.with_seat(seat), round=played.moved_to(game), undoable=undoable)


def finish(table: Table, press: Press) -> Table:
    """End a round that is played together. Each unfinished board scores as it stands."""
    table.require_host(press, "Only the host can end the round.")
    table.require_fresh(press, table.cleared.version)
    if table.round is None or not table.round.together:
        raise Illegal("Only a round that everyone plays at once can be ended early.")
    if not table.movers:
        return table
    game = table.round.game
    for place, seat in table.movers.items():
        game = game.apply(Halt(seat.pending), press.rng, place)
    return replace(table, round=table.round.moved_to(game), undoable=None)


def settle(before: Table, after: Table, press: Press) -> Table:
    """Finish a change: seat latecomers, let computers move, outdate boards, and count it."""
    now = before.next_moment(press)
    own_move = any(seat.board_changed == now for seat in after.seats_of(press.browser))
    by_people = len(after.round.log) if after.round else 0
    after = _let_computers_play(_deal_in_latecomers(after, press), press)
    if _progress(after.round) != _progress(before.round):
        after = replace(after, computers_from=by_people, waiting_since=press.now)
        after = _outdate_boards(before, after, press)
    elif after.waiting_for != before.waiting_for or (
        not after.round and after.seats != before.seats
    ):
        # A new owner of the turn, or a lobby that is still filling, gets the full wait.
        after = replace(after, waiting_since=press.now)
    private = own_move and after.round and after.round.together and after.status == "playing"
    milestone = after.milestone if private else now
    return replace(after, version=now.version, changed_at=now.time, milestone=milestone)


def _admit(table: Table, press: Press) -> tuple[Round, int]:
    """The one gate before any move: the seat, the game, the turn and the version."""
    table.require_member(press)
    if table.round is None:
        raise Illegal("No game has begun. Press New Game.")
    if not table.movers and not table.round.together:
        raise Illegal("This game is over. Press New Game to play again.")
    if (place := table.turn_of(press.browser)) is None:
        if table.round.together:
            raise Illegal("You have no more to play in this round.")
        name = in_sentence(next(iter(table.movers.values())).name)
        raise Illegal(f"It is {name}'s turn, on another device.")
    table.require_fresh(press)
    return table.round, place


def _deal_in_latecomers(table: Table, press: Press) -> Table:
    played = table.round
    if played is None or not played.together or not played.game.to_move:
        return table
    entered = {entrant.seat_id for entrant in played.entrants}
    late = bool(played.match and played.match.round > 1)
    for seat in table.seats:
        if seat.id not in entered and (place := len(played.entrants)) < _MOST_ENTRANTS:
            played = replace(played, entrants=(*played.entrants, seat.entrant._replace(late=late)))
            played = played.moved_to(played.game.apply(Arrive(), press.rng, place))
    return table if played is table.round else replace(table, round=played)


def _let_computers_play(table: Table, press: Press) -> Table:
    """Play on until only people can move, so that no stored game waits for a computer."""
    if table.round is None:
        return table
    played = table.round

    def strategy(place: int) -> str | None:
        seat = table.seat(played.entrants[place].seat_id)
        return seat.computer if seat else played.entrants[place].computer or table.kind.stand_in

    while waiting := [(p, name) for p in sorted(played.game.to_move) if (name := strategy(p))]:
        for place, name in waiting:
            chosen = table.kind.computers[name].choose(played.game.board(place), press.rng)
            game = played.game.apply(chosen, press.rng, place)
            played = played.moved_to(game, by_stand_in=not played.entrants[place].computer)
    return table if played is table.round else replace(table, round=played)


def _outdate_boards(before: Table, after: Table, press: Press) -> Table:
    """Mark the seats whose boards have changed. What they had pending was for the old one."""
    if not (before.round and after.round) or after.cleared != before.cleared:
        return after
    old, new = before.round.game, after.round.game
    changed = {
        entrant.seat_id
        for place, entrant in enumerate(before.round.entrants)
        if old.board(place) is not new.board(place)
    }

    def outdated(seat: Seat) -> Seat:
        return seat._replace(pending=frozenset(), board_changed=before.next_moment(press))

    return replace(after, seats=tuple(outdated(s) if s.id in changed else s for s in after.seats))


def _progress(played: Round | None) -> tuple[int, int] | None:
    return (played.number, len(played.log)) if played else None
