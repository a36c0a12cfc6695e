"""Tables and games as rows, with JSON for what no query looks inside.

This is a stored format, described in docs/architecture.md: rows that any release wrote must
always read back.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from app.errors import Refusal, Unreadable
from app.store import format_1
from app.table import standings
from app.table.kind import Kind
from app.table.matches import Match, Plan
from app.table.model import Abandoned, LastMove, Moment, Record, Seat, Table
from app.table.rounds import Entrant, Round
from parlour.game import Event

_dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_AS_THEY_ARE = (
    "host",
    "next_seat_id",
    "hints",
    "together",
    "discreet",
    "inviting",
    "games_begun",
    "computers_from",
    "waiting_since",
)


class Result(NamedTuple):
    """How a game ended, as lists and score sheets need it without replaying it."""

    winners: list[int]
    scores: list[int | None]
    champions: list[int]
    cut_short: list[int]


class PastGame(NamedTuple):
    """A finished game in a list. One that cannot be read has only its number."""

    number: int
    finished_at: float | None = None
    entrants: tuple[Entrant, ...] = ()
    match: Match | None = None
    discreet: bool = False
    result: Result | None = None


def stamp_of(version: int, changed_at: float) -> str:
    """A tag for one state of a table, which only someone who has seen that state can know."""
    return f"{version}-{changed_at:.6f}"


def milestone_of(table: Table) -> str:
    """A tag that stays the same while players only move at boards of their own."""
    return f"m{stamp_of(*table.milestone)}"


def table_row(table: Table) -> dict[str, Any]:
    """The columns of a table, apart from its code."""
    won, champions = standings.winning_seats(table.round), standings.champion_seats(table.round)
    state = {name: getattr(table, name) for name in _AS_THEY_ARE} | {
        "rules": vars(table.rules),
        "seats": [_seat_record(seat, won, champions) for seat in table.seats],
        "removed": sorted(table.removed),
        "notices": table.notices,
        "cleared": table.cleared,
        "milestone": table.milestone,
        "plan": table.plan,
        "undoable": _undoable_record(table.undoable),
    }
    return {
        "kind": table.kind.slug,
        "version": table.version,
        "changed_at": table.changed_at,
        "game_number": table.games_begun if table.round or table.damaged else None,
        "state": _dump(state),
        "status": "playing" if table.is_in_match else table.status,
        "milestone": milestone_of(table),
        "waiting_for": " ".join(sorted(table.waiting_for)),
    }


def game_row(played: Round, now: float) -> dict[str, Any]:
    """The columns of a game, apart from its table and number."""
    setup = {
        "rules": vars(played.rules),
        "entrants": played.entrants,
        "match": played.match,
        "together": played.together,
        "discreet": played.discreet,
    }
    result = _result_of(played)
    return {
        "setup": _dump(setup),
        "log": _dump(played.log),
        "match": played.match.first_game if played.match else None,
        "winners": result and _dump([played.entrants[place].name for place in result.winners]),
        "result": result and _dump(result),
        "finished_at": result and now,
    }


def read_table(kind: Kind, row: Any, latest: Round | None = None, damaged: bool = False) -> Table:
    """Rebuild a table around its latest game."""
    with _reading():
        state = json.loads(row.state)
        if format_1.wrote(state):
            state, latest = format_1.upgrade(kind, state, latest)
        won, champions = standings.winning_seats(latest), standings.champion_seats(latest)
        return Table(
            code=row.code,
            kind=kind,
            rules=kind.rules(**state["rules"]),
            seats=tuple(_read_seat(seat, won, champions) for seat in state["seats"]),
            removed=frozenset(state["removed"]),
            notices=tuple(map(tuple, state["notices"])),
            cleared=Moment(*state["cleared"]),
            undoable=_read_undoable(state["undoable"]),
            milestone=Moment(*state["milestone"]),
            plan=Plan(*state["plan"]),
            round=latest,
            damaged=damaged,
            version=row.version,
            changed_at=row.changed_at,
            **{name: state[name] for name in _AS_THEY_ARE},
        )


def read_round(kind: Kind, row: Any, known: Round | None = None) -> Round:
    """Rebuild a game from its log. If `known` is the same game earlier on, start from there."""
    with _reading():
        setup = json.loads(row.setup)
        rules, how = kind.rules(**setup["rules"]), _read_how(setup)
        if known and (known.number, known.rules) == (row.number, rules):
            so_far = _dump(known.log).removesuffix("]")
            if row.log.startswith(so_far):
                more = _read_log("[" + row.log.removeprefix(so_far).removeprefix(","))
                return replace(known, **how).extended(more)
        return Round.replay(row.number, rules, log=_read_log(row.log), **how)


def read_result(text: str) -> Result:
    """A finished game's result."""
    with _reading():
        return Result(*json.loads(text))


def read_past_game(kind: Kind, row: Any) -> PastGame:
    """A finished game. Format 1 stored no result, so its games are replayed for one."""
    with _reading():
        how = _read_how(json.loads(row.setup))
        result = read_result(row.result) if row.result else _result_of(read_round(kind, row))
        return PastGame(
            row.number, row.finished_at, how["entrants"], how["match"], how["discreet"], result
        )


def _result_of(played: Round) -> Result | None:
    if (outcome := played.game.outcome) is None:
        return None
    scores = [outcome.scores.get(place) for place in range(len(played.entrants))]
    return Result(
        [*outcome.winners],
        scores,
        [*played.standing.champions] if played.standing else [],
        [*outcome.cut_short],
    )


def _read_log(text: str) -> list[Event]:
    return [Event(name, tuple(numbers)) for name, numbers in json.loads(text)]


def _read_how(setup: dict[str, Any]) -> dict[str, Any]:
    setup = format_1.upgrade_setup(setup)
    match = None
    if setup["match"]:
        plan, first_game, order, number, totals, out = setup["match"]
        match = Match(Plan(*plan), first_game, tuple(order), number, tuple(totals), tuple(out))
    entrants = tuple(Entrant(*entrant) for entrant in setup["entrants"])
    return {
        "entrants": entrants,
        "match": match,
        "together": setup["together"],
        "discreet": setup["discreet"],
    }


def _seat_record(seat: Seat, won: set[int], champions: set[int]) -> tuple[Any, ...]:
    # The latest game's win is stored with the rest, so that damage to that game cannot lose it.
    wins = seat.earlier_wins + (seat.id in won)
    matches = seat.earlier_matches + (seat.id in champions)
    who = seat.id, seat.name, seat.browser, seat.computer, seat.freed, seat.since, seat.claimed_by
    return *who, wins, matches, seat.earlier_scores, sorted(seat.pending), seat.board_changed


def _read_seat(record: list[Any], won: set[int], champions: set[int]) -> Seat:
    (
        id_,
        name,
        browser,
        computer,
        freed,
        since,
        claimed_by,
        wins,
        matches,
        scores,
        pending,
        changed,
    ) = record
    return Seat(
        id_,
        name,
        browser,
        computer,
        earlier_wins=wins - (id_ in won),
        earlier_matches=matches - (id_ in champions),
        earlier_scores=Record(*scores),
        freed=freed,
        since=since,
        pending=frozenset(pending),
        board_changed=Moment(*changed),
        claimed_by=claimed_by,
    )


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
