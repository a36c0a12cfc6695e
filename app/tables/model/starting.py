"""Starting a game: a new one, the same again, or a match's next round."""

from msgspec.structs import replace

from app.common.errors import Illegal
from app.tables.model import tally, waiting
from app.tables.model.matches import Match
from app.tables.model.rounds import Lineup, Round
from app.tables.model.table import Abandoned, Press, Table
from parlour.messages import _, ngettext


def new_game(table: Table, press: Press, together: bool | None = None) -> Table:
    """Start the next game. One under way counts for nobody, and in a match is played again.

    In the lobby, the host can say here whether everyone plays `together`.
    """
    _check_may_start(table, press)
    last, cleared = table.round, tally.clear_board(table, press)
    if last is None:
        if together is not None and press.person == table.host and not table.options.private:
            together = together and table.kind.has_scores
            cleared = replace(cleared, options=replace(table.options, together=together))
        return begin(cleared, press)
    begun = _next_round(cleared, press, last) if table.is_in_match else begin(cleared, press)
    return replace(begun, undoable=_way_back(table, last))


def begin(table: Table, press: Press) -> Table:
    """Start a game, or a match, at a table whose board is clear."""
    players, plan = len(table.seats), table.options.plan
    if not players:
        raise Illegal(_("Nobody has joined yet. Wait for a guest, or type your own name."))
    if players not in table.kind.seats:
        raise Illegal(_("A seat is empty. The host can invite someone, or add a player."))
    if plan.format == "wins" and players < 2:
        raise Illegal(
            _("A match for the most wins needs at least two players. The host can add one.")
        )
    match = None
    if plan.format != "single":
        order = tuple(press.rng.sample(range(players), players))
        match = Match(plan, table.games_begun + 1, order)
    return _deal(table, press, tuple(seat.id for seat in table.seats), match)


def runs_by_itself(table: Table) -> bool:
    """Whether a match is between rounds, with only computers left to play it."""
    played = table.round
    if not (played and played.match and played.standings) or played.to_move or played.is_last:
        return False
    gone = played.standings.out | played.match.gone
    seats = [table.seat(seat_id) for p, seat_id in enumerate(played.seat_ids) if p not in gone]
    return all(seat.computer or seat.has_stand_in for seat in seats)


def play_on(table: Table, press: Press) -> Table:
    """Start the next round of a match that `runs_by_itself`."""
    if table.round is None or not runs_by_itself(table):
        return table
    begun = _next_round(tally.clear_board(table, press), press, table.round)
    return replace(begun, undoable=_way_back(table, table.round))


def _way_back(table: Table, last: Round) -> Abandoned | None:
    """What Undo will bring back, once the game `last` has been cleared from this table."""
    # However often New Game is pressed, that is the game that people were playing.
    if earlier := table.abandoned:
        seats = table.seats + table.former_seats
        changing = {s.id: s.tally for s in seats if tally.tally_with(s, last) != s.tally}
        return replace(earlier, tallies={**changing, **earlier.tallies})
    if not last.to_move:
        return None
    return Abandoned(last.number, {seat.id: seat.pending for seat in table.seats if seat.pending})


def _check_may_start(table: Table, press: Press) -> None:
    table.require_member(press.person)
    table.require_same_board(press)
    if table.status == "playing":
        table.require_host(
            press.person, _("Only the host can start again in the middle of a game.")
        )
    if press.person != table.host and (wait := waiting.until_guests_may_start(table, press.now)):
        raise Illegal(
            ngettext(
                "The host starts the game. If they have gone, try in {count} second.",
                "The host starts the game. If they have gone, try in {count} seconds.",
                wait,
            )
        )


def _next_round(table: Table, press: Press, last: Round) -> Table:
    """The round after `last` or, if that was not finished, the same round again."""
    assert last.match
    assert last.standings
    match = last.match if last.to_move else last.match.next_round(last.standings)
    match = replace(match, left=match.gone, leaving=frozenset())
    if not match.playing(len(last.seat_ids)):  # everyone has left
        return begin(table, press)
    return _deal(table, press, last.seat_ids, match)


def _deal(table: Table, press: Press, seat_ids: tuple[int, ...], match: Match | None) -> Table:
    number, options = table.games_begun + 1, table.options
    helps = tuple(table.seat(seat_id).help for seat_id in seat_ids)
    lineup = Lineup(seat_ids, match, options.private, helps=helps if any(helps) else ())
    played = Round.start(table.kind, number, table.rules, lineup, options.together, press.rng)
    return replace(table, round=played, games_begun=number)
