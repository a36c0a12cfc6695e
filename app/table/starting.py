"""Starting a game: a new one, the same again, or a match's next round."""

import math
from dataclasses import replace

from app.errors import Illegal
from app.table import standings
from app.table.matches import Match
from app.table.model import Abandoned, Press, Table
from app.table.rounds import Entrant, Round
from app.text import count

NEEDS_TWO = "A match for the most wins needs at least two players."


def new_game(table: Table, press: Press, together: bool | None = None) -> Table:
    """Start the next game. One under way counts for nobody, and in a match is played again.

    In the lobby, the host can say here whether everyone plays `together`.
    """
    _admit(table, press)
    last, cleared = table.round, standings.put_away(table, press)
    if together is not None and last is None and press.browser == table.host and not table.discreet:
        cleared = replace(cleared, together=together and table.kind.scored is not None)
    if last is None:
        return begin(cleared, press)
    begun = _go_on(cleared, press, last) if table.is_in_match else begin(cleared, press)
    if table.status == "playing":
        pending = tuple((seat.id, seat.pending) for seat in table.seats if seat.pending)
        return replace(begun, undoable=Abandoned(last.number, pending))
    return begun


def begin(table: Table, press: Press) -> Table:
    """Start a game, or a match, at a table whose board is clear."""
    seats, match = len(table.seats), None
    if seats not in table.kind.seats:
        raise Illegal("Nobody has a seat yet. Wait for a guest, or take a seat yourself.")
    if table.plan.format == "wins" and seats < 2:
        raise Illegal(f"{NEEDS_TWO} The host can change that under Players.")
    if table.plan.format != "single":
        order = tuple(press.rng.sample(range(seats), seats))
        match = Match(table.plan, table.games_begun + 1, order)
    entrants = tuple(seat.entrant for seat in table.seats)
    return _deal(table, press, entrants, match, list(match.order) if match else None)


def stay(table: Table, press: Press) -> Table:
    """Say that the host is still here, so that nobody goes on without them."""
    table.require_host(press, "Only the host can keep the table waiting.")
    in_turns = table.round is not None and not table.round.together
    return table if in_turns else replace(table, waiting_since=press.now)


def runs_by_itself(table: Table) -> bool:
    """Whether a match is between rounds, with only computers left in it."""
    played = table.round
    if not (played and played.standing and table.status == "over" and table.is_in_match):
        return False
    gone = played.standing.out | played.field.left
    seats = (table.seat(e.seat_id) for place, e in enumerate(played.entrants) if place not in gone)
    return all(seat is None or seat.computer for seat in seats)


def play_on(table: Table, press: Press) -> Table:
    """Start the next round of a match that `runs_by_itself`."""
    if table.round is None or not runs_by_itself(table):
        return table
    return _go_on(standings.put_away(table, press), press, table.round)


def _admit(table: Table, press: Press) -> None:
    table.require_member(press)
    table.require_fresh(press)
    if table.status == "playing":
        table.require_host(press, "Only the host can start again in the middle of a game.")
    is_hosts = not table.damaged and (table.round is None or table.round.together)
    wait = math.ceil(table.patience_left(press.now))
    if is_hosts and press.browser != table.host and wait:
        raise Illegal(
            f"The host starts the game. If they have gone, try in {count(wait, 'second')}."
        )


def _go_on(table: Table, press: Press, last: Round) -> Table:
    assert last.match
    assert last.standing
    match = last.match if last.game.to_move else last.match.following(last.field, last.standing)
    if not (order := match.playing(last.field)):  # everyone has left
        return begin(table, press)
    entrants = tuple(
        seat.entrant._replace(late=entrant.late)
        if (seat := table.seat(entrant.seat_id))
        else entrant
        for entrant in last.entrants
    )
    return _deal(table, press, entrants, match, order)


def _deal(
    table: Table,
    press: Press,
    entrants: tuple[Entrant, ...],
    match: Match | None,
    order: list[int] | None,
) -> Table:
    rules, number = table.rules, table.games_begun + 1
    if scored := table.kind.scored:
        rules = scored.arrange(rules, table.together, table.plan.is_by_total)
    game = rules.start(len(entrants), press.rng, order)
    discreet = table.discreet and table.together
    played = Round(number, rules, entrants, game, game.log, match, table.together, discreet)
    return replace(table, round=played, games_begun=number)
