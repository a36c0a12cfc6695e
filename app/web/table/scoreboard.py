"""The list of players beside the board."""

from typing import NamedTuple

from app.table import standings
from app.table.model import Seat, Table
from app.table.rounds import Round
from app.web.table.scene import Scene


class PlayerRow(NamedTuple):
    """A line of the scoreboard."""

    colour: int
    name: str
    note: str
    wins: int
    state: str = ""
    """"turn", "winner" or nothing."""
    score: int | None = None


def rows(table: Table, shown: Round | None, scene: Scene, you: str | None) -> list[PlayerRow]:
    """Those in the game, in the order of play, then those who wait for the next.

    `shown` is the table's game as far as it has been played back, and `you` is a browser.
    """
    seats = {seat.id: seat for seat in table.seats}
    listed = []
    if shown:
        winners, to_move, scores = shown.winners, shown.game.to_move, scene.scores
        for index in scene.order:
            entrant = shown.entrants[index]
            seat = seats.pop(entrant.seat_id, None)
            note = _note(seat, you) if seat else "has left"
            wins = standings.wins(seat, shown) if seat else 0
            state = "winner" if index in winners else "turn" if index in to_move else ""
            listed.append(PlayerRow(index, entrant.name, note, wins, state, scores.get(index)))
    for seat in seats.values():
        note = _note(seat, you)
        if shown:
            note = "you, from the next game" if note == "you" else "next game"
        listed.append(PlayerRow(len(listed), seat.name, note, seat.earlier_wins))
    return listed


def _note(seat: Seat, you: str | None) -> str:
    if seat.computer and seat.browser:
        return "computer standing in"
    if seat.computer:
        return "" if seat.name.startswith(f"{seat.computer.capitalize()} ") else "computer"
    if seat.freed:
        return "seat is free"
    return "you" if seat.browser == you else ""
