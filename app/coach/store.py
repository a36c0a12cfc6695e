"""Each person's progress: a row for its puzzles, and one for each group of its games."""

import json
import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from app.coach.model.games import Credit, Crediting, Figures, credits
from app.coach.model.puzzles import Answers
from app.coach.model.record import Group, PersonalRecord
from app.db.database import Database, insert_if_new
from app.db.schema import counted, progress
from app.tables.model.kind import Kind
from app.tables.model.table import Table

T = TypeVar("T")
Key = tuple[str, str]
"""A person and a topic."""

_log = logging.getLogger(__name__)
_dump = json.JSONEncoder(separators=(",", ":")).encode

_PUZZLES = "puzzles"
_BLANK = "{}"
"""The state of a row that was made only so that it could be locked."""
_KEY = progress.c.browser, progress.c.topic
_WHOSE = progress.c.browser == bindparam("whose")
_THIS_ROW = _WHOSE & (progress.c.topic == bindparam("about"))
_THESE_PEOPLE = progress.c.browser.in_(bindparam("people", expanding=True))
_THIS_TABLE = counted.c.code == bindparam("table")

_LOAD_ALL = select(progress).where(_WHOSE).order_by(progress.c.changed_at)
_LOAD = select(progress).where(_THIS_ROW)
# In one order, so that two tables that finish at once cannot each wait for the other.
_LOCK = (
    select(progress)
    .where(_THESE_PEOPLE)
    .where(progress.c.topic.in_(bindparam("topics", expanding=True)))
    .order_by(*_KEY)
    .with_for_update()
)
_UPDATE = update(progress).where(_THIS_ROW)
_DELETE_BLANKS = delete(progress).where(_WHOSE, progress.c.state == _BLANK)
_TOPICS = select(progress.c.topic).where(_THESE_PEOPLE)
_TIMES = (
    select(progress.c.topic, func.max(progress.c.changed_at))
    .where(_THESE_PEOPLE, progress.c.state != _BLANK)
    .group_by(progress.c.topic)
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
        return _read(Answers.from_json, rows[0].state if rows else _BLANK)

    def record(self, person: str) -> PersonalRecord:
        """All of a person's progress."""
        rows = self._database.read(_LOAD_ALL, {"whose": person})
        return _record({(person, row.topic): row.state for row in rows}, person)

    def answer(self, person: str, change: Callable[[Answers], Answers], now: float) -> Answers:
        """Change a person's answers. Of two at once, the second sees the first."""
        with self._database.writing() as connection:
            key = person, _PUZZLES
            answers = change(_read(Answers.from_json, _lock(connection, [key], now)[key]))
            _write(connection, {key: vars(answers)}, now)
        return answers

    def revise(
        self, person: str, change: Callable[[PersonalRecord], PersonalRecord], now: float
    ) -> None:
        """As `answer`, for a change that also takes games out of `unjudged`."""
        with self._database.writing() as connection:
            record = change(_record(_lock_all(connection, [person], now), person))
            _write(connection, {(person, _PUZZLES): vars(record.answers)}, now)
            for group, figures in record.figures.items():
                # The row keeps its time, which says what was played last.
                row = {"whose": person, "about": _topic(group), "state": _dump(figures._asdict())}
                connection.execute(_UPDATE, row)

    def clear(self, person: str) -> None:
        """Forget all about a person's progress."""
        with self._database.writing() as connection:
            connection.execute(delete(counted).where(counted.c.browser == person))
            # This row comes first, as in `_lock_all`.
            connection.execute(_LOCK, {"people": [person], "topics": [_PUZZLES]})
            connection.execute(delete(progress).where(_WHOSE), {"whose": person})


def count_game(
    by_slug: Mapping[str, Crediting], connection: Connection, before: Table, after: Table
) -> None:
    """As a table is saved, count a game that has just ended, or take out one that is undone."""
    crediting = by_slug.get(after.kind.slug)
    if after.round is None or crediting is None:
        return
    if before.status == "over" and before.round and before.round.number == after.round.number:
        if after.status == "playing":
            earned = credits(before, crediting)
            # Anyone who has cleared their progress since then has nothing to take out.
            still_counted = _mark_counted(connection, after.code, ()) & earned.keys()
            _change(connection, after, Figures.minus, {p: earned[p] for p in still_counted})
    elif after.status == "over":
        earned = credits(after, crediting)
        if after.kind.takes_back:
            _mark_counted(connection, after.code, earned)
        _change(
            connection,
            after,
            partial(Figures.plus, rank=after.kind.rank, now=after.changed_at),
            earned,
        )


def merge_progress(
    connection: Connection, old: str, new: str, kinds: Mapping[str, Kind], today: int, now: float
) -> None:
    """As the person `old` becomes `new`, add their progress together."""
    for code in connection.scalars(select(counted.c.code).where(counted.c.browser == old)).all():
        insert_if_new(connection, counted, {"code": code, "browser": new})
    connection.execute(delete(counted).where(counted.c.browser == old))

    states = _lock_all(connection, [old, new], now)
    ours, theirs = _record(states, new), _record(states, old)
    merged: dict[str, object] = {_PUZZLES: vars(ours.answers.merged(theirs.answers, today))}
    for group, figures in ours.figures.items():
        rank = kinds[group[0]].rank if group[0] in kinds else int
        merged[_topic(group)] = figures.merged(theirs.figures[group], rank)._asdict()

    # Each row keeps its time, which says what was played last.
    for topic, changed_at in connection.execute(_TIMES, {"people": [old, new]}).all():
        if topic in merged:
            _write(connection, {(new, topic): merged[topic]}, changed_at)
    connection.execute(delete(progress).where(_WHOSE), {"whose": old})
    connection.execute(_DELETE_BLANKS, {"whose": new})


def _record(states: Mapping[Key, str], person: str) -> PersonalRecord:
    own = {topic: state for (whose, topic), state in states.items() if whose == person}
    answers = _read(Answers.from_json, own.pop(_PUZZLES, _BLANK))
    figures = {_group(topic): _read(Figures.from_json, state) for topic, state in own.items()}
    return PersonalRecord.from_stored(answers, figures)


def _lock_all(connection: Connection, people: Collection[str], now: float) -> dict[Key, str]:
    """Hold a row for each of these people, for every topic that any of them has."""
    # Whoever wants several of a person's rows takes this one first, so that no two wait for each
    # other. It is made if there was none, so that a first answer has to wait too.
    _lock(connection, [(person, _PUZZLES) for person in people], now)
    topics = set(connection.scalars(_TOPICS, {"people": people}))
    return _lock(connection, [(person, topic) for person in people for topic in topics], now)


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
        (person, _topic((table.kind.slug, credit.group))): credit
        for person, credit in earned.items()
    }
    if by_key:
        stored = _lock(connection, by_key, table.changed_at)
        changed = {
            key: how(_read(Figures.from_json, stored[key]), by_key[key])._asdict() for key in by_key
        }
        _write(connection, changed, table.changed_at)


def _lock(connection: Connection, keys: Collection[Key], now: float) -> dict[Key, str]:
    """The states of some rows, which are made if need be, and held until the transaction ends."""
    asked = {"people": [person for person, _ in keys], "topics": list({t for _, t in keys})}
    states = {(row.browser, row.topic): row.state for row in connection.execute(_LOCK, asked)}
    for person, topic in sorted(set(keys) - states.keys()):
        blank = {"browser": person, "topic": topic, "state": _BLANK, "changed_at": now}
        if not insert_if_new(connection, progress, blank):  # another request has just made it
            return _lock(connection, keys, now)
        states[person, topic] = _BLANK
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


def _topic(group: Group) -> str:
    return " ".join(group)


def _group(topic: str) -> Group:
    slug, _, group = topic.partition(" ")
    return slug, group
