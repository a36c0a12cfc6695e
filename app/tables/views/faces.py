"""The people's pictures, and how each robot is feeling. `parts/robots.html` draws its face."""

from typing import Literal, NamedTuple

from app.tables.views.view import View

Mood = Literal["ready", "thinking", "pleased", "sorry"]


class Face(NamedTuple):
    """A robot's face."""

    strategy: str
    mood: Mood = "ready"


def face_of(view: View, player: int | None) -> Face | None:
    """A player's face, if they are a robot."""
    if view.round is None or player is None:
        return None
    strategy = view.table.seat(view.round.seat_ids[player]).computer
    return Face(strategy, _mood(view, player)) if strategy else None


def picture_of(view: View, player: int | None) -> str | None:
    """A player's picture, if they are at the host's screen.

    Every shelf has the same pictures, so a table uses one shelf alone, on all its devices.
    """
    if view.round is None or player is None or view.is_crowd:
        return None
    table, seat = view.table, view.table.seat(view.round.seat_ids[player])
    if seat.person != table.host or not seat.name:
        return None
    known = view.hosts_players.find(seat.name)
    return known.picture if known else None


def _mood(view: View, player: int) -> Mood:
    played, scores = view.round, view.scores
    assert played
    if view.status == "over":
        return "pleased" if player in (played.champions or played.winners) else "sorry"
    if player in scores:
        return (
            "pleased" if scores[player] == min(scores.values(), key=played.kind.rank) else "sorry"
        )
    return "thinking" if player == view.turn else "ready"
