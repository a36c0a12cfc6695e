"""A game's robots are a ladder, and beating one leads to the next."""

from collections.abc import Container

from app.common.errors import Illegal
from app.tables.model import setup
from app.tables.model.kind import Kind
from app.tables.model.table import Press, Table
from parlour.messages import _


def lowest_unbeaten(kind: Kind, beaten: Container[str]) -> str:
    """The robot to play. Someone who has beaten them all stays at the top."""
    rungs = list(kind.computers)
    return next((strategy for strategy in rungs if strategy not in beaten), rungs[-1])


def beaten_by(table: Table, player: int) -> frozenset[str]:
    """The robots that a player has beaten in the latest game. Sharing a win is not enough."""
    played = table.round
    if played is None or player not in played.winners:
        return frozenset()
    return frozenset(
        strategy
        for other, seat_id in enumerate(played.seat_ids)
        if (strategy := table.seat(seat_id).computer)
        and played.takes_part(other)
        and other not in played.winners
    )


def next_robot(table: Table) -> str | None:
    """The rung above the table's one robot, if a person has just won the game or the match."""
    played, robots = table.round, [seat for seat in table.seats if seat.computer]
    if played is None or not played.is_last or len(robots) != 1:
        return None
    robot, winners = played.player_in(robots[0].id), played.champions or played.winners
    if robot is None or robot in winners or not set(winners) - played.stood_in_for:
        return None
    rungs = list(table.kind.computers)
    return next(iter(rungs[rungs.index(str(robots[0].computer)) + 1 :]), None)


def climb(table: Table, press: Press) -> Table:
    """Seat the next robot in place of the beaten one, and start the same game again."""
    table.require_host(press.person, setup.HOST_ONLY)
    table.require_same_board(press)
    if (strategy := next_robot(table)) is None:
        raise Illegal(_("Beat this robot first."))
    players = [
        setup.SeatChoice(None, strategy, seat.id)
        if seat.computer
        else setup.SeatChoice(seat.name, None, seat.id, seat.help)
        for seat in table.seats
        if not table.is_guest(seat)
    ]
    return setup.set_up(table, press, players, setup.GameChoice(table.rules, table.options))
