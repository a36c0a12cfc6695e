"""Each person's progress: a row for its puzzles, and one for each group of its games."""

import json
import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from app.progress.games import Figures, credits
from app.progress.puzzles import Answers
from app.store.database import Database, insert_if_new
from app.store.schema import counted, progress
from app.table.kind import Credit, Kind
from app.table.model import Table

T = TypeVar("T")
Key = tuple[str, str]
"""A person and a topic."""

_log = logging.getLogger(__name__)
_dump = json.JSONEncoder(separators=(",", ":")).encode

_PUZZLES = "puzzles"
_KEY = progress.c.browser, progress.c.topic
_WHOSE = progress.c.browser == bindparam("whose")
_THIS_ROW = _WHOSE & (progress.c.topic == bindparam("about"))
_THIS_TABLE = counted.c.code == bindparam("table")

_LOAD_ALL = select(progress).where(_WHOSE)
_LOAD = select(progress).where(_THIS_ROW)
# In one order, so that two tables that finish at once cannot each wait for the other.
_LOCK = (
    select(progress)
    .where(progress.c.browser.in_(bindparam("people", expanding=True)))
    .where(progress.c.topic.in_(bindparam("topics", expanding=True)))
    .order_by(*_KEY)
    .with_for_update()
)
_UPDATE = update(progress).where(_THIS_ROW)
_IDLE = (
    select(progress.c.browser)
    .group_by(progress.c.browser)
    .having(func.max(progress.c.changed_at) < bindparam("older_than"))
    .limit(500)  # in batches, so that no player waits long for the lock
)
_COUNTED = select(counted.c.browser).where(_THIS_TABLE)
_UNCOUNT = delete(counted).where(_THIS_TABLE)
_COUNT = insert(counted)


class Progress:
    """The progress of all the people in one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def answers(self, person: str) -> Answers:
        """A person's answers to puzzles."""
        rows = self._database.read(_LOAD, {"whose": person, "about": _PUZZLES})
        return _read(Answers.from_json, rows[0].state if rows else "{}")

    def figures(self, person: str, kind: Kind) -> dict[str, Figures]:
        """A person's figures at one game, by group, with the last played last."""
        rows = self._database.read(_LOAD_ALL, {"whose": person})
        found = {
            row.topic.removeprefix(_topic(kind, "")): _read(Figures, row.state)
            for row in sorted(rows, key=lambda row: row.changed_at)
            if row.topic.startswith(_topic(kind, ""))
        }
        return {group: figures for group, figures in found.items() if figures.games}

    def answer(self, person: str, change: Callable[[Answers], Answers], now: float) -> Answers:
        """Change a person's answers. Of two presses at once, the second sees the first."""
        key = person, _PUZZLES
        with self._database.writing() as connection:
            answers = change(_read(Answers.from_json, _lock(connection, [key], now)[key]))
            _write(connection, {key: vars(answers)}, now)
        return answers

    def has_any(self, person: str) -> bool:
        """Whether a person has finished a game that counts, or answered a puzzle."""
        return bool(self._database.read(_LOAD_ALL, {"whose": person}))

    def clear(self, *people: str) -> None:
        """Forget all about some people's progress."""
        with self._database.writing() as connection:
            for table in (counted, progress):
                connection.execute(delete(table).where(table.c.browser.in_(people)))

    def prune(self, older_than: float) -> None:
        """Forget the people that have finished no game and answered no puzzle since a time."""
        while rows := self._database.read(_IDLE, {"older_than": older_than}):
            self.clear(*(row.browser for row in rows))


def count_game(connection: Connection, before: Table, after: Table) -> None:
    """As a table is saved, count a game that has just ended, or take out one that is undone."""
    if after.round is None:
        return
    if before.status == "over" and before.round and before.round.number == after.round.number:
        if after.status == "playing":
            earned = credits(before)
            # Anyone who has cleared their progress since then has nothing to take out.
            still_counted = _mark_counted(connection, after.code, ()) & earned.keys()
            _change(connection, after, Figures.minus, {p: earned[p] for p in still_counted})
    elif after.status == "over":
        earned = credits(after)
        if after.kind.takes_back:
            _mark_counted(connection, after.code, earned)
        _change(
            connection,
            after,
            partial(Figures.plus, rank=after.kind.rank, now=after.changed_at),
            earned,
        )


def merge(connection: Connection, old: str, new: str, keep: str) -> None:
    """As the person `old` becomes `new`, leave them with the progress of the one to `keep`."""
    dropped = new if keep == old else old
    for table in (counted, progress):
        connection.execute(delete(table).where(table.c.browser == dropped))
        connection.execute(update(table).where(table.c.browser == old).values(browser=new))


def _mark_counted(connection: Connection, code: str, people: Collection[str]) -> set[str]:
    """Record whose figures a table's last game is in, and say whose it was in before."""
    before = set(connection.scalars(_COUNTED, {"table": code}))
    if before:
        connection.execute(_UNCOUNT, {"table": code})
    if people:
        connection.execute(_COUNT, [{"code": code, "browser": person} for person in people])
    return before


def _change(
    connection: Connection,
    table: Table,
    how: Callable[[Figures, Credit], Figures],
    earned: Mapping[str, Credit],
) -> None:
    by_key = {
        (person, _topic(table.kind, credit.group)): credit for person, credit in earned.items()
    }
    if by_key:
        stored = _lock(connection, by_key, table.changed_at)
        changed = {key: how(_read(Figures, stored[key]), by_key[key])._asdict() for key in by_key}
        _write(connection, changed, table.changed_at)


def _lock(connection: Connection, keys: Collection[Key], now: float) -> dict[Key, str]:
    """The states of some rows, which are made if need be, and held until the transaction ends."""
    asked = {"people": [person for person, _ in keys], "topics": list({t for _, t in keys})}
    states = {(row.browser, row.topic): row.state for row in connection.execute(_LOCK, asked)}
    for person, topic in sorted(set(keys) - states.keys()):
        blank = {"browser": person, "topic": topic, "state": "{}", "changed_at": now}
        if not insert_if_new(connection, progress, blank):  # another request has just made it
            return _lock(connection, keys, now)
        states[person, topic] = "{}"
    return states


def _write(connection: Connection, states: Mapping[Key, object], now: float) -> None:
    rows = [
        {"whose": person, "about": topic, "state": _dump(state), "changed_at": now}
        for (person, topic), state in states.items()
    ]
    connection.execute(_UPDATE, rows)


def _read(record: Callable[..., T], state: str) -> T:
    try:
        return record(**json.loads(state))
    except (ValueError, TypeError) as damage:
        # It must not stop a game from being saved.
        _log.error("Starting a person's damaged progress afresh: %s", damage)
        return record()


def _topic(kind: Kind, group: str) -> str:
    return f"{kind.slug} {group}"
