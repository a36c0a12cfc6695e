"""Reading tables and games that formats 1 and 2 stored. A table's next change stores it afresh.

Format 1's JSON is first brought to format 2, which has arrays where today's has named keys.
"""

import json
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from app.tables.model import tally
from app.tables.model.kind import Kind
from app.tables.model.matches import Match, MatchPlan
from app.tables.model.rounds import Lineup, Round
from app.tables.model.table import (
    Abandoned,
    LastMove,
    Moment,
    Notice,
    Options,
    Seat,
    SeatRequest,
    Table,
    Tally,
    Undoable,
    Visitors,
)

Json = dict[str, Any]

# A seat that was left blank was given one of these names, in English, and that was stored.
_DEFAULT_NAME = re.compile(
    r"(?:Player (?P<player>[0-9]{1,4})"
    r"|(?P<robot>(?:Easy|Tricky|Expert) Robot|(?:Easy|Medium|Perfect|Highest|Random) computer))"
    r"(?: \((?P<copy>[0-9]{1,4})\))?"
)
_NOTICES: dict[str, Notice] = {
    "made host": "made host",
    "moved": "seat moved",
    "claim refused": "request refused",
}


class _OldSeat(NamedTuple):
    id: int
    name: str
    browser: str | None
    computer: str | None
    freed: bool
    since: int
    claimed_by: str | None
    wins: int
    matches: int
    scores_alone: list[Any]
    pending: list[int]
    board_changed: list[Any]


class _OldEntrant(NamedTuple):
    seat_id: int
    name: str
    computer: str | None
    browser: str | None = None
    left: bool = False
    late: bool = False
    withdrawn: bool = False


def read_table(
    kind: Kind, row: Any, latest: Round | None, damaged: bool, setups: Sequence[str]
) -> Table:
    """A table, given its latest game and the set-ups of all its games."""
    state = json.loads(row.state)
    if "flipped" in state:
        state = _from_format_1(state, latest)
    old_seats = [_OldSeat(*seat) for seat in state["seats"]]
    seats = tuple(_seat(old, state, latest, old_seats) for old in old_seats)
    claims = [(old.claimed_by, old.id) for old in old_seats if old.claimed_by]
    private = state["discreet"] and state["together"]
    return Table(
        code=row.code,
        kind=kind,
        rules=kind.rules(**_rules(state)),
        host=state["host"],
        options=Options(MatchPlan(*state["plan"]), state["together"], state["hints"], private),
        seats=seats,
        former_seats=_former_seats(old_seats, setups, row.changed_at),
        visitors=Visitors(
            inviting=state["inviting"],
            removed=frozenset(state["removed"]),
            # Their ids are at or below the table's version, so no new request can clash.
            requests=tuple(
                SeatRequest(row.version - nth, person, seat_id)
                for nth, (person, seat_id) in enumerate(claims)
            ),
            notices={person: _NOTICES[notice] for person, notice in state["notices"]},
        ),
        games_begun=state["games_begun"],
        round=latest,
        damaged=damaged,
        undoable=_undoable(state["undoable"], latest),
        version=row.version,
        changed_at=row.changed_at,
        cleared=Moment(*state["cleared"]),
    )


def read_setup(stored: str, table: Table | None) -> tuple[Json, Lineup]:
    """A game's rules and lineup. With its table, seats have the names that they had then."""
    setup = json.loads(stored)
    entrants = _entrants(setup)
    seat_ids = [entrant.seat_id for entrant in entrants]
    if table:
        former_ids = {seat.id for seat in table.former_seats}
        for player, entrant in enumerate(entrants):
            if _id_under_earlier_name(entrant) in former_ids:
                seat_ids[player] = _id_under_earlier_name(entrant)
    match = None
    if setup.get("match"):
        plan, first_game, order, number, totals, out = setup["match"]
        match = Match(
            plan=MatchPlan(*plan),
            first_game=first_game,
            order=tuple(order),
            round=number,
            totals=tuple(totals),
            out=frozenset(out),
            left=frozenset(player for player, entrant in enumerate(entrants) if entrant.left),
            late=frozenset(player for player, entrant in enumerate(entrants) if entrant.late),
        )
    return _rules(setup), Lineup(tuple(seat_ids), match, setup.get("discreet", False))


def result(stored: list[Any]) -> Json:
    """A game's result from format 2, which was a list, with named keys."""
    winners, scores, champions, cut_short = stored
    by_player = {str(player): score for player, score in enumerate(scores) if score is not None}
    return {"winners": winners, "scores": by_player, "champions": champions, "cut_short": cut_short}


