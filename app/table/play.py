"""Playing at a table: new games, people's moves, and the computers' replies."""

import math
from dataclasses import replace

from app.errors import Illegal
from app.games.kind import Button
from app.table import standings
from app.table.model import Abandoned, LastMove, Press, Seat, Table
from app.table.names import in_sentence
from app.table.rounds import Round
from app.text import count


def new_game(table: Table, press: Press) -> Table:
    """Start the next game with the same players. One under way counts for nobody."""
    table.require_member(press)
    table.require_fresh(press)
    if table.status == "playing":
        table.require_host(press, "start again in the middle of a game")
    wait = math.ceil(table.patience_left(press.now))
    if table.status == "ready" and not table.damaged and press.browser != table.host and wait:
        raise Illegal(
            f"The host starts the game. If they have gone, try in {count(wait, 'second')}."
        )
    begun = begin(standings.put_away(table, press), press)
    if table.round and table.status == "playing":
        pending = tuple((seat.id, seat.pending) for seat in table.seats if seat.pending)
        return replace(begun, undoable=Abandoned(table.round.number, pending))
    return begun


def begin(table: Table, press: Press) -> Table:
    """Start a game at a table whose board is clear."""
    if len(table.seats) not in table.kind.seats:
        raise Illegal("Nobody has a seat yet. Wait for a guest, or take a seat yourself.")
    entrants = tuple(seat.entrant for seat in table.seats)
    number, game = table.games_begun + 1, table.rules.start(len(entrants), press.rng)
    return replace(
        table, round=Round(number, table.rules, entrants, game, game.log), games_begun=number
    )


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


def settle(before: Table, after: Table, press: Press) -> Table:
    """Finish a change: let the computers move, outdate the boards that changed, and count it."""
    by_people = len(after.round.log) if after.round else 0
    after = _let_computers_play(after, press)
    if _progress(after.round) != _progress(before.round):
        after = replace(after, computers_from=by_people, waiting_since=press.now)
        after = _outdate_boards(before, after, press)
    elif after.waiting_for != before.waiting_for or (
        not after.round and after.seats != before.seats
    ):
        # A new owner of the turn, or a lobby that is still filling, gets the full wait.
        after = replace(after, waiting_since=press.now)
    return replace(after, version=before.version + 1, changed_at=press.now)


def _admit(table: Table, press: Press) -> tuple[Round, int]:
    """The one gate before any move: the seat, the game, the turn and the version."""
    table.require_member(press)
    if table.round is None:
        raise Illegal("No game has begun. Press New Game.")
    if not table.movers:
        raise Illegal("This game is over. Press New Game to play again.")
    if (place := table.turn_of(press.browser)) is None:
        name = in_sentence(next(iter(table.movers.values())).name)
        raise Illegal(f"It is {name}'s turn, on another device.")
    table.require_fresh(press)
    return table.round, place


def _let_computers_play(table: Table, press: Press) -> Table:
    """Play on until only people can move, so that no stored game waits for a computer."""
    if table.round is None:
        return table
    played = table.round

    def strategy(place: int) -> str | None:
        seat = table.seat(played.entrants[place].seat_id)
        return seat.computer if seat else table.kind.stand_in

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
