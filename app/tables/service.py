"""Load a table, apply an action, and save it. This supplies the randomness and the time."""

import logging
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from app.common import codes
from app.common.errors import Busy, Overtaken, Refusal
from app.common.green import give_way
from app.common.retrying import retried
from app.common.tokens import new_token
from app.tables.model import play, setup, solo, starting
from app.tables.model.kind import Kind
from app.tables.model.table import Press, Table
from app.tables.store.tables import Store
from parlour.messages import _

Action = Callable[[Table, Press], Table]

ONLY_HOST_DELETES = _("Only the host can delete the table.")
MOST_RECALLED = 20
"""How many of a person's tables are looked through, for who played last."""

_log = logging.getLogger(__name__)
_PLAYING_ON = 3  # seconds that one request gives to a match in which only computers are left


class Sender(NamedTuple):
    """Who sent a form, and what their page showed. See `Press`."""

    person: str
    version: int = 0
    board_time: float | None = None


class Service:
    """Changes tables on people's behalf. Plain reads go straight to `store`."""

    def __init__(self, store: Store, rng: Random, clock: Callable[[], float]) -> None:
        self.store = store
        self.rng = rng
        self.clock = clock

    def current(self, person: str, kind: Kind) -> Table | None:
        """The table of this kind, among this person's, that changed last."""
        latest = self.store.latest(person, kind)
        return self.store.load(latest.table.code) if latest else None

    def names_of(self, person: str) -> list[str]:
        """The names that were last typed for this person's seats, to offer them again."""
        for listed in self.store.tables_of(person, most=5):
            if typed := _typed_by(person, listed.table):
                return typed
        return []

    def line_up(self, person: str, kind: Kind) -> list[str]:
        """The names that last played this game together on this person's screen, or else any."""
        for listed in self.store.recent(person, kind, MOST_RECALLED):
            if solo.is_family(listed.table) and (typed := _typed_by(person, listed.table)):
                return typed
        return self.names_of(person)

    def open(self, kind: Kind, person: str, ticket: str, action: Action) -> str:
        """Open a table with its first action, and give its code.

        The code comes from the form's ticket, so both halves of a double click reach one table.
        """
        seed, press = f"{person} {kind.slug} {ticket or new_token()}", self._press(Sender(person))
        while True:
            blank = setup.unopened(kind, codes.derive(seed), person)
            table = play.settle(blank, action(blank, press), press)
            with suppress(Overtaken):
                self.store.save(blank, table)
                _log.info("Opened a table for %s", kind.title)
                return self._play_on(table).code
            # Back can bring up a form whose table has since been played. That asks for another.
            if self.store.load(table.code).status != "over" or table.status == "over":
                return table.code
            seed += " again"

    def change(self, code: str, sender: Sender, action: Action) -> Table:
        """Apply an action. If it begins a round among computers alone, play on through the next."""
        saved = self._change_unread(code, sender, action)
        before, after = saved or self._change(code, sender, action)
        return self._play_on(after) if after.games_begun > before.games_begun else after

    @retried
    def delete(self, code: str, person: str) -> None:
        """Delete a table and all its games, for its host, whatever is being played there."""
        table = self.store.load(code)
        table.require_host(person, ONLY_HOST_DELETES)
        self.store.delete(table, self.clock())
        _log.info("A host deleted their table for %s", table.kind.title)

    def _press(self, sender: Sender) -> Press:
        now = self.clock()
        return Press(sender.person, sender.version, now, self.rng, sender.board_time, give_way)

    @retried
    def _change(self, code: str, sender: Sender, action: Action) -> tuple[Table, Table]:
        """The table before and after."""
        before = self.store.load(code)
        return before, self._apply(before, sender, action) or before

    def _change_unread(
        self, code: str, sender: Sender, action: Action
    ) -> tuple[Table, Table] | None:
        """The same without a read, if this process remembers the version that the page showed.

        Only a save proves that version to be the latest, so nothing else counts as an answer.
        """
        before = self.store.last_seen(code)
        if before and before.version == sender.version:
            with suppress(Refusal, Overtaken):
                if after := self._apply(before, sender, action):
                    return before, after
        return None

    def _apply(self, before: Table, sender: Sender, action: Action) -> Table | None:
        """The table as saved, unless the action changed nothing."""
        press = self._press(sender)
        if (after := action(before, press)) == before:
            return None
        after = play.settle(before, after, press)
        self.store.save(before, after)
        return after

    def _play_on(self, table: Table) -> Table:
        """Each round is saved as it ends, so another press can take up whatever is left."""
        deadline = self.clock() + _PLAYING_ON
        with suppress(Busy):
            while starting.runs_by_itself(table) and self.clock() < deadline:
                table = self._change(table.code, Sender(table.host), starting.play_on)[1]
        return table


def _typed_by(person: str, table: Table) -> list[str]:
    return [seat.name for seat in table.seats_of(person) if seat.name]
