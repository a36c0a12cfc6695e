"""Tables and games as database rows. Whatever no query looks inside is JSON, with named keys.

This is the stored format: rows that any release wrote must always read back. `earlier_formats.py`
converts the JSON of earlier releases as it is read.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.common.errors import Refusal, Unreadable
from app.db.columns import as_ascii_json, as_json
from app.tables.model import tally
from app.tables.model.kind import Kind
from app.tables.model.rounds import Lineup, Round
from app.tables.model.table import Moment, Options, Seat, Table, Undoable, Visitors
from app.tables.store import earlier_formats
from parlour.game import Event

FORMAT = 4


class _Format(Struct):
    format: int = 0  # formats 1 and 2 did not say


class _TableState(Struct, omit_defaults=True):
    """The `state` column of a table."""

    format: int
    rules: dict[str, Any]
    host: str
    options: Options
    seats: tuple[Seat, ...]
    former_seats: tuple[Seat, ...]
    visitors: Visitors
    games_begun: int
    cleared: Moment
    undoable: Undoable | None = None
    # The ids of the seats that won the latest game, and its match. Their tallies do not have that
    # game yet, so without these, damage to it would lose them the win.
    winners: frozenset[int] = frozenset()
    champions: frozenset[int] = frozenset()


class _GameSetup(Struct):
    """The `setup` column of a game."""

    format: int
    rules: dict[str, Any]
    lineup: Lineup


class Result(Struct, frozen=True, omit_defaults=True):
    """The `result` column of a game, which lets lists and score sheets show it without a replay."""

    winners: tuple[int, ...]
    scores: dict[int, int] = {}
    champions: tuple[int, ...] = ()
    cut_short: tuple[int, ...] = ()
    """The players whose boards were unfinished when the host ended the round."""


class _StoredWork(Struct):
    """The rest of the `result` column, which only reports read. See `FinishedGame.work`."""

    work: dict[int, msgspec.Raw] | None = None


class FinishedGame(NamedTuple):
    """A finished game in a spreadsheet."""

    number: int
    finished_at: float | None
    lineup: Lineup
    result: Result
    work: dict[int, Any]
    """Everyone who was in the game, each with the kind's `summary` of their part, or None."""


class PastGame(NamedTuple):
    """A finished game in a list. One that cannot be read has only its number."""

    number: int
    finished_at: float | None = None
    lineup: Lineup = Lineup(())
    result: Result | None = None


def table_row(table: Table) -> dict[str, Any]:
    """The columns of a table, apart from its code."""
    state = _TableState(
        format=FORMAT,
        rules=vars(table.rules),
        host=table.host,
        options=table.options,
        seats=table.seats,
        former_seats=table.former_seats,
        visitors=table.visitors,
        games_begun=table.games_begun,
        cleared=table.cleared,
        undoable=table.undoable,
        winners=frozenset(tally.winning_seats(table.round)),
        champions=frozenset(tally.champion_seats(table.round)),
    )
    return {
        "kind": table.kind.slug,
        "version": table.version,
        "changed_at": table.changed_at,
        "game_number": table.games_begun if table.round or table.damaged else None,
        "state": as_ascii_json(state),
        "status": "playing" if table.is_in_match else table.status,
        "waiting_for": " ".join(sorted(table.waiting_for)),
    }


def game_row(played: Round) -> dict[str, Any]:
    """The columns of a game, apart from its table and number."""
    result = _result_of(played)
    return {
        "setup": as_json(_GameSetup(FORMAT, vars(played.rules), played.lineup)),
        "log": as_json(played.log),
        "match": played.match.first_game if played.match else None,
        "winners": as_json(result.winners) if result else None,
        "result": as_json(_with_work(result, played)) if result else None,
        "finished_at": played.finished_at,
    }


def is_current(stored: str) -> bool:
    """Whether a table's state, or a game's set-up, has today's shape, as since format 3."""
    with _reading():
        return msgspec.json.decode(stored, type=_Format).format >= 3


def read_table(
    kind: Kind,
    row: Any,
    latest: Round | None = None,
    damaged: bool = False,
    old_setups: Sequence[str] = (),
) -> Table:
    """Rebuild a table around its latest game, or without it for a list.

    Earlier formats named those who had left only in their games, so need the games' `old_setups`.
    """
    with _reading():
        if not is_current(row.state):
            return earlier_formats.read_table(kind, row, latest, damaged, old_setups)
        state = msgspec.json.decode(row.state, type=_TableState)
        table = Table(
            code=row.code,
            kind=kind,
            rules=kind.rules(**state.rules),
            host=state.host,
            options=state.options,
            seats=state.seats,
            former_seats=state.former_seats,
            visitors=state.visitors,
            games_begun=state.games_begun,
            round=latest,
            damaged=damaged,
            undoable=state.undoable,
            version=row.version,
            changed_at=row.changed_at,
            cleared=state.cleared,
        )
        return _with_latest_wins(table, state) if damaged else table


