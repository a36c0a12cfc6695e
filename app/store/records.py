"""Tables and games as rows, with JSON for what no query looks inside.

This is a stored format, described in docs/architecture.md: rows that any release wrote must
always read back.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from app.errors import Refusal, Unreadable
from app.games.base import Event
from app.table.kinds import KINDS
from app.table.model import Entrant, Match, Seat, Table

_dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def table_row(table: Table) -> dict[str, Any]:
    """The columns of a table, apart from its code."""
    state = {
        "rules": vars(table.rules),
        "host": table.host,
        "seats": [seat._asdict() for seat in table.seats],
        "next_seat_id": table.next_seat_id,
        "hints": table.hints,
        "practice": table.practice,
        "inviting": table.inviting,
        "removed": sorted(table.removed),
        "games_begun": table.games_begun,
        "flipped": sorted(table.flipped),
        "computers_from": table.computers_from,
        "waiting_since": table.waiting_since,
        "board_version": table.board_version,
    }
    return {
        "kind": table.kind.slug,
        "version": table.version,
        "changed_at": table.changed_at,
        "game_number": table.games_begun if table.match or table.damaged else None,
        "state": _dump(state),
        "status": table.status,
        "waiting_for": table.waiting_for,
    }


def game_row(match: Match) -> dict[str, Any]:
    """The columns of a game, apart from its table and number."""
    setup = {"rules": vars(match.rules), "entrants": [e._asdict() for e in match.entrants]}
    winners = [match.entrants[seat].name for seat in match.game.winners]
    return {
        "setup": _dump(setup),
        "log": _dump(match.game.log),
        "winners": _dump(winners) if winners else None,
    }


def read_table(row: Any, match: Match | None = None, damaged: bool = False) -> Table:
    """Rebuild a table around its latest game."""
    with _reading():
        kind, state = KINDS[row.kind], json.loads(row.state)
        return Table(
            code=row.code,
            kind=kind,
            rules=kind.rules(**state["rules"]),
            host=state["host"],
            seats=tuple(Seat(**seat) for seat in state["seats"]),
            next_seat_id=state["next_seat_id"],
            hints=state["hints"],
            practice=state["practice"],
            inviting=state["inviting"],
            removed=frozenset(state["removed"]),
            games_begun=state["games_begun"],
            match=match,
            damaged=damaged,
            flipped=frozenset(state["flipped"]),
            computers_from=state["computers_from"],
            waiting_since=state["waiting_since"],
            version=row.version,
            board_version=state["board_version"],
            changed_at=row.changed_at,
        )


def read_match(row: Any) -> Match:
    """Rebuild a game by replaying its log."""
    with _reading():
        setup = json.loads(row.setup)
        rules = KINDS[row.kind].rules(**setup["rules"])
        entrants = tuple(Entrant(**entrant) for entrant in setup["entrants"])
        log = [Event(name, tuple(numbers)) for name, numbers in json.loads(row.log)]
        return Match(row.number, rules, entrants, rules.replay(len(entrants), log))


def read_winners(row: Any) -> list[str]:
    """The names of a finished game's winners."""
    with _reading():
        return [str(name) for name in json.loads(row.winners)]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, RecursionError, Refusal) as damage:
        raise Unreadable(f"{type(damage).__name__}: {damage}") from damage