def _from_format_1(state: Json, latest: Round | None) -> Json:
    """Format 1 had single games played in turns, and one set of flipped boxes for the table."""
    to_move = {latest.seat_ids[player] for player in latest.to_move} if latest else set()
    seats = [
        _OldSeat(
            id=seat["id"],
            name=seat["name"],
            browser=seat["browser"],
            computer=seat["computer"],
            freed=seat["freed"],
            since=seat["since"],
            claimed_by=None,
            wins=seat["wins"],
            matches=0,
            scores_alone=[],
            pending=state["flipped"] if seat["id"] in to_move else [],
            board_changed=[],
        )
        for seat in state["seats"]
    ]
    return state | {
        "rules": state["rules"] | ({"practice": "on"} if state["practice"] else {}),
        "seats": seats,
        "cleared": [state["board_version"], state["waiting_since"]],
        "notices": [],
        "undoable": None,
        "plan": [],
        "together": False,
        "discreet": False,
    }


def _rules(stored: Json) -> Json:
    # These two are now worked out from a game's log and its match.
    derived = "together", "everyone_plays"
    return {name: value for name, value in stored["rules"].items() if name not in derived}


def _seat(old: _OldSeat, state: Json, latest: Round | None, everyone: list[_OldSeat]) -> Seat:
    person = old.browser
    if old.freed:
        # A freed seat waited on the host's screen. It stays there if the host can play it beside
        # their own. Otherwise it is held for a lost device. Either way its owner can ask for it.
        host_has_seat = any(seat.browser == state["host"] and not seat.freed for seat in everyone)
        if state["together"] or not host_has_seat:
            person = f"lost-{old.id}-{old.since}"
    # The stored tally included the latest game, and today's does not.
    wins = old.wins - (old.id in tally.winning_seats(latest))
    matches = old.matches - (old.id in tally.champion_seats(latest))
    seat = Seat(
        id=old.id,
        person=person,
        computer=None if person else old.computer,
        has_stand_in=bool(person and old.computer),
        tally=Tally(wins, matches, *old.scores_alone),
        pending=frozenset(old.pending),
        board_changed=Moment(*old.board_changed),
        pressed_at=state["waiting_since"],
    )
    return _with_name(seat, old.name)


def _with_name(seat: Seat, name: str) -> Seat:
    default = _DEFAULT_NAME.fullmatch(name)
    if default and default["robot"] and seat.computer:
        return replace(seat, number=int(default["copy"] or 1))
    if default and default["player"] and not default["copy"] and not seat.computer:
        return replace(seat, number=int(default["player"]))
    return replace(seat, name=name)


def _former_seats(present: list[_OldSeat], setups: Sequence[str], time: float) -> tuple[Seat, ...]:
    """A seat for everyone who is named in a past game but is not at the table.

    A host could type another name over a seat, often for somebody else, and past games kept the
    old one. So each earlier name becomes a former seat of its own.
    """
    names = {seat.id: seat.name for seat in present}
    former: dict[int, Seat] = {}
    for setup in reversed(setups):
        with suppress(ValueError, LookupError, TypeError):  # one damaged game must not spoil all
            for entrant in _entrants(json.loads(setup)):
                if entrant.seat_id not in names:
                    names[entrant.seat_id] = entrant.name
                    seat = Seat(entrant.seat_id, entrant.browser, entrant.computer)
                elif entrant.name != names[entrant.seat_id]:
                    seat = Seat(_id_under_earlier_name(entrant), computer=entrant.computer)
                else:
                    continue
                former[seat.id] = _with_name(replace(seat, moved_at=time), entrant.name)
    return tuple(reversed(former.values()))


def _id_under_earlier_name(entrant: _OldEntrant) -> int:
    """An id that can be worked out again from the game's row. No real seat has one below 0."""
    return -1 - zlib.crc32(f"{entrant.seat_id} {entrant.name}".encode())


def _entrants(setup: Json) -> list[_OldEntrant]:
    return [
        _OldEntrant(**each) if isinstance(each, dict) else _OldEntrant(*each)
        for each in setup["entrants"]
    ]


def _undoable(stored: Json | None, latest: Round | None) -> Undoable | None:
    if stored and "number" in stored:
        pending = {seat_id: frozenset(boxes) for seat_id, boxes in stored["pending"]}
        return Abandoned(stored["number"], pending) if latest and latest.to_move else None
    return LastMove(stored["place"], stored["entries"]) if stored else None
