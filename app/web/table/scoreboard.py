"""The list of players beside the board."""

from typing import NamedTuple

from app.table import standings
from app.table.model import Seat, Table
from app.table.rounds import Round
from app.text import count
from app.web.table.scene import YOU, Scene


class PlayerRow(NamedTuple):
    """A line of the scoreboard."""

    colour: int
    name: str
    notes: tuple[str, ...]
    state: str = ""
    """"turn", "winner" or nothing."""
    score: int | None = None


def rows(table: Table, shown: Round | None, scene: Scene, you: str | None) -> list[PlayerRow]:
    """Those in the game, in the order of play, then those who wait for the next.

    `shown` is the table's game as far as it has been played back, and `you` is a browser.
    """
    seats, listed = {seat.id: seat for seat in table.seats}, []
    if shown:
        won, to_move, scores = standings.winning_seats(shown), shown.game.to_move, scene.scores
        for place in scene.order:
            entrant = shown.entrants[place]
            seat = seats.pop(entrant.seat_id, None)
            notes = _notes(seat, you, entrant.seat_id in won) if seat else ("has left",)
            state = "winner" if entrant.seat_id in won else "turn" if place in to_move else ""
            name = YOU if scene.names[place] == YOU else entrant.name
            listed.append(PlayerRow(place, name, notes, state, scores.get(place)))
    for seat in seats.values():
        notes = _notes(seat, you, won=False) + (("next game",) if shown else ())
        listed.append(PlayerRow(len(listed), seat.name, notes))
    return listed


def against_record(table: Table) -> str:
    """For someone who has just played alone: how that compares with their other games here."""
    if table.round is None or len(table.round.entrants) > 1:
        return ""
    seat = table.seat(table.round.entrants[0].seat_id)
    if seat is None or seat.earlier_scores.best is None:
        return ""
    games, total, best = standings.record(seat, table.round)
    average = f"Average over {games:,} games: {total / games:,.1f}."
    if best != seat.earlier_scores.best:
        return f"A new best! {average}"
    return f"Best so far: {best:,}. {average}"


def _notes(seat: Seat, you: str | None, won: bool) -> tuple[str, ...]:
    note = "you" if seat.browser == you else ""
    if seat.computer:
        note = "computer standing in" if seat.browser else f"{seat.computer.capitalize()} strategy"
    elif seat.freed:
        note = "seat is free"
    wins = seat.earlier_wins + won
    return tuple(filter(None, (note, count(wins, "win") if wins else "")))
