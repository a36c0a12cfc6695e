"""The set-up form. It holds exactly what was typed, so that an error loses nothing."""

from dataclasses import dataclass, field
from itertools import zip_longest

from werkzeug.datastructures import MultiDict

from app.errors import Malformed
from app.games.base import Rules
from app.games.shut_the_box.rules import ShutTheBox
from app.table import names
from app.table.kinds import SHUT_THE_BOX
from app.table.model import Table
from app.table.setup import Choice, Setup
from app.text import read_number
from app.web.fields import Fields, read_house_rules

PERSON = "person"


@dataclass
class Row:
    """One seat."""

    seat: str = ""
    name: str = ""
    player: str = PERSON
    is_guest: bool = False


@dataclass
class SetupForm:
    """The seats and options for one table, which may not be open yet."""

    table: Table
    rows: list[Row]
    fields: Fields
    focus: int | None = field(default=None, init=False)
    """The row to put the cursor in."""

    @classmethod
    def of(cls, table: Table) -> "SetupForm":
        """The form for a table as it stands."""
        rows = [
            Row(
                str(seat.id),
                "" if names.is_default(seat.name) else seat.name,
                seat.computer or PERSON,
            )
            for seat in table.seats
        ]
        options = {name: str(value) for name, value in vars(table.rules).items()}
        options |= {"no_hints": "" if table.hints else "on", "practice": "on" * table.practice}
        return cls(table, rows or [Row(), Row()], Fields(MultiDict(options)))

    @classmethod
    def posted(cls, table: Table, form: "MultiDict[str, str]") -> "SetupForm":
        """The form as it was sent."""
        columns = zip_longest(*map(form.getlist, ("seat", "name", "player")), fillvalue="")
        rows = [Row(seat, name, player or PERSON) for seat, name, player in columns]
        posted = cls(table, rows[: table.kind.seats[-1]], Fields(form))
        if len(rows) > len(posted.rows):
            posted._too_many()
        return posted

    def __post_init__(self) -> None:
        guests = {str(seat.id): seat for seat in self.table.seats if self.table.is_guest(seat)}
        for row in self.rows:
            if guest := guests.get(row.seat):
                row.name, row.player, row.is_guest = guest.name, PERSON, True

    def edit(self, command: str) -> None:
        """Add seats or remove one, without saving anything."""
        verb, _, position = command.partition("-")
        most = self.table.kind.seats[-1]
        if verb == "add":
            wanted = self.fields.number("how_many", "The number of seats", 1, most, blank=1) or 0
            if len(self.rows) + wanted > most:
                self._too_many()
            elif wanted:
                self.focus = len(self.rows)
                self.rows += [Row() for _ in range(wanted)]
        elif len(self.rows) > self.table.kind.seats[0]:
            with self.fields.checking("seats"):
                index = read_number(position, "The seat to remove", 1, len(self.rows)) - 1
                del self.rows[index]
                self.focus = min(index, len(self.rows) - 1)

    def read(self) -> Setup | None:
        """The set-up asked for, or None with the reasons in `fields.errors`."""
        fields, kind, choices = self.fields, self.table.kind, []
        seat_ids = {str(seat.id): seat.id for seat in self.table.seats}
        for number, row in enumerate(self.rows, 1):
            with fields.checking(f"player-{number}"):
                if row.player != PERSON and row.player not in kind.computers:
                    raise Malformed(f"Choose who plays in seat {number}.")
            with fields.checking(f"name-{number}", f"Seat {number}: "):
                computer = None if row.player == PERSON else row.player
                choices.append(Choice(names.tidy(row.name), computer, seat_ids.get(row.seat)))
        rules: Rules = read_house_rules(fields) if kind is SHUT_THE_BOX else kind.rules()
        if fields.errors:
            return None
        return Setup(
            rules,
            tuple(choices),
            hints=not fields["no_hints"],
            practice=bool(fields["practice"]) and isinstance(rules, ShutTheBox),
            clear_tally=bool(fields["clear_tally"]),
        )

    def _too_many(self) -> None:
        self.fields.errors["seats"] = self.table.kind.seat_limit
