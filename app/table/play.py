"""Playing at a table: new games, people's moves, and the computers' replies."""

import math
from dataclasses import replace
from typing import TypeVar

from app.errors import Illegal, Malformed
from app.games.base import Game
from app.games.pontoon.rules import PontoonGame
from app.games.shut_the_box.rules import BoxGame
from app.games.shut_the_box.tray import Tray
from app.table.model import Entrant, Match, Press, Table
from app.table.names import in_sentence
from app.text import count

G = TypeVar("G", bound=Game)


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
    if len(table.seats) not in table.kind.seats:
        raise Illegal("Nobody has a seat yet. Wait for a guest, or take a seat yourself.")
    entrants = tuple(Entrant(seat.id, seat.name, seat.computer) for seat in table.seats)
    number = table.games_begun + 1
    match = Match(number, table.rules, entrants, table.rules.start(len(entrants), press.rng))
    return replace(table, match=match, games_begun=number, flipped=frozenset(), damaged=False)


def take_square(table: Table, press: Press, square: int) -> Table:
    """Take a square in Pontoon."""
    match, game = _admit(table, press, PontoonGame)
    return replace(table, match=match._replace(game=game.take(square)))


def flip_box(table: Table, press: Press, box: int) -> Table:
    """Flip a box down, or lift it."""
    match, game = _admit(table, press, BoxGame)
    return _with_tray(table, match, Tray(game, table.flipped).flip(box))


def roll_dice(table: Table, press: Press, dice: int | None = None) -> Table:
    """Confirm the flipped boxes and roll."""
    match, game = _admit(table, press, BoxGame)
    return _with_tray(table, match, Tray(game, table.flipped).roll(press.rng, dice))


def settle(before: Table, after: Table, press: Press) -> Table:
    """Finish a change: let the computers move, count a win, and raise the version."""
    version = before.version + 1
    match = _let_computers_play(after, press)
    moved = _progress(match) != _progress(before.match)
    flipped = after.flipped if match is after.match else frozenset()
    if moved:
        by_people = len(after.match.game.log) if after.match else 0
        after = replace(after, computers_from=by_people, waiting_since=press.now)
    elif after.waiting_for != before.waiting_for or (not match and after.seats != before.seats):
        # A new owner of the turn, or a lobby that is still filling, gets the full wait.
        after = replace(after, waiting_since=press.now)

    seats = after.seats
    if moved and match and match.game.winners:
        won = {match.entrants[winner].seat_id for winner in match.game.winners}
        seats = tuple(seat._replace(wins=seat.wins + (seat.id in won)) for seat in seats)
    return replace(
        after,
        match=match,
        seats=seats,
        flipped=flipped,
        version=version,
        board_version=version if moved or flipped != before.flipped else after.board_version,
        changed_at=press.now,
    )


def _admit(table: Table, press: Press, game_type: type[G]) -> tuple[Match, G]:
    """The one gate before any move: the seat, the game, the turn and the version."""
    table.require_member(press)
    if table.match is None:
        raise Illegal("No game has begun. Press New Game.")
    if not isinstance(table.match.game, game_type):
        raise Malformed(f"That is not a move in {table.kind.title}.")
    if (seat := table.seat_to_move) is None:
        raise Illegal("This game is over. Press New Game to play again.")
    if seat.browser != press.browser:
        raise Illegal(f"It is {in_sentence(seat.name)}'s turn, on another device.")
    table.require_fresh(press)
    return table.match, table.match.game


def _with_tray(table: Table, match: Match, tray: Tray) -> Table:
    return replace(table, match=match._replace(game=tray.game), flipped=tray.flipped)


def _let_computers_play(table: Table, press: Press) -> Match | None:
    """Play on until a person must move, so that no stored game waits for a computer."""
    if table.match is None:
        return None
    game = table.match.game
    while game.turn is not None:
        seat = table.seat(table.match.entrants[game.turn].seat_id)
        strategy = seat.computer if seat else table.kind.stand_in
        if strategy is None:
            break
        game = table.kind.computers[strategy].play(game, press.rng)
    return table.match if game is table.match.game else table.match._replace(game=game)


def _progress(match: Match | None) -> tuple[int, int] | None:
    return (match.number, len(match.game.log)) if match else None
