"""Showing computers' moves one at a time, although they were all made and saved at once.

The page's script sends `seen`, as "game.entries": how much of which game's log it has shown. If
computers have moved since, the board is drawn one entry further on, and the script asks again.
"""

from app.tables.model.rounds import NOTES, Round
from app.tables.model.table import Table


def entries_seen(played: Round, seen: str | None) -> int:
    """How much of this round's log the page has shown."""
    game, _dot, entries = (seen or "").partition(".")
    if game == str(played.number) and entries.isdecimal() and len(entries) < 7:
        return int(entries)
    return 0


def next_to_show(table: Table, played: Round, seen: str) -> Round:
    """The round one entry on from what was seen. People's moves are never held back."""
    length = entries_seen(played, seen) + 1
    if length >= len(played.log):
        return played
    computers = {p for p, seat_id in enumerate(played.seat_ids) if table.seat(seat_id).computer}
    length = max(length, played.length_before_computers(computers))
    while length < len(played.log) and played.log[length].kind in NOTES:
        length += 1
    return played.rewound(length) if length < len(played.log) else played
