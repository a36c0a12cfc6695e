"""The set-up form. It holds exactly what was typed, so that an error loses nothing."""

from dataclasses import dataclass
from itertools import zip_longest

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from app.errors import Malformed
from app.table import names
from app.table.model import Table
from app.table.setup import Choice, Setup
from app.text import read_number
from app.web.plumbing.forms import Form, Number
from app.web.table.adapter import adapter_for

PERSON = "person"


@dataclass
class Row:
    """One seat."""

    seat: str = ""
    name: str = ""
    player: str = PERSON
    is_guest: bool = False


class _TableOptions(Form):
    no_hints = BooleanField("Turn hints off")
    clear_tally = BooleanField("Set everyone's wins back to 0")


class _Adding(Form):
    how_many = Number("or this many", "The number of seats", 1, 1, default=1)


class SetupForm:
    """The seats and options for one table, as it stands or as they were `posted`."""

    def __init__(self, table: Table, posted: "MultiDict[str, str] | None" = None) -> None:
        self.table, self._most = table, table.kind.seats[-1]
        self.options = _TableOptions(posted, no_hints=not table.hints and not posted)
        self.rules = adapter_for(table.kind).options(posted, None if posted else table.rules)
        self.adding = _Adding(posted)
        self.adding.how_many.highest = self._most
        self.errors: dict[str, str] = {}
        self.focus: int | None = None
        """The row to put the cursor in."""
        rows = self._rows_in(posted) if posted else self._rows_at_table()
        self.rows = rows[: self._most]
        if len(rows) > self._most:
            self.errors["seats"] = table.kind.seat_limit
        guests = {str(seat.id): seat for seat in table.seats if table.is_guest(seat)}
        for row in self.rows:
            if guest := guests.get(row.seat):
                row.name, row.player, row.is_guest = guest.name, PERSON, True

    def edit(self, command: str) -> None:
        """Add seats or remove one, without saving anything."""
        verb, _, position = command.partition("-")
        if verb == "add":
            self._add()
        elif len(self.rows) > self.table.kind.seats[0]:
            try:
                index = read_number(position, "The seat to remove", 1, len(self.rows)) - 1
            except Malformed as problem:
                self.errors["seats"] = str(problem)
            else:
                del self.rows[index]
                self.focus = min(index, len(self.rows) - 1)

    def read(self) -> Setup | None:
        """The set-up asked for, or None with the reasons in `errors`."""
        kind, choices = self.table.kind, []
        seat_ids = {str(seat.id): seat.id for seat in self.table.seats}
        for number, row in enumerate(self.rows, 1):
            computer = None if row.player == PERSON else row.player
            if computer and computer not in kind.computers:
                self.errors[f"player-{number}"] = f"Choose who plays in seat {number}."
            try:
                choices.append(Choice(names.tidy(row.name), computer, seat_ids.get(row.seat)))
            except Malformed as problem:
                self.errors[f"name-{number}"] = f"Seat {number}: {problem}"
        if not self.rules.validate() or self.errors:
            self.errors |= self.rules.problems
            return None
        hints, clear_tally = not self.options.no_hints.data, self.options.clear_tally.data
        return Setup(kind.rules(**self.rules.data), tuple(choices), hints, clear_tally)

    def _add(self) -> None:
        if not self.adding.validate():
            self.errors |= self.adding.problems
        elif len(self.rows) + (wanted := self.adding.how_many.data or 1) > self._most:
            self.errors["seats"] = self.table.kind.seat_limit
        else:
            self.focus = len(self.rows)
            self.rows += [Row() for _ in range(wanted)]

    def _rows_at_table(self) -> list[Row]:
        return [
            Row(str(s.id), "" if names.is_default(s.name) else s.name, s.computer or PERSON)
            for s in self.table.seats
        ] or [Row(), Row()]

    @staticmethod
    def _rows_in(posted: "MultiDict[str, str]") -> list[Row]:
        columns = zip_longest(*map(posted.getlist, ("seat", "name", "player")), fillvalue="")
        return [Row(seat, name, player or PERSON) for seat, name, player in columns]
