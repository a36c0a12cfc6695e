"""The list of players beside the board."""

from typing import NamedTuple

from app.table.model import Match, Seat, Table
from app.web.scenes.base import Scene


class PlayerRow(NamedTuple):
    """A line of the scoreboard."""

    colour: int
    name: str
    note: str
    wins: int
    state: str = ""
    """"turn", "winner" or nothing."""
    score: int | None = None


def rows(table: Table, shown: Match | None, scene: Scene, you: str | None) -> list[PlayerRow]:
    """Those in the game, in the order of play, then those who wait for the next.

    `shown` is the table's game as far as it has been played back, and `you` is a browser.
    """
    seats = {seat.id: seat for seat in table.seats}
    listed = []
    if shown and table.match:
        winners, turn, scores = shown.game.winners, shown.game.turn, scene.scores
        not_yet_won = () if winners else table.match.game.winners
        for index in scene.order:
            entrant = shown.entrants[index]
            seat = seats.pop(entrant.seat_id, None)
            note = _note(seat, you) if seat else "has left"
            wins = max(0, seat.wins - (index in not_yet_won)) if seat else 0
            state = "winner" if index in winners else "turn" if index == turn else ""
            listed.append(PlayerRow(index, entrant.name, note, wins, state, scores.get(index)))
    for seat in seats.values():
        note = "next game" if shown else _note(seat, you)
        listed.append(PlayerRow(len(listed), seat.name, note, seat.wins))
    return listed


def _note(seat: Seat, you: str | None) -> str:
    if seat.computer and seat.browser:
        return "computer standing in"
    if seat.computer:
        return "" if seat.name.startswith(f"{seat.computer.capitalize()} ") else "computer"
    if seat.freed:
        return "seat is free"
    return "you" if seat.browser == you else ""
