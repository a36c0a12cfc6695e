"""The two ways to a seat.

Someone who is new here gets a new seat, with nothing on it. Someone who is coming back on another
device asks for their old seat, and gets it only when the host says yes.
"""

from msgspec.structs import replace

from app.common import names
from app.common.errors import Illegal
from app.tables.model import seats
from app.tables.model.table import Press, Seat, SeatRequest, Table
from parlour.messages import _

REMOVED = _("The host has removed you from this table. You can still watch.")
HOST_MUST_LINK = _(
    "A host cannot take their table back from a new device. "
    "Open My devices on the device that you used before, and link this one. "
    "If that device is lost, the others can play on, and you can start a new table."
)
WORDS = (
    _("apple 🍎"),
    _("boat ⛵"),
    _("cat 🐈"),
    _("drum 🥁"),
    _("egg 🥚"),
    _("fish 🐟"),
    _("hat 🎩"),
    _("moon 🌙"),
)
"""If several people ask for one seat, each is shown a different one of these.

Each has its picture, because the host may be reading in another language.
"""

_FULL = _("Every seat is taken. You can still watch.")
_ALREADY_HERE = _("You are already at this table.")


def invite(table: Table, press: Press) -> Table:
    """Let people who have the link join, and not only watch."""
    table.require_host(press.person, _("Only the host can invite people."))
    return table.with_visitors(inviting=True)


def close_invitations(table: Table, press: Press) -> Table:
    """Let nobody new join."""
    table.require_host(press.person, _("Only the host can close invitations."))
    return table.with_visitors(inviting=False)


def readmit(table: Table, press: Press) -> Table:
    """Let removed guests join again."""
    table.require_host(press.person, _("Only the host can let people back in."))
    return table.with_visitors(removed=frozenset())


# New here


def has_room(table: Table) -> bool:
    """Whether there is a seat for a newcomer."""
    return has_empty_seat(table) or _spare_seat(table) is not None


def has_empty_seat(table: Table) -> bool:
    """Whether a seat can be added without replacing one."""
    return len(table.seats) < table.kind.seats[-1]


def may_join(table: Table, person: str) -> bool:
    """Whether `join` would give this person a seat or, for a host in a lobby, a name."""
    if person != table.host:
        is_outside = person not in table.members and person not in table.visitors.removed
        return is_outside and table.visitors.inviting and has_room(table)
    own, in_lobby = table.seats_of(person), table.status == "ready"
    if own:
        return in_lobby and table.visitors.inviting and own[0].name is None
    return has_empty_seat(table) and (in_lobby or len(table.seats) < table.kind.seats[0])


def join(table: Table, press: Press, name: str, help_: str = "") -> Table:
    """Take a seat. The page's version does not matter: a whole class joins from the same one."""
    person, tidied = press.person, names.tidy(name)
    if not may_join(table, person):
        raise _why_not(table, person)
    if own := table.seats_of(person):
        return seats.with_name(table, replace(own[0], help=help_), tidied)
    table = _without_request(table, person).with_notice(person, None)
    for former in reversed(table.former_seats):
        if former.person == person and former.is_named_by_host:  # leaving is no way round that
            return _sit_down(table, former)
    seat = _own_former_seat(table, person, tidied) or Seat(table.next_seat_id, person)
    return _sit_down(table, replace(seat, name=tidied or seat.name, help=help_ or seat.help))


def _own_former_seat(table: Table, person: str, name: str | None) -> Seat | None:
    """The seat that this person left. Another name means that someone else has the device."""
    former = [seat for seat in reversed(table.former_seats) if seat.person == person]
    if name is None:
        # Several seats were several people on one screen, and we cannot tell which is back.
        return former[0] if len(former) == 1 else None
    same_name = [seat for seat in former if names.look(seat.name or "") == names.look(name)]
    in_play = table.round.seat_ids if table.round and table.round.to_move else ()
    unnamed = [seat for seat in former if seat.name is None and seat.id in in_play]
    return next(iter(same_name + unnamed), None)


def _spare_seat(table: Table) -> Seat | None:
    """In a game for a fixed number, the seat that makes way for a newcomer.

    That is a computer's, or else one on the host's screen that nobody has named or played. Once a
    game has begun, the host's last seat is their own.
    """
    if not table.kind.fixed_seats:
        return None
    on_screen = table.seats_of(table.host)
    if table.status != "ready" and len(on_screen) == 1:
        on_screen = []
    unused = [seat for seat in on_screen if not (seat.name or seats.has_played(table, seat))]
    spare = unused + [seat for seat in table.seats if seat.computer]
    return spare[-1] if spare else None


def _sit_down(table: Table, seat: Seat) -> Table:
    if has_empty_seat(table):
        return seats.with_seat_added(table, seat)
    spare = _spare_seat(table)
    if spare is None:
        raise Illegal(_FULL)
    return _in_place_of(table, spare, seat)


def _in_place_of(table: Table, spare: Seat, seat: Seat) -> Table:
    position, played = table.seats.index(spare), table.round
    # A computer plays out its game or match. A seat that nobody has played is replaced at once.
    if played and spare.person and spare.id in played.seat_ids:
        if seat.id in played.seat_ids:
            raise Illegal(_FULL)
        seat_ids = tuple(seat.id if each == spare.id else each for each in played.seat_ids)
        played = replace(played, lineup=replace(played.lineup, seat_ids=seat_ids))
    return seats.with_seat_added(
        seats.move_to_former(replace(table, round=played), spare), seat, position
    )


