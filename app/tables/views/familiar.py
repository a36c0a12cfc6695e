"""What a table's pages know of those who have played here before. The family shelf supplies it."""

from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from typing import NamedTuple, cast

from flask import current_app

from app.common.errors import Malformed
from app.common.names import look, tidy
from app.tables.model import ladder, solo
from app.tables.model.kind import Kind
from app.tables.model.setup import SeatChoice
from app.tables.store.tables import Listed
from app.web.context import person


class KnownPlayer(NamedTuple):
    """A name to tap."""

    name: str
    picture: str
    help: str


class Familiar(NamedTuple):
    """The reader's own players, for one of the games."""

    players: Mapping[str, KnownPlayer]
    """By the `look` of their names."""
    latest: Sequence[KnownPlayer]
    """Those to offer."""
    beaten: Set[str]
    """The robots that any of them has beaten."""

    def find(self, name: str) -> KnownPlayer | None:
        """The player with this name, however it was typed."""
        with suppress(Malformed):  # whoever seats the name will say what is wrong with it
            return self.players.get(look(tidy(name) or ""))
        return None


def familiar(kind: Kind, whose: str | None = None) -> Familiar:
    """Who has played on a person's devices: the reader's, unless another is given."""
    read = cast(Callable[[Kind, str], Familiar], current_app.extensions["parlour.familiar"])
    return read(kind, whose or person())


def soloist(kind: Kind, recent: Sequence[Listed]) -> SeatChoice:
    """Whoever last played alone or against a robot, among this person's `recent` tables."""
    own = (each.table for each in recent if each.table.host == person())
    seat = next(filter(None, map(solo.only_person, own)), None)
    known = familiar(kind).find(seat.name) if seat and seat.name else None
    return SeatChoice(known.name, help=known.help) if known else SeatChoice()


def robot_to_play(kind: Kind) -> str:
    """The lowest rung that this person has not beaten."""
    return ladder.lowest_unbeaten(kind, familiar(kind).beaten)
