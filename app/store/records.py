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
from app.games.kind import Kind
from app.store import format_1
from app.table import standings
from app.table.model import Abandoned, LastMove, Moment, Record, Seat, Table
from app.table.rounds import Entrant, Round

_dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_AS_THEY_ARE = (
    "host",
    "next_seat_id",
    "hints",
    "inviting",
    "games_begun",
    "computers_from",
    "waiting_since",
)


def table_row(table: Table) -> dict[str, Any]:
    """The columns of a table, apart from its code."""
    won = standings.winning_seats(table.round)
    state = {name: getattr(table, name) for name in _AS_THEY_ARE} | {
        "rules": vars(table.rules),
        "seats": [_seat_record(seat, seat.id in won) for seat in table.seats],
        "removed": sorted(table.removed),
        "notices": table.notices,
        "cleared": table.cleared,
        "undoable": _undoable_record(table.undoable),
    }
    return {
        "kind": table.kind.slug,
        "version": table.version,
        "changed_at": table.changed_at,
        "game_number": table.games_begun if table.round or table.damaged else None,
        "state": _dump(state),
        "status": table.status,
        "waiting_for": " ".join(sorted(table.waiting_for)),
    }


def game_row(played: Round) -> dict[str, Any]:
    """The columns of a game, apart from its table and number."""
    setup = {"rules": vars(played.rules), "entrants": [e._asdict() for e in played.entrants]}
    winners = [played.entrants[place].name for place in played.winners]
    return {
        "setup": _dump(setup),
        "log": _dump(played.log),
        "winners": _dump(winners) if winners else None,
    }


def read_table(kind: Kind, row: Any, latest: Round | None = None, damaged: bool = False) -> Table:
    """Rebuild a table around its latest game."""
    with _reading():
        state = json.loads(row.state)
        if format_1.wrote(state):
            state, latest = format_1.upgrade(kind, state, latest)
        won = standings.winning_seats(latest)
        return Table(
            code=row.code,
            kind=kind,
            rules=kind.rules(**state["rules"]),
            seats=tuple(_read_seat(seat, seat["id"] in won) for seat in state["seats"]),
            removed=frozenset(state["removed"]),
            notices=tuple(map(tuple, state["notices"])),
            cleared=Moment(*state["cleared"]),
            undoable=_read_undoable(state["undoable"]),
            round=latest,
            damaged=damaged,
            version=row.version,
            changed_at=row.changed_at,
            **{name: state[name] for name in _AS_THEY_ARE},
        )


def read_round(kind: Kind, row: Any) -> Round:
    """Rebuild a game by replaying its log."""
    with _reading():
        setup = json.loads(row.setup)
        rules = kind.rules(**setup["rules"])
        entrants = tuple(Entrant(**entrant) for entrant in setup["entrants"])
        log = [Event(name, tuple(numbers)) for name, numbers in json.loads(row.log)]
        return Round.replay(row.number, rules, entrants, log)


def read_winners(row: Any) -> list[str]:
    """The names of a finished game's winners."""
    with _reading():
        return [str(name) for name in json.loads(row.winners)]


def _seat_record(seat: Seat, won: bool) -> dict[str, Any]:
    # The latest game's win is stored with the rest, so that damage to that game cannot lose it.
    record: dict[str, Any] = seat._asdict() | {"pending": sorted(seat.pending)}
    record["wins"] = record.pop("earlier_wins") + won
    return record


def _read_seat(record: dict[str, Any], won: bool) -> Seat:
    record["pending"] = frozenset(record.get("pending", ()))
    record["board_changed"] = Moment(*record.get("board_changed", ()))
    record["earlier_scores"] = Record(*record.get("earlier_scores", ()))
    return Seat(earlier_wins=record.pop("wins") - won, **record)


def _undoable_record(step: LastMove | Abandoned | None) -> dict[str, Any] | None:
    if isinstance(step, Abandoned):
        return {"number": step.number, "pending": [[s, sorted(p)] for s, p in step.pending]}
    return step._asdict() if step else None


def _read_undoable(record: dict[str, Any] | None) -> LastMove | Abandoned | None:
    if record and "number" in record:
        return Abandoned(record["number"], tuple((s, frozenset(p)) for s, p in record["pending"]))
    return LastMove(**record) if record else None


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, RecursionError, Refusal) as damage:
        raise Unreadable(f"{type(damage).__name__}: {damage}") from damage