def _why_not(table: Table, person: str) -> Illegal:
    if person in table.members:
        return Illegal(_ALREADY_HERE)
    if person in table.visitors.removed:
        return Illegal(REMOVED)
    if not table.visitors.inviting:
        return Illegal(_("The host is not inviting players just now. You can still watch."))
    return Illegal(_FULL)


# Coming back


def seats_to_ask_for(table: Table, person: str) -> list[Seat]:
    """The seats that this person could say were theirs. One who has played here has none."""
    own = table.seats_of(person)
    if person == table.host or person in table.visitors.removed:
        return []
    if any(seat.moved_at is not None for seat in own):
        return []
    left = [seat for seat in table.former_seats if seats.has_played(table, seat)]
    not_theirs = (None, person, *table.visitors.removed)
    return [seat for seat in (*table.seats, *left) if seat.person not in not_theirs]


def namesake(table: Table, person: str) -> Seat | None:
    """For someone who has just joined as "Sam (2)", the seat of Sam, which may really be theirs."""
    for own in table.seats_of(person):
        if own.name and own.number > 1:
            for seat in seats_to_ask_for(table, person):
                if seat.name and names.look(seat.name) == names.look(own.name):
                    return seat
    return None


def is_hosts_own(table: Table, seat: Seat) -> bool:
    """Whether a seat is the host themself. Of several on their screen, we cannot tell which is."""
    return table.seats_of(table.host) == [seat]


def request_of(table: Table, person: str) -> SeatRequest | None:
    """What this person is waiting for the host to answer, if anything."""
    return next((each for each in table.visitors.requests if each.person == person), None)


def requests_for(table: Table, seat_id: int) -> list[SeatRequest]:
    """Everyone who is asking for one seat."""
    return [each for each in table.visitors.requests if each.seat_id == seat_id]


def ask_for_seat(table: Table, press: Press, seat_id: int) -> Table:
    """Ask the host for a seat. A new one that was taken by mistake is kept until a yes."""
    person, seat = press.person, table.seat(seat_id)
    if seat not in seats_to_ask_for(table, person):
        if person in table.members or person in table.visitors.removed:
            raise _why_not(table, person)
        raise Illegal(_("That seat is no longer at this table."))
    if is_hosts_own(table, seat):
        raise Illegal(HOST_MUST_LINK)
    if (earlier := request_of(table, person)) and earlier.seat_id == seat_id:
        return table
    table = _without_request(table, person)
    free_words = set(range(len(WORDS))) - {each.word for each in requests_for(table, seat_id)}
    if not free_words:
        raise Illegal(_("Too many people are asking for that seat. Wait for the host to answer."))
    request = SeatRequest(table.next_moment(press).version, person, seat_id, min(free_words))
    return table.with_visitors(requests=(*table.visitors.requests, request)).with_notice(
        person, None
    )


def stop_asking(table: Table, press: Press) -> Table:
    """Take back a request for a seat."""
    return _without_request(table, press.person)


def staying_put(table: Table, person: str) -> Table:
    """Someone who moves has made their seat their own, and is no longer asking for another."""
    if table.visitors.notices.get(person) == "request refused":
        return table.with_notice(person, None)
    return _without_request(table, person) if request_of(table, person) else table


def refuse_request(table: Table, press: Press, request_id: int) -> Table:
    """The host says no."""
    return _refused(table, _open_request(table, press, request_id))


def seats_in_the_way(table: Table, request: SeatRequest) -> tuple[Seat, ...]:
    """If a seat that was left cannot come back to a full table, those that could make way."""
    if table.is_seated(request.seat_id) or request.person in table.members or has_empty_seat(table):
        return ()
    spare, in_round = _spare_seat(table), table.round.seat_ids if table.round else ()
    if spare and not (spare.person and {spare.id, request.seat_id}.issubset(in_round)):
        return ()
    return table.seats


def grant_request(
    table: Table, press: Press, request_id: int, making_way: int | None = None
) -> Table:
    """The host says yes. This is the only way that a seat goes to another person id.

    `making_way` is the seat that the host has chosen to free, which happens only if need be.
    """
    request = _open_request(table, press, request_id)
    if in_the_way := seats_in_the_way(table, request):
        freed = [seat for seat in in_the_way if seat.id == making_way]
        if not freed:
            raise Illegal(_("Every seat is taken, so choose one to free."))
        table = seats.unseat(table, press, *freed)
    old = table.seat(request.seat_id)
    table = _without_request(table, request.person)
    for rival in requests_for(table, old.id):
        table = _refused(table, rival)

    seat = replace(old, person=request.person, has_stand_in=False, pressed_at=press.now)
    own = table.seats_of(request.person)
    is_away = not (table.is_seated(seat.id) or (table.round and seat.id in table.round.seat_ids))
    if is_away and len(own) == 1 and not seats.has_played(table, own[0]):
        return _in_place_of(table, own[0], seat)
    table = seats.unseat(table, press, *own)
    if not table.is_seated(seat.id):
        return _sit_down(table, seat)
    table = table.with_seats(seat).without_last_move()
    if old.person and old.person not in table.members:
        return table.with_notice(old.person, "seat moved")
    return table


def _open_request(table: Table, press: Press, request_id: int) -> SeatRequest:
    table.require_host(press.person, _("Only the host can say whose seat it is."))
    for request in table.visitors.requests:
        if request.id == request_id:
            return request
    raise Illegal(_("Nobody is asking for that seat now."))


def _refused(table: Table, request: SeatRequest) -> Table:
    return _without_request(table, request.person).with_notice(request.person, "request refused")


def _without_request(table: Table, person: str) -> Table:
    others = tuple(each for each in table.visitors.requests if each.person != person)
    return table.with_visitors(requests=others)
