"""What each screen shows when everyone plays at once: its own board, or the wall of all of them."""

from app.common.text import ordinal
from app.tables.model import waiting
from app.tables.model.rounds import Round
from app.tables.model.table import Table
from app.tables.race.boards import Boards
from app.tables.race.privacy import Sight
from app.tables.views.naming import PlayerName
from app.tables.views.scene import CROWD, WallBoard
from parlour.game import Game
from parlour.messages import Message, Text, _, ngettext, paragraph


def own_player(boards: Boards, sight: Sight, turn: int | None) -> int | None:
    """The player whose board this screen shows, or None for the wall."""
    if turn is not None:
        return turn
    # A family sees the end side by side. In a class, each phone keeps to its own board.
    if 1 < len(boards.boards) <= CROWD and not boards.to_move and not sight.is_private:
        return None
    return max(sight.own & boards.boards.keys(), default=None)


def previous_board(boards: Boards, sight: Sight, player: int) -> Game | None:
    """People who share a screen play one after another. This is the board of the one before."""
    earlier = [other for other in sight.own if other < player and other in boards.scores]
    return boards.boards[max(earlier)] if earlier else None


def wall_boards(
    table: Table, played: Round, sight: Sight, names: list[PlayerName], now: float
) -> list[WallBoard]:
    """The boards for the wall: in the seats' order during play, and then the best first.

    In private, the host's wall has every board without its name during play, and then the top few.
    """
    boards, scoring = played.boards, played.kind.scoring
    assert boards
    assert scoring
    named = sight.on_screen(ranks(played) if played.outcome else {})
    shown = sorted(
        boards.boards.keys() if sight.is_host and played.to_move else named & boards.boards.keys()
    )

    def rank_so_far(player: int) -> int:
        board = boards.boards[player]
        outcome = board.outcome or scoring.stopped(board).outcome
        assert outcome
        return scoring.rank(outcome.scores[player])

    # In the seats' order, a nameless board could be traced to its owner.
    if played.outcome or sight.is_private:
        shown.sort(key=rank_so_far)
    wall = []
    for player in shown:
        seat, is_named = table.seat(played.seat_ids[player]), player in named
        wall.append(
            WallBoard(
                game=boards.boards[player],
                player=player if is_named else None,
                name=names[player] if is_named else None,
                pending=seat.pending,
                score=boards.scores.get(player),
                won=player in played.winners,
                halted=player in boards.halted,
                is_away=player in played.to_move and not waiting.until_away(table, seat, now),
            )
        )
    return wall


def ranks(played: Round) -> dict[int, int]:
    """A key for each player who has finished, lowest for the best."""
    scores = (
        played.outcome.scores if played.outcome else played.boards.scores if played.boards else {}
    )
    return {player: played.kind.rank(score) for player, score in scores.items()}


def wall_prompt(played: Round, sight: Sight) -> Message:
    """How many have finished, or the winning score."""
    boards, scoring = played.boards, played.kind.scoring
    assert boards
    assert scoring
    if played.to_move:
        return ngettext(
            "{count} of {all} has finished.",
            "{count} of {all} have finished.",
            len(boards.scores),
            all=len(boards.boards),
        )
    if played.winners and played.winners[0] in sight.players:
        return scoring.best_score.format(score=boards.scores[played.winners[0]])
    return _("The round is over.")


def position_of(played: Round, sight: Sight, player: int) -> Text:
    """For someone who has finished: where they came, and how many are still playing."""
    ranked = ranks(played)
    place = ordinal(1 + sum(rank < ranked[player] for rank in ranked.values()))
    if played.to_move:
        position = _("{place} so far.", place=place)
    elif played.match:
        position = _("{place} of {all} in this round.", place=place, all=len(ranked))
    else:
        position = _("{place} of {all}.", place=place, all=len(ranked))
    still_playing = ngettext(
        "{count} player is still playing.",
        "{count} players are still playing.",
        len(played.to_move),
    )
    return paragraph(
        position if sight.may_know_position(player, ranked) else None,
        still_playing if played.to_move else None,
    )
