"""The list of players beside the board."""

from typing import NamedTuple

from app.table import standings
from app.table.matches import Plan, Standing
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
        won, champions = standings.winning_seats(shown), standings.champion_seats(shown)
        to_move, scores = shown.game.to_move, scene.scores
        for place in dict.fromkeys([*scene.order, *range(len(shown.entrants))]):
            if (entrant := shown.entrants[place]).withdrawn:
                continue
            if (seat := seats.pop(entrant.seat_id, None)) is None:
                notes = [] if entrant.computer else ["has left"]
            elif shown.match and shown.standing:
                notes = [
                    _role(seat, you),
                    _in_match(shown.match.plan, shown.standing, place),
                    _matches(seat.earlier_matches + (seat.id in champions)),
                ]
            else:
                notes = [
                    _role(seat, you),
                    _wins(seat.earlier_wins + (seat.id in won)),
                    _matches(seat.earlier_matches),
                ]
            state = "winner" if entrant.seat_id in won else "turn" if place in to_move else ""
            name = YOU if scene.names[place] == YOU else entrant.name
            listed.append(
                PlayerRow(place, name, tuple(filter(None, notes)), state, scores.get(place))
            )
    following = "next match" if table.is_in_match else "next game"
    for seat in seats.values():
        notes = [
            _role(seat, you),
            _wins(seat.earlier_wins),
            _matches(seat.earlier_matches),
            following if shown else "",
        ]
        listed.append(PlayerRow(len(listed), seat.name, tuple(filter(None, notes))))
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


def _role(seat: Seat, you: str | None) -> str:
    if seat.computer:
        return "computer standing in" if seat.browser else f"{seat.computer.capitalize()} strategy"
    if seat.freed:
        return "seat is free"
    return "you" if seat.browser == you else ""


def _in_match(plan: Plan, standing: Standing, place: int) -> str:
    total = standing.totals[place]
    if not plan.is_by_total:
        return _wins(total)
    return f"out at {total:,}" if place in standing.out else f"total {total:,}"


def _wins(wins: int) -> str:
    return count(wins, "win") if wins else ""


def _matches(won: int) -> str:
    return count(won, "match won", "matches won") if won else ""
