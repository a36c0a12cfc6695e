"""A table driven as the service drives it, but in memory."""

from app.errors import NoSuchTable
from app.table import joining, play, setup, standings, starting
from app.table.kind import Button
from app.table.model import Press
from tests.support.games import KINDS

HOST = "host"


def tally(table):
    """Each seat's wins, by its name."""
    won = standings.winning_seats(table.round)
    return {seat.name: seat.earlier_wins + (seat.id in won) for seat in table.seats}


def version_of(store, code):
    """A stored table's version, or None if it has gone."""
    try:
        return store.load(code).version
    except NoSuchTable:
        return None


class Session:
    def __init__(self, kind, rng):
        self.table, self.rng, self.now = setup.unopened(KINDS[kind], "CODE", HOST), rng, 0

    def do(self, browser, action, *arguments, version=None, **options):
        before = self.table
        press = Press(browser, before.version if version is None else version, self.now, self.rng)
        self.table = play.settle(before, action(before, press, *arguments, **options), press)
        return self

    def set_up(self, *seats, guests=(), **options):
        """A seat is a name, or a name and a computer. A guest's browser is their name."""
        choices = tuple(setup.Choice(*([s] if isinstance(s, str) else s)) for s in seats)
        chosen = setup.Setup(self.table.kind.rules(**options.pop("rules", {})), choices, **options)
        self.do(HOST, setup.open_lobby, chosen)
        for guest in guests:
            self.do(guest, joining.join, guest)
        return self.do(HOST, starting.new_game)

    def press(self, browser, version=None, **button):
        ((name, value),) = button.items()
        return self.do(browser, play.move, Button(name, str(value)), version=version)

    def score(self, browser, points):
        """Play a whole turn at nine boxes that ends on 43, or on 34 to 40."""
        for box in [2] if points == 43 else [2, 43 - points]:
            self.rng.will_roll(box // 2, box - box // 2)
            self.press(browser, action="roll").press(browser, box=box)
        self.rng.will_roll(1, 1)
        return self.press(browser, action="roll")

    def seat(self, name):
        (seat,) = (seat for seat in self.table.seats if seat.name == name)
        return seat

    @property
    def wins(self):
        return tally(self.table)
