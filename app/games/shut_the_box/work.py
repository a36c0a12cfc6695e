"""What each player did in a finished game, leaving out whatever a stand-in did for them."""

from collections import Counter
from typing import NamedTuple, cast

from app.games.shut_the_box.sums import SumsGame
from app.table.rounds import Record
from parlour.shut_the_box.costs import cost_of_boxes, cost_of_dice
from parlour.shut_the_box.rules import BoxGame
from parlour.shut_the_box.solver import Stakes


class Sum(NamedTuple):
    """A roll that a player had to add up and answer."""

    total: int
    misses: int


class Work(NamedTuple):
    """One player's turn."""

    score: int
    rolls: list[tuple[int, ...]]
    sums: list[Sum]
    given_away: float
    """The points that their mistakes added to their expected score."""
    helped: bool
    """Whether a stand-in played any of it."""
    halted: bool


def work_of(record: Record, player: int) -> Work | None:
    """A player's work, unless they had no turn."""
    game = cast(BoxGame, record.game)
    turn = next((turn for turn in game.finished if turn.seat == player), None)
    if turn is None:
        return None
    rules, stakes = game.rules, Stakes.of_turn(game, player)
    entries = dict(game.entries_by_seat().get(player, []))  # by their places in the log

    rolls, given_away, nth_throw = [], 0.0, -1
    misses = Counter[int]()  # by the throw, for each throw that the player answered at all
    for entry, (kind, _numbers) in entries.items():
        nth_throw += kind == "roll"
        if entry in record.by_stand_in:
            continue
        throw = turn.throws[nth_throw]
        if kind == "roll":
            rolls.append(throw.dice)
            given_away += cost_of_dice(rules, throw.open, len(throw.dice), stakes).points
            continue
        misses[nth_throw] += kind == "miss"
        if kind == "shut":
            given_away += cost_of_boxes(rules, throw.open, throw.shut, stakes).points

    sums = [Sum(turn.throws[nth].total, wrong) for nth, wrong in misses.items()]
    return Work(
        score=game.scores[player],
        rolls=rolls,
        sums=sums if isinstance(game, SumsGame) else [],
        given_away=given_away,
        helped=not record.by_stand_in.isdisjoint(entries),
        halted=game.halted,
    )
