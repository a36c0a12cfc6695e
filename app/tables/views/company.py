"""The part of the board's page that is about people: joining, coming back, inviting and waiting."""

from typing import NamedTuple

from flask import url_for

from app.common import codes, names
from app.tables.model import joining, setup, waiting
from app.tables.model.table import Notice, Seat, SeatRequest
from app.tables.views.view import View
from app.web.invitation import Invitation, invitation_at
from parlour.messages import Message, Text, _, listing, paragraph

_NOTICES: dict[Notice, Message] = {
    "made host": _("You are now the host of this table."),
    "seat moved": _("Your seat has moved to another device. You can still watch."),
    "request refused": _("The host says that seat is someone else's."),
}
_KEEPS_SEAT = _("You keep your own seat until a yes. If you make a move in it, you stop asking.")
_HOUR = 60 * 60


class SeatQuestion(NamedTuple):
    """For the host: is this who they say they are?"""

    seat: Seat
    askers: list[tuple[SeatRequest, Message]]
    """Each request for the seat, with the word that its page shows."""
    in_the_way: dict[int, tuple[Seat, ...]]
    """For each request, by its id, the seats of which a yes would have to free one."""


class Company(NamedTuple):
    """What this person is being asked, offered or told."""

    may_join: bool = False
    may_come_back: bool = False
    coming_back: tuple[tuple[int, names.Label], ...] = ()
    """For someone outside, the id and name of each seat that they could say is theirs."""
    namesake: Seat | None = None
    is_asking: bool = False
    is_only_watching: bool = False
    """Whether the notice says no more than that, and so need not come first."""
    questions: tuple[SeatQuestion, ...] = ()
    notice: Text | None = None
    """For someone who is not in the game, or whose part in it has changed."""
    stood_in_for: tuple[Seat, ...] = ()
    invitation: Invitation | None = None
    shows_invitation: bool = False
    """Whether the host has asked for it, which unfolds it once play has begun."""
    to_give_up: tuple[Seat, ...] = ()
    """When the host wants a guest and has no room, the seats that could make way."""

    @property
    def has_anything_to_say(self) -> bool:
        """Apart from the invitation. A player in mid-game is seldom asked or told anything."""
        return self != Company(invitation=self.invitation, shows_invitation=self.shows_invitation)


def company_of(view: View, wants_invitation: bool = False) -> Company:
    """`wants_invitation` is for a host who has just pressed Invite, even at a full table."""
    table, person = view.table, view.person
    if not table.code:
        return Company()
    request, has_room = joining.request_of(table, person), joining.has_room(table)
    is_outside = not view.is_member and request is None
    is_inviting = view.is_host and table.visitors.inviting and (has_room or wants_invitation)
    not_guests = [seat for seat in table.seats if not table.is_guest(seat)] if is_inviting else []
    notice = _while_asking(view, request) if request else _notice(view)
    has_anyone = bool(table.seats or table.games_begun)
    wants_room = table.kind.fixed_seats and not has_room
    to_ask_for = joining.seats_to_ask_for(table, person) if is_outside else []
    invitation = invitation_to(table.code) if is_inviting else None
    return Company(
        may_join=request is None and joining.may_join(table, person),
        may_come_back=is_outside and person not in table.visitors.removed and has_anyone,
        coming_back=tuple((seat.id, table.name_of(seat)) for seat in to_ask_for),
        namesake=None if request else joining.namesake(table, person),
        is_asking=request is not None,
        is_only_watching=is_outside
        and person not in (*table.visitors.removed, *table.visitors.notices),
        questions=tuple(_questions(view)) if view.is_host else (),
        notice=notice,
        stood_in_for=tuple(seat for seat in table.seats_of(person) if seat.has_stand_in),
        invitation=invitation,
        shows_invitation=wants_invitation,
        to_give_up=tuple(not_guests) if wants_room and not setup.is_under_way(table) else (),
    )


def redraw_in(view: View) -> int | None:
    """Seconds until the page would read differently although nobody has pressed anything."""
    table, now = view.table, view.now
    if view.my_turn or view.playing_back or not table.code:
        return None
    waits = []
    if view.status != "playing" and view.is_member and not view.is_host:
        waits.append(waiting.until_guests_may_start(table, now))
    for seat in table.movers.values():
        until_away = waiting.until_away(table, seat, now)
        waits += [until_away, waiting.until_stand_in(table, seat, now)]
        if not until_away and seat.moved_at is not None and view.turn is not None:
            # "Last moved 5 minutes ago" counts minutes for an hour, and then hours.
            since = int(now - seat.moved_at)
            step = 60 if since < _HOUR else _HOUR
            waits.append(step - since % step)
    return min(filter(None, waits), default=None)


def _questions(view: View) -> list[SeatQuestion]:
    table = view.table
    seat_ids = dict.fromkeys(request.seat_id for request in table.visitors.requests)
    return [
        SeatQuestion(
            table.seat(seat_id),
            [(each, joining.WORDS[each.word]) for each in joining.requests_for(table, seat_id)],
            {
                each.id: joining.seats_in_the_way(table, each)
                for each in joining.requests_for(table, seat_id)
            },
        )
        for seat_id in seat_ids
    ]


def _while_asking(view: View, request: SeatRequest) -> Text:
    table = view.table
    seat = table.seat(request.seat_id)
    name = names.in_sentence(table.name_of(seat))
    is_contested = len(joining.requests_for(table, seat.id)) > 1
    word = _("Tell them your word: {word}.", word=joining.WORDS[request.word])
    return paragraph(
        _("The host is being asked if you are {name}.", name=name),
        word if is_contested else None,
        _KEEPS_SEAT if view.is_member else None,
        joining.HOST_MUST_LINK if seat.person == table.host else None,
    )


def _notice(view: View) -> Text | None:
    table, person, played = view.table, view.person, view.round
    if person in table.visitors.removed:
        return joining.REMOVED
    if notice := table.visitors.notices.get(person):
        return _NOTICES[notice]
    if not view.is_member:
        if table.visitors.inviting and not joining.has_room(table):
            return _("You are watching, because every seat is taken.")
        return _("You are watching.")
    own = table.seats_of(person)
    if helped := [names.in_sentence(table.name_of(seat)) for seat in own if seat.has_stand_in]:
        return _("A robot is playing for {names}.", names=listing(helped))
    if played is None or not own:
        return None
    left = played.match.left if played.match else ()
    if any(p is not None and p not in left for p in (played.player_in(seat.id) for seat in own)):
        return None
    if table.is_in_match and view.latecomers_wait:
        return _("You have a seat, and play from the next match.")
    return _("You have a seat, and play from the next game.")


def invitation_to(code: str) -> Invitation:
    """An invitation to a table."""
    return invitation_at(url_for("board.show", code=code))._replace(code=codes.spoken(code))
