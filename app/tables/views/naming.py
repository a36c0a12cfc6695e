"""What a game's players are called on a page, and sentences that are about them or said to them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.common import names
from app.tables.model.table import Table
from parlour.messages import Listing, Message, listing


class PlayerName(NamedTuple):
    """One player, as the reader of a page knows them."""

    label: names.Label
    is_you: bool = False

    @property
    def in_sentence(self) -> object:
        """The name, ready to fill a blank."""
        return names.in_sentence(self.label)


_YOU = PlayerName(names.YOU, is_you=True)


def names_of(table: Table, seat_ids: Sequence[int], reader: str) -> list[PlayerName]:
    """Each player's name. A reader who gave no name, and plays only computers, is "You"."""
    seats = [table.seat(seat_id) for seat_id in seat_ids]
    people = [seat for seat in seats if not seat.computer]
    is_you = len(people) == 1 and people[0].name is None and people[0].person == reader
    return [
        _YOU if is_you and not seat.computer else PlayerName(table.name_of(seat)) for seat in seats
    ]


def about(player: PlayerName, of_them: Message, to_you: Message, **blanks: Any) -> Message:
    """Choose the sentence that suits a player, and fill in their {name} and any other blanks."""
    sentence = to_you if player.is_you else of_them
    return sentence.format(name=player.in_sentence, **blanks)


def list_of(players: Sequence[int], named: Sequence[PlayerName]) -> Listing:
    """Several players' names, to fill one blank."""
    return listing(named[player].in_sentence for player in players)
