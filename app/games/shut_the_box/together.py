"""Everyone at once: a box for each seat, and nobody waits.

The log begins with who is playing. Each later entry is one from a seat's own game, or a `join`, a
`halt` or a `withdraw`, with the seat as its first number.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from random import Random

from app.errors import Illegal, Malformed
from parlour.game import Arrive, Event, Game, Halt, Outcome, Withdraw, require_turn
from parlour.shut_the_box.rules import BoxGame, Move, ShutTheBox


@dataclass(frozen=True)
class TogetherGame:
    """Each board is a game for one, of the class `solo`."""

    rules: ShutTheBox
    solo: type[BoxGame]
    boards: Mapping[int, BoxGame]
    log: tuple[Event, ...]

    @classmethod
    def replayed(
        cls, rules: ShutTheBox, solo: type[BoxGame], seats: int, log: Sequence[Event]
    ) -> "TogetherGame":
        """The position that a log leads to."""
        if not log or log[0].kind != "together":
            raise Malformed("A log begins with who is playing.")
        boards = {seat: solo.begun(rules, (seat,)) for seat in log[0].numbers}
        game = reduce(cls.after, log[1:], cls(rules, solo, boards, (log[0],)))
        if not game.boards or not set(game.boards).issubset(range(seats)):
            raise Malformed("Every box belongs to a seat.")
        return game

    @cached_property
    def to_move(self) -> frozenset[int]:
        """The seats that have not finished."""
        return frozenset(seat for seat, board in self.boards.items() if board.current)

    @cached_property
    def scores(self) -> dict[int, int]:
        """The score of each seat that has finished."""
        return {s: self.rules.score(b.open) for s, b in self.boards.items() if not b.current}

    @property
    def outcome(self) -> Outcome | None:
        """The lowest score wins, once all have finished."""
        if self.to_move:
            return None
        best = min(self.scores.values())
        winners = tuple(sorted(seat for seat, score in self.scores.items() if score == best))
        halted = tuple(seat for seat, board in self.boards.items() if board.halted)
        return Outcome(winners, self.scores, "lowest score", halted)

    def board(self, seat: int) -> Game:
        """A seat's own box. One that has none watches them all."""
        return self.boards.get(seat, self)

    def legal_moves(self, seat: int | None = None) -> Sequence[Move]:
        """What a seat may do at its own box."""
        return self.boards[seat].legal_moves() if seat is not None and seat in self.boards else []

    def apply(
        self, move: Move | Arrive | Halt | Withdraw, rng: Random, seat: int | None = None
    ) -> "TogetherGame":
        """Make a seat's move."""
        if seat is None:
            raise Illegal("Say whose move it is.")
        if isinstance(move, Arrive):
            return self.after(Event("join", (seat,)))
        if isinstance(move, Withdraw):
            has_company = seat in self.boards and len(self.boards) > 1
            return self.after(Event("withdraw", (seat,))) if has_company else self
        require_turn(self, seat)
        board = self.boards[seat]
        if not isinstance(move, Halt):
            return self._moved(seat, board.apply(move, rng))
        game = self
        if move.pending and sum(move.pending) == board.to_make:
            game = self._moved(seat, board.shut(move.pending))
        return game.after(Event("halt", (seat,))) if seat in game.to_move else game

    def after(self, event: Event) -> "TogetherGame":
        """Follow one entry of a log."""
        seat, *numbers = event.numbers
        board = self.boards.get(seat)
        if event.kind == "join" and board is None:
            return self._with(seat, self.solo.begun(self.rules, (seat,)), event)
        if event.kind == "withdraw":
            others = {other: kept for other, kept in self.boards.items() if other != seat}
            return replace(self, boards=others, log=(*self.log, event))
        if board is None or board.current is None:
            raise Illegal("That seat has no move to make.")
        if event.kind == "halt":
            halted = replace(board, finished=(board.current,), current=None, halted=True)
            return self._with(seat, halted, event)
        return self._moved(seat, board.after(Event(event.kind, tuple(numbers))))

    def entries_by_seat(self) -> dict[int, list[tuple[int, Event]]]:
        """What each seat put in the log, as its own game has it, and where."""
        entries: dict[int, list[tuple[int, Event]]] = {seat: [] for seat in self.boards}
        for index, (kind, (seat, *numbers)) in enumerate(self.log[1:], 1):
            if seat in entries:
                entries[seat].append((index, Event(kind, tuple(numbers))))
        return entries

    def _moved(self, seat: int, board: BoxGame) -> "TogetherGame":
        kind, numbers = board.log[-1]
        return self._with(seat, board, Event(kind, (seat, *numbers)))

    def _with(self, seat: int, board: BoxGame, event: Event) -> "TogetherGame":
        return replace(self, boards={**self.boards, seat: board}, log=(*self.log, event))