def read_round(
    kind: Kind, row: Any, known: Round | None = None, table: Table | None = None
) -> Round:
    """Rebuild a game. If `known` is the same game earlier on, go on from there.

    A past game needs its `table`, in case it is of an earlier format.
    """
    with _reading():
        setup, log = (
            _read_setup(row.setup, table),
            msgspec.json.decode(row.log, type=tuple[Event, ...]),
        )
        rules = kind.rules(**setup.rules)
        dealt = row.number, rules, setup.lineup.helps
        is_same_game = known and (known.number, known.rules, known.lineup.helps) == dealt
        if known and is_same_game and log[: len(known.log)] == known.log:
            played = replace(known, lineup=setup.lineup).extended(log[len(known.log) :])
        else:
            played = Round.replay(kind, row.number, rules, setup.lineup, log)
        return replace(played, finished_at=row.finished_at)


def read_result(stored: str) -> Result:
    """A finished game's result."""
    with _reading():
        if stored.startswith("{"):
            return msgspec.json.decode(stored, type=Result)
        return msgspec.convert(earlier_formats.result(json.loads(stored)), Result, str_keys=True)


def read_past_game(table: Table, row: Any) -> PastGame:
    """A finished game. Format 1 stored no result, so its games are replayed for one."""
    with _reading():
        result = (
            read_result(row.result)
            if row.result
            else _result_of(read_round(table.kind, row, table=table))
        )
        return PastGame(row.number, row.finished_at, _read_setup(row.setup, table).lineup, result)


def read_finished_game(table: Table, row: Any) -> FinishedGame:
    """A finished game with its players' work. Earlier formats stored none, so need a replay."""
    with _reading():
        has_keys = row.result and row.result.startswith("{")
        stored = msgspec.json.decode(row.result, type=_StoredWork).work if has_keys else None
        if stored is None:
            played = read_round(table.kind, row, table=table)
            if (result := _result_of(played)) is None:
                raise ValueError("The game is listed as finished, but its log is not.")
            return FinishedGame(
                row.number, row.finished_at, played.lineup, result, _work_in(played)
            )
        shape = table.kind.summary.shape | None if table.kind.summary else None
        work = {player: msgspec.json.decode(each, type=shape) for player, each in stored.items()}
        lineup = _read_setup(row.setup, table).lineup
        return FinishedGame(row.number, row.finished_at, lineup, read_result(row.result), work)


def _read_setup(stored: str, table: Table | None) -> _GameSetup:
    if is_current(stored):
        return msgspec.json.decode(stored, type=_GameSetup)
    return _GameSetup(FORMAT, *earlier_formats.read_setup(stored, table))


def _result_of(played: Round) -> Result | None:
    if (outcome := played.outcome) is None:
        return None
    return Result(outcome.winners, dict(outcome.scores), played.champions, outcome.cut_short)


def _with_work(result: Result, played: Round) -> dict[str, Any]:
    return {**msgspec.to_builtins(result), "work": _work_in(played)}


def _work_in(played: Round) -> dict[int, Any]:
    assert played.outcome
    summary, work = played.kind.summary, {}
    everyone_scores = played.boards or (played.match and played.match.plan.is_by_total)
    for player in range(len(played.seat_ids)):
        if everyone_scores and player not in played.outcome.scores:
            continue  # they were out of the match by then, or had left
        work[player] = summary.of(played.record_of(player), player) if summary else None
    return work


def _with_latest_wins(table: Table, state: _TableState) -> Table:
    for seat in map(table.seat, state.winners | state.champions):
        wins = seat.tally.wins + (seat.id in state.winners)
        matches = seat.tally.matches + (seat.id in state.champions)
        table = table.with_seats(
            replace(seat, tally=replace(seat.tally, wins=wins, matches=matches))
        )
    return table


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (
        msgspec.DecodeError,
        ValueError,
        LookupError,
        TypeError,
        RecursionError,
        Refusal,
    ) as damage:
        raise Unreadable(f"{type(damage).__name__}: {damage}") from damage
