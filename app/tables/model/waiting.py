"""Waiting for people: who is away, and when the others may go on without them.

Each function gives the seconds that are left, or 0 once the time has come.
"""

import math

from app.tables.model.table import PATIENCE, Seat, Table


def until_away(table: Table, seat: Seat, now: float) -> int:
    """Until someone who is to move is shown as away. A new game gives everyone a fresh start."""
    return _left(max(seat.pressed_at, table.cleared.time), now)


def until_stand_in(table: Table, seat: Seat, now: float) -> int:
    """Until any player may hand a seat to a computer. This counts from when its turn came."""
    return _left(max(seat.pressed_at, table.cleared.time, seat.board_changed.time), now)


def until_guests_may_start(table: Table, now: float) -> int:
    """Until any player may start the next game. In a lobby, the host has the first chance."""
    is_hosts = table.round.host_starts_next if table.round else not table.damaged
    return _left(table.changed_at, now) if is_hosts else 0


def _left(since: float, now: float) -> int:
    return max(0, math.ceil(since + PATIENCE - now))
