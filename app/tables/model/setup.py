"""The host's choices. Who is at the table is one thing, and what they play is another.

The players can be changed at any time, and the game goes on. A change to what is played needs a
new game.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from app.common.errors import Illegal, Malformed
from app.tables.model import seats, starting, tally
from app.tables.model.kind import Kind
from app.tables.model.table import Options, Press, Seat, Table, Tally
from parlour.game import Rules
from parlour.messages import _

HOST_ONLY = _("Only the host can change the set-up.")


class SeatChoice(NamedTuple):
    """A seat as the host wants it: a person on their screen, or a computer."""

    name: str | None = None
    computer: str | None = None
    seat_id: int | None = None
    """None for a seat that is not at the table yet."""
    help: str = ""


class GameChoice(NamedTuple):
    """What the host wants to play."""

    rules: Rules
    options: Options = Options()
    clear_tally: bool = False


def unopened(kind: Kind, code: str, host: str) -> Table:
    """A table as it is before anyone has pressed anything."""
    return Table(code, kind, kind.rules(), host)


def set_up(
    table: Table, press: Press, players: Sequence[SeatChoice], game: GameChoice, lobby: bool = False
) -> Table:
    """Clear the board and seat these players. Then start, or wait in a lobby for guests."""
    table.require_host(press.person, HOST_ONLY)
    table = change_players(tally.clear_board(table, press), press, players)
    table = change_game(table, press, game)
    return table.with_visitors(inviting=True) if lobby else starting.begin(table, press)


def change_players(table: Table, press: Press, choices: Sequence[SeatChoice]) -> Table:
    """Make these the seats that are not guests'. Anyone new plays from the next game."""
    table.require_host(press.person, HOST_ONLY)
    if any(choice.computer not in (None, *table.kind.computers) for choice in choices):
        raise Malformed(_("There is no such computer player."))
    guests = sum(table.is_guest(seat) for seat in table.seats)
    if guests + len(choices) > table.kind.seats[-1]:
        raise Malformed(table.kind.seat_limit)

    # A seat whose person becomes a computer, or the reverse, is somebody else, with no wins.
    own = {(seat.id, seat.computer) for seat in table.seats if not table.is_guest(seat)}
    staying = [choice for choice in choices if (choice.seat_id, choice.computer) in own]
    new = [choice for choice in choices if choice not in staying]
    positions: dict[int | None, int] = {seat.id: n for n, seat in enumerate(table.seats)}

    table = _renamed(_with_only(table, press, staying, new), staying)
    helps = {choice.seat_id: choice.help for choice in staying}
    table = table.with_seats(*(replace(s, help=helps[s.id]) for s in table.seats if s.id in helps))
    for choice in new:
        person = None if choice.computer else table.host
        seat = Seat(table.next_seat_id, person, choice.computer, choice.name, help=choice.help)
        table = seats.with_seat_added(table, seat, positions.get(choice.seat_id))
    return table


def _with_only(
    table: Table, press: Press, staying: Sequence[SeatChoice], new: Sequence[SeatChoice]
) -> Table:
    """Take away the host's other seats, unless that would end the game or the match."""
    staying_ids = {choice.seat_id for choice in staying}
    replaced_ids = {choice.seat_id for choice in new}
    going = [s for s in table.seats if not table.is_guest(s) and s.id not in staying_ids]
    # A computer that is only being replaced plays out its game or match first.
    playing_on = [seat for seat in going if seat.computer and seat.id in replaced_ids]
    leaving = [seat for seat in going if seat not in playing_on]

    played = table.round
    if played and not played.is_last and any(seat.id in played.seat_ids for seat in leaving):
        rest = [s for s in table.seats if s.id in played.seat_ids and s not in leaving]
        if not any(seat.person for seat in rest) or (played.match and len(rest) < 2):
            raise Illegal(_("That would end the game that is under way. Start a new game instead."))
    return seats.unseat(seats.move_to_former(table, *playing_on), press, *leaving)


def _renamed(table: Table, staying: Sequence[SeatChoice]) -> Table:
    wanted = {choice.seat_id: choice.name for choice in staying}
    changed = [seat for seat in table.seats if wanted.get(seat.id, seat.name) != seat.name]
    # For a moment they are all "Player 0", so that two of them can swap names.
    table = table.with_seats(*(replace(seat, name=None, number=0) for seat in changed))
    for seat in changed:
        table = seats.with_name(table, table.seat(seat.id), wanted[seat.id])
    return table


def needs_new_game(table: Table, game: GameChoice) -> bool:
    """Whether a choice differs in more than hints and privacy, which can change in mid-game."""
    now, wanted = table.options, game.options
    is_same = (table.rules, now.plan, now.together) == (game.rules, wanted.plan, wanted.together)
    return game.clear_tally or not is_same


def change_game(table: Table, press: Press, game: GameChoice) -> Table:
    """Take up a choice. If it `needs_new_game`, this clears the board."""
    table.require_host(press.person, HOST_ONLY)
    if needs_new_game(table, game):
        table = tally.clear_board(table, press)
    everyone = table.seats + table.former_seats
    if game.clear_tally:
        table = table.with_seats(*(replace(seat, tally=Tally()) for seat in everyone))
    elif game.rules != table.rules:  # scores under other rules cannot be compared
        table = table.with_seats(
            *(replace(seat, tally=Tally(seat.tally.wins, seat.tally.matches)) for seat in everyone)
        )
    if table.round and table.round.to_move and game.options.private:
        lineup = replace(table.round.lineup, private=True)
        table = replace(table, round=replace(table.round, lineup=lineup))
    return replace(table, rules=game.rules, options=game.options)


def is_under_way(table: Table) -> bool:
    """Whether starting afresh would lose anything, so that the host should be asked first."""
    played = table.round
    if table.abandoned:
        return True
    if played is None or played.is_last:
        return False
    if played.match and (played.match.round > 1 or not played.to_move):
        return True
    movers = set(played.game.movers) - {None}
    is_anyone_playing = any(
        table.seat(seat_id).person
        for player, seat_id in enumerate(played.seat_ids)
        if player in movers
    )
    return is_anyone_playing or table.undoable is not None
