"""Choosing the players and the house rules."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from app.errors import Malformed
from app.table import names, standings, starting
from app.table.kind import Kind
from app.table.matches import Plan
from app.table.model import Press, Record, Seat, Table
from parlour.game import Rules


class Choice(NamedTuple):
    """What the host asks for in one seat. A new seat has no id yet."""

    name: str = ""
    computer: str | None = None
    seat_id: int | None = None


@dataclass(frozen=True)
class Setup:
    """Everything that the host chooses. The default is two people on one screen."""

    rules: Rules
    choices: tuple[Choice, ...] = (Choice(), Choice())
    hints: bool = True
    clear_tally: bool = False
    plan: Plan = Plan()  # noqa: RUF009 - a tuple, so it cannot be changed
    together: bool = False
    discreet: bool = False


def unopened(kind: Kind, code: str, host: str) -> Table:
    """A table as it is before anyone has pressed anything."""
    return Table(code, kind, kind.rules(), host)


def start(table: Table, press: Press, setup: Setup) -> Table:
    """Seat these players and begin a game."""
    return starting.begin(_apply(table, press, setup), press)


def open_lobby(table: Table, press: Press, setup: Setup) -> Table:
    """Seat these players, if any, and wait for guests."""
    return replace(_apply(table, press, setup), inviting=True)


def is_applied(table: Table, press: Press, setup: Setup) -> bool:
    """Whether the table is already set up like this, as after the first half of a double click."""

    def outline(t: Table) -> object:
        options = t.rules, t.hints, t.plan, t.together, t.discreet
        return options, [(seat.name, seat.computer) for seat in t.seats]

    return outline(table) == outline(_apply(table, press, setup))


def _apply(table: Table, press: Press, setup: Setup) -> Table:
    table.require_host(press, "Only the host can change the set-up.")
    table.require_fresh(press)
    table = standings.put_away(table, press)
    # Guests' seats are not the form's to change, and some may have joined since it was drawn.
    guests = {seat.id: seat for seat in table.seats if table.is_guest(seat)}
    own = {seat.id: seat for seat in table.seats if not table.is_guest(seat)}
    seats, next_id = [], table.next_seat_id
    for choice, name in zip(setup.choices, _names(table, setup.choices), strict=True):
        old = own.pop(choice.seat_id) if choice.seat_id in own else None
        if choice.seat_id in guests:
            seats.append(guests.pop(choice.seat_id))
        elif choice.computer and choice.computer not in table.kind.computers:
            raise Malformed("There is no such computer player.")
        elif old and _is_same_player(old, choice):
            seats.append(old._replace(name=name, computer=choice.computer))
        else:  # somebody else, who starts with no wins
            seats.append(
                Seat(next_id, name, None if choice.computer else table.host, choice.computer)
            )
            next_id += 1
    seats += guests.values()

    allowed = table.kind.seats
    if len(seats) > allowed[-1] or (table.kind.fixed_seats and len(seats) not in allowed):
        raise Malformed(table.kind.seat_limit)
    if setup.clear_tally:
        seats = [seat._replace(earlier_wins=0, earlier_matches=0) for seat in seats]
    if setup.clear_tally or setup.rules != table.rules:  # scores by other rules do not compare
        seats = [seat._replace(earlier_scores=Record()) for seat in seats]
    return replace(
        table,
        seats=tuple(seats),
        next_seat_id=next_id,
        rules=setup.rules,
        hints=setup.hints,
        plan=setup.plan,
        together=setup.together,
        discreet=setup.discreet,
    )


def _is_same_player(old: Seat, choice: Choice) -> bool:
    """A person is still themselves when their stand-in is sent away."""
    return old.computer == choice.computer or (old.browser is not None and not choice.computer)


def _names(table: Table, choices: tuple[Choice, ...]) -> list[str]:
    """A name for each choice. One left blank keeps the default that it had, with its wins."""
    wanted = []
    for choice in choices:
        name, old = names.tidy(choice.name), table.seat(choice.seat_id)
        if old and not name and names.is_default(old.name) and _is_same_player(old, choice):
            name = old.name
        wanted.append(name)
    taken, given = [seat.name for seat in table.seats if table.is_guest(seat)], []
    for position, (choice, name) in enumerate(zip(choices, wanted, strict=True)):
        if (old := table.seat(choice.seat_id)) and table.is_guest(old):
            given.append(old.name)
            continue
        if not name and choice.computer:
            name = table.kind.robot(choice.computer)
        name = names.distinct(name or names.unused_default(position, wanted + taken), taken)
        taken.append(name)
        given.append(name)
    return given
