"""The seats round the board: who is playing, and their scores."""

from typing import NamedTuple

from app.common.names import Label
from app.tables.model import tally, waiting
from app.tables.model.rounds import Round
from app.tables.model.table import Seat
from app.tables.views.faces import Face, face_of, picture_of
from app.tables.views.scene import Leftovers
from app.tables.views.score_sheet import ScoreSheet
from app.tables.views.view import View
from parlour.messages import Message, _, ngettext


class PlayerRow(NamedTuple):
    """A line of the scoreboard."""

    colour: int
    name: Label
    notes: tuple[Message, ...]
    state: str = ""
    """"turn", "winner", "free" or nothing."""
    score: int | None = None
    face: Face | None = None
    leftovers: Leftovers = ()
    picture: str | None = None


def beside_board(view: View, sheet: ScoreSheet | None) -> tuple[PlayerRow, ...] | None:
    """The scoreboard, unless there is no table yet or the score sheet already lists everyone."""
    if not view.table.code or (sheet and len(view.table.seats) <= len(sheet.lines)):
        return None
    return rows_of(view)


def rows_of(view: View) -> tuple[PlayerRow, ...]:
    """Those in the game, in the order of play, then those who wait for the next."""
    table, played = view.table, view.round
    rows = _in_the_game(view, played) if played else []
    playing = played.seat_ids if played else ()
    plays_from = _("next match") if table.is_in_match else _("next game")
    for seat in table.seats:
        if _is_free(view, seat):
            rows.append(PlayerRow(len(rows), _("Free seat"), (), "free"))
        elif seat.id not in playing:
            notes = _role(view, seat), _wins(seat.tally.wins), _matches(seat.tally.matches)
            shown = tuple(filter(None, (*notes, plays_from if played else None)))
            face = Face(seat.computer) if seat.computer else None
            rows.append(PlayerRow(len(rows), table.name_of(seat), shown, face=face))
    return tuple(rows)


def _is_free(view: View, seat: Seat) -> bool:
    """A game for a fixed number has its seats from the start, and guests take the unnamed ones."""
    table = view.table
    is_open = view.in_lobby and table.kind.fixed_seats and table.visitors.inviting
    return bool(is_open) and seat.person == table.host and seat.name is None


def _in_the_game(view: View, played: Round) -> list[PlayerRow]:
    table, scores, won = view.table, view.scores, tally.winning_seats(played)
    rows, leftovers = [], view.leftovers
    for player in dict.fromkeys([*view.scene.order, *range(len(played.seat_ids))]):
        seat = table.seat(played.seat_ids[player])
        if table.is_seated(seat.id):
            so_far = tally.tally_with(seat, played)
            progress = _in_match(view, played, player) if played.match else _wins(so_far.wins)
            notes = [_role(view, seat), progress, _matches(so_far.matches)]
        elif played.takes_part(player):
            notes = [None if seat.computer else _("has left")]
        else:
            continue
        state = "winner" if seat.id in won else "turn" if player in played.to_move else ""
        rows.append(
            PlayerRow(
                player,
                view.names[player].label,
                tuple(filter(None, notes)),
                state,
                scores.get(player),
                face_of(view, player),
                leftovers.get(player, ()),
                picture_of(view, player),
            )
        )
    return rows


def _role(view: View, seat: Seat) -> Message | None:
    table = view.table
    if seat.computer:
        # A robot that was given a name still says how good it is.
        return table.kind.robot(seat.computer) if seat.name else None
    if seat.has_stand_in:
        return _("a robot is playing")
    if seat.person == view.person:
        return _("you") if view.is_shared else None  # on one shared screen, everyone is "you"
    is_to_move = not view.playing_back and seat.person in table.waiting_for
    return _("away") if is_to_move and not waiting.until_away(table, seat, view.now) else None


def _in_match(view: View, played: Round, player: int) -> Message | None:
    match, standings = played.match, played.standings
    assert match
    assert standings
    total = standings.totals[player]
    if not match.plan.is_by_total:
        return _wins(total)
    if player in standings.out:
        return _("out at {total}", total=total)
    this_round = view.scores.get(player, 0) if played.to_move else 0
    return _("total {total}", total=total + this_round)


def _wins(wins: int) -> Message | None:
    return ngettext("{count} win", "{count} wins", wins) if wins else None


def _matches(won: int) -> Message | None:
    return ngettext("{count} match won", "{count} matches won", won) if won else None
