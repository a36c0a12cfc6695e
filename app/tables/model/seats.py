"""Looking after seats: naming them, leaving them, and letting a computer stand in.

Nothing here changes a finished round. A round knows its seats only by their ids.
"""

from itertools import count

from msgspec.structs import replace

from app.common import names
from app.common.errors import Illegal
from app.tables.model import tally, waiting
from app.tables.model.table import Press, Seat, Table, Tally
from app.tables.race import together
from parlour.messages import _, ngettext

MOST_FORMER_SEATS = 1000


def rename(table: Table, press: Press, seat_id: int, name: str) -> Table:
    """Change a name, in past games too. The host may change anyone's, and has the last word."""
    seat = table.seat(seat_id)
    if press.person != seat.person or press.person not in table.members:
        table.require_host(press.person, _("Only the host can change someone else's name."))
    tidied = names.tidy(name)
    if tidied == seat.name:
        return table
    if seat.is_named_by_host:
        table.require_host(press.person, _("The host chose this name, so only they can change it."))
    return with_name(table, replace(seat, is_named_by_host=seat.person != press.person), tidied)


def leave(table: Table, press: Press) -> Table:
    """Give up this person's seats. Joining again under the same name gets one back."""
    table.require_member(press.person)
    if press.person == table.host:
        raise Illegal(_("Make someone else the host before you leave."))
    return unseat(table, press, *table.seats_of(press.person))


def give_up(table: Table, press: Press, seat_id: int) -> Table:
    """Empty a seat on the host's screen, or a computer's, to make room for a guest."""
    table.require_host(press.person, _("Only the host can give up that seat."))
    seat = _present(table, seat_id)
    if table.is_guest(seat):
        raise Illegal(_("That seat is a guest's."))
    return unseat(table, press, seat).with_visitors(inviting=True)


def remove(table: Table, press: Press, seat_id: int) -> Table:
    """Bar a guest, who may have left already. They can watch. Their results stay, unnamed."""
    table.require_host(press.person, _("Only the host can remove a guest."))
    guest = _guest_in(table, table.seat(seat_id))
    table = unseat(table, press, *table.seats_of(guest))
    for seat in table.former_seats:
        if seat.person == guest and seat.name:
            table = with_name(table, seat, None)
    requests = tuple(each for each in table.visitors.requests if each.person != guest)
    return table.with_visitors(removed=table.visitors.removed | {guest}, requests=requests)


def stand_in(table: Table, press: Press, seat_id: int) -> Table:
    """Let a computer play a seat. Any player may, once that seat has kept the table waiting."""
    table.require_member(press.person)
    seat = _present(table, seat_id)
    if seat.computer or seat.has_stand_in:
        return table
    if press.person not in (table.host, seat.person):
        if seat not in table.movers.values():
            raise Illegal(_("Only the host can let a robot play for that player."))
        if wait := waiting.until_stand_in(table, seat, press.now):
            raise Illegal(
                ngettext(
                    "Give {name} another {count} second.",
                    "Give {name} another {count} seconds.",
                    wait,
                    name=names.in_sentence(table.name_of(seat)),
                )
            )
    return table.with_seats(replace(seat, has_stand_in=True))


def take_back(table: Table, press: Press, seat_id: int) -> Table:
    """Play one's seat again, after a computer has stood in."""
    seat = _present(table, seat_id)
    if seat.person != press.person:
        raise Illegal(_("That is not your seat."))
    return table.with_seats(replace(seat, has_stand_in=False))


def hand_over(table: Table, press: Press, seat_id: int) -> Table:
    """Make a guest the host. The old host keeps their own seats."""
    table.require_host(press.person, _("Only the host can hand the table on."))
    guest = _guest_in(table, _present(table, seat_id))
    # A host cannot ask for a seat, since they would be the one to answer.
    requests = tuple(each for each in table.visitors.requests if each.person != guest)
    table = replace(table, host=guest).with_visitors(requests=requests)
    return table.with_notice(guest, "made host").with_notice(press.person, None)


# The steps that those actions, joining and the set-up are made of


def has_played(table: Table, seat: Seat) -> bool:
    """Whether a seat has anything on it: a move, a win, or a part in a finished round."""
    if seat.moved_at is not None or seat.tally != Tally():
        return True
    played = table.round
    if played is None or (player := played.player_in(seat.id)) is None:
        return False
    is_first_round = played.match is None or played.match.round == 1
    return played.has_moved(player) or not (is_first_round and played.to_move)


def with_name(table: Table, seat: Seat, name: str | None) -> Table:
    """Give a seat a name, or none, and the lowest number that tells it from the others."""
    in_round = table.round.seat_ids if table.round else ()
    others = [*table.seats, *(former for former in table.former_seats if former.id in in_round)]
    first = 1
    if name is None and seat.computer is None:
        # "Player 2" must mean one person in past games too.
        others += [former for former in table.former_seats if has_played(table, former)]
        ids = [each.id for each in table.seats]
        first += ids.index(seat.id) if seat.id in ids else 0
    taken = {names.look(table.name_of(other)) for other in others if other.id != seat.id}
    taken.add(names.look(names.YOU))  # or every page would seem to be talking to its reader
    candidates = (replace(seat, name=name, number=number) for number in count(first))
    return table.with_seats(
        next(c for c in candidates if names.look(table.name_of(c)) not in taken)
    )


def with_seat_added(table: Table, seat: Seat, position: int | None = None) -> Table:
    """Bring a new or a former seat to the table, at the end unless a position is given."""
    seats = list(table.seats)
    seats.insert(len(seats) if position is None else position, seat)
    former = tuple(each for each in table.former_seats if each.id != seat.id)
    table = replace(table, seats=tuple(seats), former_seats=former)

    played = table.round
    if played and played.match and not played.is_last:
        leaving = played.match.leaving.difference([played.player_in(seat.id)])
        table = replace(table, round=played.with_match(replace(played.match, leaving=leaving)))
    return with_name(table, seat, seat.name)


def unseat(table: Table, press: Press, *leaving: Seat) -> Table:
    """Take seats away. They drop out of any match, and a stand-in finishes their round."""
    table = move_to_former(table, *leaving)
    played = table.round
    if played is None or played.is_last:
        return table
    players = [played.seat_ids.index(seat.id) for seat in leaving if seat.id in played.seat_ids]
    is_anyone_left = any(
        table.is_seated(seat_id) and played.takes_part(player)
        for player, seat_id in enumerate(played.seat_ids)
    )
    if players and played.to_move and not is_anyone_left:
        return tally.clear_board(table, press)  # a stand-in would be playing against nobody
    for player in players:
        played = together.without_untouched_board(played, player)
    return replace(table, round=played.left_by(players))


def move_to_former(table: Table, *leaving: Seat) -> Table:
    """Move seats to the former ones, and leave the round as it is."""
    if not leaving:
        return table
    ids = {seat.id for seat in leaving}
    gone = tuple(replace(seat, has_stand_in=False, pending=frozenset()) for seat in leaving)
    return replace(
        table.without_last_move(),
        seats=tuple(seat for seat in table.seats if seat.id not in ids),
        former_seats=(table.former_seats + gone)[-MOST_FORMER_SEATS:],
    )


def _present(table: Table, seat_id: int) -> Seat:
    if not table.is_seated(seat_id):
        raise Illegal(_("That seat is no longer at this table."))
    return table.seat(seat_id)


def _guest_in(table: Table, seat: Seat) -> str:
    if seat.person is None or seat.person == table.host:
        raise Illegal(_("No guest holds that seat."))
    return seat.person
