"""The half of the set-up form that says who plays. An error loses nothing that was typed.

People join, leave and rename themselves while the form is open. So it is read against the table as
it is now, and changes only what the host changed.
"""

from dataclasses import dataclass, field
from itertools import zip_longest

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from app.common import names
from app.common.errors import Malformed
from app.common.text import read_number
from app.tables.model import seats, setup
from app.tables.model.setup import SeatChoice
from app.tables.model.table import Press, Seat, Table
from app.tables.views.familiar import KnownPlayer, familiar
from parlour.messages import Message, _

_PERSON, _NO_HELP = "person", "none"
_MOST_FORMER_ROWS = 100


@dataclass
class SeatRow:
    """One seat as it was typed, with the seat itself if it is already at the table."""

    name: str = ""
    player: str = _PERSON
    """"person", or a computer's strategy."""
    seat: Seat | None = None
    help: str = ""
    """One of the kind's `helps`, or "none". Left empty, it is what this player last had."""
    is_newly_named: bool = field(default=False, compare=False)
    """Whether its name has been typed since the form was drawn."""

    @classmethod
    def of(cls, seat: Seat) -> "SeatRow":
        """A seat as it stands."""
        return cls(seat.name or "", seat.computer or _PERSON, seat, seat.help)

    @property
    def is_blank(self) -> bool:
        """Whether it is for a person who has no name yet."""
        return self.player == _PERSON and not self.name.strip()


class PlayersForm:
    """A table's seats, as they stand or as they were `posted`."""

    def __init__(self, table: Table, posted: "MultiDict[str, str] | None" = None) -> None:
        self.table = table
        self.errors: dict[str, Message | str] = {}
        self.focus: int | None = None
        """The row to put the cursor in."""
        self.tapped = ""
        """The picture or robot that was just pressed, which keeps the focus."""
        self.familiar, most = familiar(table.kind), table.kind.seats[-1]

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
                key = f"former-{row.seat.id}"
                if key in posted and posted[key] != posted.get(f"{key}-was"):
                    row.name = posted[key]

    @property
    def may_remove(self) -> bool:
        """Whether there are more rows than the game needs."""
        return len(self.rows) > self.table.kind.seats[0]

    def offer(self, known: list[str]) -> None:
        """Fill a new table's seats with names that have played on this device before."""
        rows = [SeatRow(name) for name in known[: self.table.kind.seats[-1]]]
        for row in rows:
            row.help = self._help_of(row)
        self.rows = rows + self.rows[len(rows) :]

    def row_of(self, known: KnownPlayer) -> SeatRow | None:
        """The row in which someone from the shelf is sitting."""
        people = (row for row in self._own_rows if row.player == _PERSON)
        return next((row for row in people if self.familiar.find(row.name) == known), None)

    def tap_name(self, name: str) -> None:
        """Seat someone from the shelf or, if they are seated, put them back."""
        if (known := self.familiar.find(name)) is None:
            self.errors["seats"] = _("That name is no longer on the shelf.")
            return
        self.tapped = f"name {known.name}"
        if row := self.row_of(known):
            self._unseat(row)
            return
        people = [row for row in self._own_rows if row.player == _PERSON]
        blanks = [row for row in people if row.is_blank]
        self._seat(SeatRow(known.name, help=known.help), blanks, people)

    def tap_robot(self, strategy: str) -> None:
        """Seat a robot or, if it is seated, send it away."""
        self.tapped, own = f"robot {strategy}", self._own_rows
        robots = [row for row in own if row.player != _PERSON]
        if row := next((row for row in robots if row.player == strategy), None):
            self._unseat(row)
            return
        # The first person's row is kept, even with no name, for whoever is to play the robot.
        others = [row for row in own if row.player == _PERSON][1:]
        blanks = [row for row in others if row.is_blank]
        self._seat(SeatRow(player=strategy), blanks, robots + others[::-1])

    def add_row(self) -> None:
        """Add a seat to the form, without saving anything."""
        self._seat(SeatRow(), [], [])
        self.focus = len(self.rows) - 1

    def go_to_next_name(self) -> bool:
        """If a name has just been typed, put the cursor in the next blank one. Say if there is."""
        typed = [index for index, row in enumerate(self.rows) if row.is_newly_named]
        later = range(typed[-1] + 1, len(self.rows)) if typed else ()
        self.focus = next((index for index in later if self.rows[index].is_blank), None)
        return self.focus is not None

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
            if row.help not in ("", _NO_HELP, *self.table.kind.helps):
                self.errors[f"help-{number}"] = _("Choose the help for seat {seat}.", seat=number)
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
                help=self._help_of(row),
            )
            for row in self._own_rows
        ]

    def rename_others(self, press: Press) -> Table:
        """The table with what was chosen for guests, and the names of those who have left."""
        table = self.table
        for row in self.rows + self.former_rows:
            if row.seat and (table.is_guest(row.seat) or not table.is_seated(row.seat.id)):
                table = seats.rename(table, press, row.seat.id, row.name)
                table = table.with_seats(replace(table.seat(row.seat.id), help=self._help_of(row)))
        return table

    def saved(self, press: Press) -> Table:
        """The table with these players, and its game still going on."""
        return setup.change_players(self.rename_others(press), press, self.choices())

    @property
    def _own_rows(self) -> list[SeatRow]:
        return [row for row in self.rows if not (row.seat and self.table.is_guest(row.seat))]

    def _help_of(self, row: SeatRow) -> str:
        if row.player != _PERSON or row.help == _NO_HELP:
            return ""
        if row.help:
            return row.help
        if row.seat and (row.name == row.seat.name or self.table.is_guest(row.seat)):
            return row.seat.help
        known = self.familiar.find(row.name)
        return known.help if known else ""

    def _seat(self, new: SeatRow, blanks: list[SeatRow], making_way: list[SeatRow]) -> None:
        """Put someone in a blank row, or else a new one. At a full table, another makes way."""
        if blanks:
            new.seat = blanks[0].seat
            self.rows = [new if row is blanks[0] else row for row in self.rows]
        elif len(self.rows) < self.table.kind.seats[-1]:
            self.rows.append(new)
        elif making_way:
            self.rows = [*(row for row in self.rows if row is not making_way[0]), new]
        else:
            self.errors["seats"] = self.table.kind.seat_limit

    def _unseat(self, gone: SeatRow) -> None:
        self.rows = [row for row in self.rows if row is not gone]
        self.rows += [SeatRow() for _seat in range(self.table.kind.seats[0] - len(self.rows))]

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
    keys = "seat", "name", "name_was", "player", "person_was", "help"
    for seat_id, name, name_was, player, person_was, help_ in zip_longest(
        *map(posted.getlist, keys)
    ):
        if name is None:
            break
        row = SeatRow(name, player or _PERSON, present.pop(seat_id, None), help_ or "")
        row.is_newly_named = name != (person_was or "")
        if row.player != _PERSON and name == person_was:
            row.name = ""  # a robot does not take the name of the person whose seat it was
        elif row.seat and name == name_was:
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
