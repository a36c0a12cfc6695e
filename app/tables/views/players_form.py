"""The half of the set-up form that says who plays. An error loses nothing that was typed.

People join, leave and rename themselves while the form is open. So it is read against the table as
it is now, and changes only what the host changed.
"""

from dataclasses import dataclass
from itertools import zip_longest

from werkzeug.datastructures import MultiDict

from app.common import names
from app.common.errors import Malformed
from app.common.text import read_number
from app.tables.model import seats, setup
from app.tables.model.setup import SeatChoice
from app.tables.model.table import Press, Seat, Table
from app.web.forms import Form, NumberField
from parlour.messages import Message, _

_PERSON = "person"
_MOST_FORMER_ROWS = 100


@dataclass
class SeatRow:
    """One seat as it was typed, with the seat itself if it is already at the table."""

    name: str = ""
    player: str = _PERSON
    """"person", or a computer's strategy."""
    seat: Seat | None = None

    @classmethod
    def of(cls, seat: Seat) -> "SeatRow":
        """A seat as it stands."""
        return cls(seat.name or "", seat.computer or _PERSON, seat)


class _Adding(Form):
    how_many = NumberField(
        _("or this many"),
        _("The number of seats must be a whole number from {lowest} to {highest}."),
        1,
        1,
        default=1,
    )


class PlayersForm:
    """A table's seats, as they stand or as they were `posted`."""

    def __init__(self, table: Table, posted: "MultiDict[str, str] | None" = None) -> None:
        self.table = table
        self.errors: dict[str, Message | str] = {}
        self.focus: int | None = None
        """The row to put the cursor in."""
        self.adding = _Adding(posted)
        self.adding.how_many.highest = most = table.kind.seats[-1]

        if posted:
            self.rows = _rows_in(table, posted)
        else:
            self.rows = (
                [SeatRow.of(seat) for seat in table.seats] if table.code else [SeatRow(), SeatRow()]
            )
        if len(self.rows) > most:
            self.rows = self.rows[:most]
            self.errors["seats"] = table.kind.seat_limit

        named_in_games = [s for s in table.former_seats if s.name or seats.has_played(table, s)]
        self.former_rows = [SeatRow.of(seat) for seat in named_in_games[-_MOST_FORMER_ROWS:]]
        for row in self.former_rows:
            if posted and row.seat:
                field = f"former-{row.seat.id}"
                if field in posted and posted[field] != posted.get(f"{field}-was"):
                    row.name = posted[field]

    @property
    def may_remove(self) -> bool:
        """Whether there are more rows than the game needs."""
        return len(self.rows) > self.table.kind.seats[0]

    def offer(self, known: list[str]) -> None:
        """Fill a new table's seats with names that have played on this device before."""
        rows = [SeatRow(name) for name in known[: self.table.kind.seats[-1]]]
        self.rows = rows + self.rows[len(rows) :]

    def add_rows(self) -> None:
        """Add one seat, or as many as were asked for, without saving anything."""
        if not self.adding.validate():
            self.errors |= self.adding.problems
            return
        wanted = self.adding.how_many.data or 1
        if len(self.rows) + wanted > self.table.kind.seats[-1]:
            self.errors["seats"] = self.table.kind.seat_limit
            return
        self.focus = len(self.rows)
        self.rows += [SeatRow() for _seat in range(wanted)]
        self.adding = _Adding()

    def remove_row(self, number: str) -> None:
        """Remove a seat from the form, without saving anything."""
        if not self.may_remove:
            return
        try:
            index = (
                read_number(number, _("There is no such seat to remove."), 1, len(self.rows)) - 1
            )
        except Malformed as problem:
            self.errors["seats"] = problem.message
            return
        del self.rows[index]
        self.focus = min(index, len(self.rows) - 1)

    def validate(self) -> bool:
        """Put whatever is wrong in `errors`, by the id of its field."""
        for number, row in enumerate(self.rows, 1):
            if row.player not in (_PERSON, *self.table.kind.computers):
                self.errors[f"player-{number}"] = _("Choose who plays in seat {seat}.", seat=number)
            self._check_name(f"name-{number}", row)
        for number, row in enumerate(self.former_rows, 1):
            self._check_name(f"former-name-{number}", row)
        kind = self.table.kind
        if not self.table.code and kind.fixed_seats and len(self.rows) not in kind.seats:
            self.errors["seats"] = kind.seat_limit
        return not self.errors

    def choices(self) -> list[SeatChoice]:
        """The seats on the host's screen, and the computers."""
        return [
            SeatChoice(
                name=names.tidy(row.name),
                computer=None if row.player == _PERSON else row.player,
                seat_id=row.seat.id if row.seat else None,
            )
            for row in self.rows
            if not (row.seat and self.table.is_guest(row.seat))
        ]

    def rename_others(self, press: Press) -> Table:
        """The table with the names that were typed for guests, and for those who have left."""
        table = self.table
        for row in self.rows + self.former_rows:
            if row.seat and (table.is_guest(row.seat) or not table.is_seated(row.seat.id)):
                table = seats.rename(table, press, row.seat.id, row.name)
        return table

    def saved(self, press: Press) -> Table:
        """The table with these players, and its game still going on."""
        return setup.change_players(self.rename_others(press), press, self.choices())

    def _check_name(self, field_id: str, row: SeatRow) -> None:
        try:
            names.tidy(row.name)
        except Malformed as problem:
            self.errors[field_id] = problem.message


def _rows_in(table: Table, posted: "MultiDict[str, str]") -> list[SeatRow]:
    """The rows that were sent, less those who have left since, and with those who have come."""
    present = {str(seat.id): seat for seat in table.seats}
    # Seats from this id up were added after the form was drawn: perhaps by this very form, if it
    # has been sent twice.
    first_unseen = posted.get("next_seat", table.next_seat_id, type=int)
    unseen = [seat for seat in table.seats if seat.id >= first_unseen and not table.is_guest(seat)]

    rows = []
    columns = [posted.getlist(field) for field in ("seat", "name", "name_was", "player")]
    for seat_id, name, name_was, player in zip_longest(*columns):
        if name is None:
            break
        row = SeatRow(name, player or _PERSON, present.pop(seat_id, None))
        if row.seat and name == name_was:
            row.name = row.seat.name or ""
        if row.seat is None:
            row.seat = next((seat for seat in unseen if _is_saved_as(row, seat)), None)
            if row.seat:
                unseen.remove(row.seat)
                present.pop(str(row.seat.id), None)
        if row.seat or not (seat_id and table.code):
            rows.append(row)
    missing = [seat for seat in present.values() if table.is_guest(seat) or seat in unseen]
    return rows + [SeatRow.of(seat) for seat in missing]


def _is_saved_as(row: SeatRow, seat: Seat) -> bool:
    stands = SeatRow.of(seat)
    return stands.player == row.player and stands.name.split() == row.name.split()
