"""Load, decide, save. This is the one place that supplies randomness and the time."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random, SystemRandom
from threading import Lock, Semaphore
from typing import NamedTuple
from weakref import WeakValueDictionary

from app.errors import Busy, Unavailable
from app.store.tables import Store
from app.table import codes, names, play, setup, starting
from app.table.kind import Kind
from app.table.model import Press, Table

Action = Callable[[Table, Press], Table]

_log = logging.getLogger(__name__)
# Every lost race means that someone else's change was saved, so a full table of guests who all
# join at once needs at most one attempt for each of them.
_ATTEMPTS = 200
_QUEUEING = 0.25  # seconds
_PLAYING_ON = 3  # seconds that one request gives to a match of computers


class Sender(NamedTuple):
    """Who sent a form, and what their page showed. See `Press`."""

    browser: str
    version: int = 0
    board_time: float | None = None


def new_token() -> str:
    """An unguessable string, for a browser's id or a form's ticket."""
    return secrets.token_hex(16)


class Service:
    """Changes tables on behalf of browsers. Plain reads go straight to `store`."""

    def __init__(
        self, store: Store, rng: Random | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.store = store
        self.rng = rng or SystemRandom()
        self.clock = clock
        self._queues: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._finding_queue = Lock()

    def press(self, sender: Sender) -> Press:
        """A press of a button, now."""
        return Press(sender.browser, sender.version, self.clock(), self.rng, sender.board_time)

    def current(self, browser: str, kind: Kind) -> Table | None:
        """The table of this kind, among this browser's, that changed last."""
        latest = self.store.latest(browser, kind)
        return self.store.load(latest.table.code) if latest else None

    def names_of(self, browser: str) -> list[str]:
        """The names that were last typed for people playing on this browser."""
        for listed in self.store.tables_of(browser, most=5):
            seats = [seat for seat in listed.table.seats_of(browser) if not seat.freed]
            if typed := [seat.name for seat in seats if not names.is_default(seat.name)]:
                return typed
        return []

    def open(self, kind: Kind, browser: str, ticket: str, action: Action) -> str:
        """Open a table with its first action, and give its code.

        The code comes from the form's ticket, so both halves of a double click reach one table.
        """
        code = codes.derive(f"{browser} {kind.slug} {ticket or new_token()}")
        blank, press = setup.unopened(kind, code, browser), self.press(Sender(browser))
        if self.store.save(blank, table := play.settle(blank, action(blank, press), press)):
            _log.info("Opened a table for %s", kind.title)
            self._play_on(table)
        return code

    def change(self, code: str, sender: Sender, action: Action) -> Table:
        """Apply an action. A round that it begins among computers alone leads on to the next."""
        before, after = self._change(code, sender, action)
        return self._play_on(after) if after.games_begun > before.games_begun else after

    def delete(self, code: str, browser: str) -> None:
        """Delete a table and all its games, for its host, whatever is being played there."""
        for _ in range(_ATTEMPTS):
            table, press = self.store.load(code), self.press(Sender(browser))
            table.require_host(press, "Only the host can delete the table.")
            if self.store.delete(table, press.now):
                return _log.info("A host deleted their table for %s", table.kind.title)
        raise Unavailable("Too many requests are changing one table at once.")

    def prune(self, days: int, dry_run: bool) -> tuple[int, int]:
        """Delete the tables that have not changed for that long. Count them and their games."""
        return self.store.prune(self.clock() - days * 24 * 60 * 60, dry_run)

    def _change(self, code: str, sender: Sender, action: Action) -> tuple[Table, Table]:
        """If another request saves first, decide again on what it left."""
        with self._queue_at(code):
            for _ in range(_ATTEMPTS):
                before, press = self.store.load(code), self.press(sender)
                if (after := action(before, press)) == before:
                    return before, before
                if self.store.save(before, after := play.settle(before, after, press)):
                    return before, after
        raise Unavailable("Too many requests are changing one table at once.")

    def _play_on(self, table: Table) -> Table:
        """Each round is a change of its own, so another press can take up what is left."""
        deadline = self.clock() + _PLAYING_ON
        with suppress(Busy):
            while starting.runs_by_itself(table) and self.clock() < deadline:
                _, table = self._change(table.code, Sender(table.host), starting.play_on)
        return table

    @contextmanager
    def _queue_at(self, code: str) -> Iterator[None]:
        """Take turns with this worker's other requests for a table, to save losing races.

        It only saves work, so the wait is short: a slow change must not gather all the threads.
        """
        with self._finding_queue:
            queue = self._queues.setdefault(code, Semaphore())
        is_first = queue.acquire(timeout=_QUEUEING)
        try:
            yield
        finally:
            if is_first:
                queue.release()
