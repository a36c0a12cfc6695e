"""What a table's pages know of those who have played here before. The family shelf supplies it."""

from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from typing import NamedTuple, cast

from flask import current_app

from app.common.errors import Malformed
from app.common.names import look, tidy
from app.tables.model import ladder
from app.tables.model.kind import Kind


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


def familiar(kind: Kind) -> Familiar:
    """Who has played on this person's devices."""
    return cast(Callable[[Kind], Familiar], current_app.extensions["parlour.familiar"])(kind)


def robot_to_play(kind: Kind) -> str:
    """The lowest rung that this person has not beaten."""
    return ladder.lowest_unbeaten(kind, familiar(kind).beaten)
