"""What each player did in a finished game, apart from what any stand-in did for them."""

from collections.abc import Container
from typing import NamedTuple

from app.games.shut_the_box.sums import SumsGame
from app.games.shut_the_box.together import TogetherGame
from parlour.shut_the_box.rules import BoxGame, Throw
from parlour.shut_the_box.solver import solver_for


class Sum(NamedTuple):
    """A roll that a player had to add up and answer."""

    total: int
    misses: int


class Work(NamedTuple):
    """One player's turn."""

    rolls: list[tuple[int, ...]]
    sums: list[Sum]
    given_away: float
    """How much their choices raised their expected score."""
    helped: bool
    """Whether a stand-in played any of it."""
    halted: bool


def work_in(game: BoxGame | TogetherGame, by_stand_in: Container[int]) -> dict[int, Work]:
    """The work of each seat that had a turn. `by_stand_in` are places in the game's log."""
    aim, works = solver_for(game.rules).low_score, {}
    for seat, entries in game.entries_by_seat().items():
        board = game.boards[seat] if isinstance(game, TogetherGame) else game
        throws = iter(next(turn.throws for turn in board.finished if turn.seat == seat))
        rolls, misses, cost = [], dict[int, int](), 0.0
        thrown: list[Throw] = []
        for index, (kind, _) in entries:
            if kind == "roll":
                thrown.append(next(throws))
            if index in by_stand_in or kind in ("join", "halt"):
                continue
            throw = thrown[-1]
            if kind == "roll":
                rolls.append(throw.dice)
                cost += aim.before_roll(throw.open) - aim.with_dice(throw.open, len(throw.dice))
                continue
            misses[len(thrown) - 1] = misses.get(len(thrown) - 1, 0) + (kind == "miss")
            if kind == "shut":
                left = throw.open.difference(throw.shut)
                cost += aim.after_roll(throw.open, throw.total) - aim.before_roll(left)
        sums = [Sum(thrown[nth].total, wrong) for nth, wrong in misses.items()]
        helped = any(index in by_stand_in for index, _ in entries)
        works[seat] = Work(
            rolls, sums if isinstance(board, SumsGame) else [], max(cost, 0.0), helped, board.halted
        )
    return works
