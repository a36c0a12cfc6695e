"""Everyone at once: a board for each player, for any game that has scores.

`Boards` has the same shape as any other game, so tables play, store and replay it in the same way.
Its log begins with who is playing. Each later entry has its player as its first number, and is
either an entry from that player's own board or one of those below.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from app.common.errors import Illegal, Malformed
from app.tables.model.kind import Kind, Pending
from parlour.game import Event, Game, Outcome, Rules, require_turn

OPENING = "together"
_JOIN = "join"  # a latecomer gets a board
_HALT = "halt"  # the host ends the round, and this board scores as it stands
_UNPLAYED = "unplayed"  # the same, for a board with no move on it, which cannot win
_WITHDRAW = "withdraw"  # someone has left without moving, and their board is taken away


class Boards(Struct, frozen=True):
    """Each player's own game for one."""

    kind: Kind
    rules: Rules
    log: tuple[Event, ...]
    boards: Mapping[int, Game]
    scores: Mapping[int, int] = {}
    """Of the players who have finished."""
    halted: tuple[int, ...] = ()
    unplayed: frozenset[int] = frozenset()

    @classmethod
    def begin(cls, kind: Kind, rules: Rules, players: Sequence[int]) -> Self:
        """Give each of these players a new board."""
        opening = Event(OPENING, tuple(sorted(players)))
        boards = {player: kind.own_board(rules, player) for player in opening.numbers}
        return cls(kind, rules, (opening,), boards)

    @classmethod
    def replay(cls, kind: Kind, rules: Rules, players: int, log: Sequence[Event]) -> Self:
        """Rebuild the boards from their log, checking every entry."""
        game = cls.begin(kind, rules, log[0].numbers)
        for event in log[1:]:
            game = game.after(event)
        if not game.boards or not set(game.boards).issubset(range(players)):
            raise Malformed("Every board belongs to a player.")
        return game

    @property
    def to_move(self) -> frozenset[int]:
        """The players who have not finished."""
        return frozenset(self.boards.keys() - self.scores.keys())

    @property
    def movers(self) -> list[int | None]:
        """Who made each entry of the log. Joining, leaving and being halted are not moves."""
        not_moves = OPENING, _JOIN, _HALT, _UNPLAYED, _WITHDRAW
        return [None if event.kind in not_moves else event.numbers[0] for event in self.log]

    @property
    def outcome(self) -> Outcome | None:
        """The best score wins, once all have finished."""
        if len(self.scores) < len(self.boards):
            return None
        ranks = {
            player: self.kind.rank(score)
            for player, score in self.scores.items()
            if player not in self.unplayed
        }
        best = min(ranks.values(), default=None)
        winners = tuple(sorted(player for player, rank in ranks.items() if rank == best))
        return Outcome(winners, self.scores, "best score", self.halted)

    def legal_moves(self, seat: int | None = None) -> Sequence[Any]:
        """What a player may do at their own board."""
        return self.boards[seat].legal_moves() if seat is not None and seat in self.boards else []

    def apply(self, move: Any, rng: Random, seat: int | None = None) -> Self:
        """Make a move at one player's board."""
        if seat is None:
            raise Illegal("Say whose move it is.")
        require_turn(self, seat)
        board = self.boards[seat].apply(move, rng)
        made = board.log[-1]
        return self._with_board(seat, board, Event(made.kind, (seat, *made.numbers)))

    def after(self, event: Event) -> Self:
        """Follow one entry of a log."""
        player, *numbers = event.numbers
        if event.kind == _JOIN and player not in self.boards:
            return self._with_board(player, self.kind.own_board(self.rules, player), event)
        if event.kind == _WITHDRAW:
            return replace(
                self,
                boards={other: board for other, board in self.boards.items() if other != player},
                scores={other: score for other, score in self.scores.items() if other != player},
                log=(*self.log, event),
            )
        if player not in self.boards or player in self.scores:
            raise Illegal("That player has no move to make.")
        board = self.boards[player]
        if event.kind in (_HALT, _UNPLAYED):
            game = self._with_board(player, self.kind.stopped(board), event)
            unplayed = self.unplayed | {player} if event.kind == _UNPLAYED else self.unplayed
            return replace(game, halted=(*self.halted, player), unplayed=unplayed)
        return self._with_board(player, board.after(Event(event.kind, tuple(numbers))), event)

    def joined_by(self, player: int) -> Self:
        """With a new board for a latecomer."""
        return self.after(Event(_JOIN, (player,)))

    def without(self, player: int) -> Self:
        """With a player's board taken away."""
        return self.after(Event(_WITHDRAW, (player,)))

    def halting(self, player: int, pending: Pending, rng: Random) -> Self:
        """With a player's board finished as it stands, after any move that they had picked out."""
        move = self.kind.last_move(self.boards[player], pending)
        game = self if move is None else self.apply(move, rng, player)
        if player in game.scores:
            return game
        is_untouched = game.boards[player] == self.kind.own_board(self.rules, player)
        return game.after(Event(_UNPLAYED if is_untouched else _HALT, (player,)))

    def rank_so_far(self, player: int) -> int:
        """A key for a player's board as it stands, lowest for the best."""
        board = self.boards[player]
        outcome = board.outcome or self.kind.stopped(board).outcome
        assert outcome
        return self.kind.rank(outcome.scores[player])

    def has_dealt_in(self, player: int) -> bool:
        """Whether a player has a board, or had one earlier in this round."""
        return player in self.log[0].numbers or Event(_JOIN, (player,)) in self.log

    def _with_board(self, player: int, board: Game, event: Event) -> Self:
        scores = self.scores
        if outcome := board.outcome:
            scores = {**scores, player: outcome.scores[player]}
        boards = {**self.boards, player: board}
        return replace(self, boards=boards, scores=scores, log=(*self.log, event))
