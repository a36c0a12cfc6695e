"""The set-up form. It holds exactly what was typed, so that an error loses nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from app.errors import Malformed
from app.table import names, setup, starting
from app.table.matches import MOST_ROUNDS, Format, Plan
from app.table.model import Seat, Table
from app.text import read_number
from app.web.plumbing.forms import Form, Number, OneOf
from app.web.table import sheet
from app.web.table.adapter import adapter_for
from parlour.game import Rules
from parlour.messages import _

PERSON = "person"
_GUEST = "guest-"


@dataclass
class Row:
    """One seat as it was typed, and as it is at the table if it is there already."""

    name: str = ""
    player: str = PERSON
    seat: Seat | None = None
    is_guest: bool = False

    @property
    def key(self) -> str:
        """What the form sends as `seat`."""
        return f"{_GUEST * self.is_guest}{self.seat.id}" if self.seat else ""


_FORMATS = {"single": "One game", "wins": "Most wins", "rounds": "Rounds", "out": "Last one in"}


class _TableOptions(Form):
    no_hints = BooleanField("Turn hints off")
    clear_tally = BooleanField("Set everyone's wins back to 0")
    match = OneOf("How long to play", _FORMATS, "Choose one game, or one of the matches.")
    target = Number(
        "Number", _("The number must be a whole number from {lowest} to {highest}."), 1, MOST_ROUNDS
    )
    play = OneOf(
        "How to play",
        {"turns": "Take turns", "together": "Everyone at once"},
        "Choose turns, or everyone at once.",
    )
    discreet = BooleanField("Name only the top few, when everyone plays at once")


class _Adding(Form):
    how_many = Number(
        "or this many",
        _("The number of seats must be a whole number from {lowest} to {highest}."),
        1,
        1,
        default=1,
    )


class SetupForm:
    """The seats and options for one table, as it stands or as they were `posted`."""

    def __init__(self, table: Table, posted: "MultiDict[str, str] | None" = None) -> None:
        self.table, self._most = table, table.kind.seats[-1]
        self.options = _TableOptions(posted, data=None if posted else _options_of(table))
        self.rules = adapter_for(table.kind).options(posted, None if posted else table.rules)
        self.adding = _Adding(posted)
        self.adding.how_many.highest = self._most
        self.errors: dict[str, str] = {}
        self.focus: int | None = None
        """The row to put the cursor in."""
        self._command = posted.get("edit") if posted else None
        if self._command == "enter":  # which adds seats if a number of them was typed
            self._command = "add" if self.adding.how_many.typed.strip() else None
        rows = list(self._rows_in(posted)) if posted else self._rows_at_table()
        self.rows = rows[: self._most]
        if len(rows) > self._most:
            self.errors["seats"] = table.kind.seat_limit

    @property
    def is_editing(self) -> bool:
        """Whether it was sent to add or remove rows, and not to be saved."""
        return self._command is not None

    @property
    def is_untouched(self) -> bool:
        """Whether it says only what the table already has."""
        fresh = SetupForm(self.table)
        self.options.validate()
        same_options = (self.rules.data, self.options.data) == (
            fresh.rules.data,
            fresh.options.data,
        )
        return same_options and all(row in fresh.rows for row in self.rows)

    @property
    def usual_targets(self) -> dict[str, int]:
        """The sensible number for each match that this game has, under the rules on the form."""
        if (scored := self.table.kind.scored) is None:
            return {"wins": 2}
        return {"wins": 2, "rounds": 5, "out": scored.out_at(self._rules())[0]}

    def title_of(self, format_: Format) -> str:
        """A match as people say it, with its number from the form if it is the one chosen."""
        chosen = self.options.match.data == format_ and self.options.target.data
        return sheet.title_of(Plan(format_, chosen or self.usual_targets[format_]))

    def offer(self, known: list[str]) -> None:
        """Fill a new table's seats with names that have played here before."""
        rows = [Row(name) for name in known[: self._most]]
        self.rows = rows + self.rows[len(rows) :]

    def edit(self) -> None:
        """Add seats or remove one, without saving anything."""
        verb, _unused, position = str(self._command).partition("-")
        if verb == "add":
            self._add()
        elif len(self.rows) > self.table.kind.seats[0]:
            try:
                index = (
                    read_number(
                        position,
                        _("The seat to remove must be a whole number from {lowest} to {highest}."),
                        1,
                        len(self.rows),
                    )
                    - 1
                )
            except Malformed as problem:
                self.errors["seats"] = str(problem)
            else:
                del self.rows[index]
                self.focus = min(index, len(self.rows) - 1)

    def read(self, starts_now: bool) -> setup.Setup | None:
        """The set-up asked for, or None with the reasons in `errors`."""
        kind, choices = self.table.kind, []
        for number, row in enumerate(self.rows, 1):
            computer = None if row.player == PERSON else row.player
            if computer and computer not in kind.computers:
                self.errors[f"player-{number}"] = f"Choose who plays in seat {number}."
            try:
                choices.append(
                    setup.Choice(names.tidy(row.name), computer, row.seat.id if row.seat else None)
                )
            except Malformed as problem:
                self.errors[f"name-{number}"] = f"Seat {number}: {problem}"
        self.rules.validate()
        self.errors |= self.rules.problems
        plan, options = self._plan(starts_now), self.options
        together = options.play.data == "together"
        if together and kind.scored is None:
            self.errors["seats"] = f"{kind.title} is always played in turns."
        if options.discreet.data and not together:
            options.play.errors = ["Scores can be kept private only when everyone plays at once."]
            self.errors |= options.problems
        if self.errors:
            return None
        hints, clear_tally = not options.no_hints.data, options.clear_tally.data
        return setup.Setup(
            self._rules(), tuple(choices), hints, clear_tally, plan, together, options.discreet.data
        )

    def _rules(self) -> Rules:
        try:
            return self.table.kind.rules(**self.rules.data)
        except Malformed:
            return self.table.kind.rules()

    def _plan(self, starts_now: bool) -> Plan:
        options, kind = self.options, self.table.kind
        format_ = options.match.data
        if format_ == "out" and kind.scored:
            options.target.highest = kind.scored.out_at(self._rules())[1]
        options.validate()
        if format_ == "single":
            options.target.errors = []  # it is not in use
        elif format_ not in self.usual_targets:
            options.match.errors = [f"{kind.title} has no scores to add up. Play for wins."]
        elif format_ == "wins" and starts_now and len(self.rows) < 2:
            options.match.errors = [starting.NEEDS_TWO]
        self.errors |= options.problems
        if format_ not in self.usual_targets:
            return Plan()
        return Plan(format_, options.target.data or self.usual_targets[format_])

    def _add(self) -> None:
        if not self.adding.validate():
            self.errors |= self.adding.problems
        elif len(self.rows) + (wanted := self.adding.how_many.data or 1) > self._most:
            self.errors["seats"] = self.table.kind.seat_limit
        else:
            self.focus = len(self.rows)
            self.rows += [Row() for _unused in range(wanted)]
            self.adding = _Adding()

    def _rows_at_table(self) -> list[Row]:
        return [self._row_of(seat) for seat in self.table.seats] or [Row(), Row()]

    def _row_of(self, seat: Seat) -> Row:
        if self.table.is_guest(seat):
            return Row(seat.name, PERSON, seat, is_guest=True)
        return Row("" if names.is_default(seat.name) else seat.name, seat.computer or PERSON, seat)

    def _rows_in(self, posted: "MultiDict[str, str]") -> Iterator[Row]:
        """The rows that were sent, but with guests as they are now: some may have come or gone."""
        table = self.table
        by_key = {str(seat.id): seat for seat in table.seats}
        columns = zip_longest(*map(posted.getlist, ("seat", "name", "player")), fillvalue="")
        for position, (key, name, player) in enumerate(columns):
            seat, was_guest = by_key.get(key.removeprefix(_GUEST)), key.startswith(_GUEST)
            if key and not seat and table.kind.fixed_seats and position < len(table.seats):
                successor = table.seats[position]
                seat = successor if was_guest or table.is_guest(successor) else None
            if seat and (was_guest or table.is_guest(seat)):
                yield self._row_of(seat)
            elif not was_guest:
                yield Row(name, player or PERSON, seat)


def _options_of(table: Table) -> dict[str, object]:
    format_, target = table.plan
    return {
        "no_hints": not table.hints,
        "match": format_,
        "target": None if format_ == "single" else target,
        "play": "together" if table.together else "turns",
        "discreet": table.discreet,
    }
