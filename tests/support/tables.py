"""A table driven as the service drives it, but in memory."""

from app.common.errors import NoSuchTable
from app.tables.model import joining, play, setup, starting
from app.tables.model.kind import Button
from app.tables.model.table import Options, Press
from app.tables.model.tally import tally_with
from tests.support.games import KINDS

HOST = "host"


def tally(table):
    """Each seat's wins, by its name."""
    return {str(table.name_of(seat)): tally_with(seat, table.round).wins for seat in table.seats}


def names_in(table, played=None):
    """The name of each player of a round, or of the latest."""
    return [str(table.name_of(table.seat(each))) for each in (played or table.round).seat_ids]


def version_of(store, code):
    """A stored table's version, or None if it has gone."""
    try:
        return store.load(code).version
    except NoSuchTable:
        return None


class Session:
    def __init__(self, kind, rng):
        self.table, self.rng, self.now = setup.unopened(KINDS[kind], "CODE", HOST), rng, 0

    def do(self, person, action, *arguments, version=None, **options):
        before = self.table
        press = Press(person, before.version if version is None else version, self.now, self.rng)
        self.table = play.settle(before, action(before, press, *arguments, **options), press)
        return self

    def set_up(self, *seats, guests=(), **options):
        """A seat is a name, or a name and a computer. A guest's id is their name."""
        seats = [(seat, None) if isinstance(seat, str) else seat for seat in seats]
        players = [setup.SeatChoice(name or None, computer) for name, computer in seats]
        game = setup.GameChoice(
            self.table.kind.rules(**options.pop("rules", {})), Options(**options)
        )
        self.do(HOST, setup.set_up, players, game, lobby=True)
        for guest in guests:
            self.do(guest, joining.join, guest)
        return self.do(HOST, starting.new_game)

    def press(self, person, version=None, **button):
        ((name, value),) = button.items()
        return self.do(person, play.move, Button(name, str(value)), version=version)

    def score(self, person, points):
        """Play a whole turn at nine boxes that ends on 43, or on 34 to 40."""
        for box in [2] if points == 43 else [2, 43 - points]:
            self.rng.will_roll(box // 2, box - box // 2)
            self.press(person, action="roll").press(person, box=box)
        self.rng.will_roll(1, 1)
        return self.press(person, action="roll")

    def move_seat(self, name, person):
        """Ask for a seat from a new device, and have the host say yes."""
        self.do(person, joining.ask_for_seat, self.seat(name).id)
        return self.do(self.table.host, joining.grant_request, self.table.visitors.requests[-1].id)

    def seat(self, name):
        (seat,) = (seat for seat in self.table.seats if seat.name == name)
        return seat

    @property
    def wins(self):
        return tally(self.table)
