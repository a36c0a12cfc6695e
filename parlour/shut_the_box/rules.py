"""The rules of Shut the Box.

A turn begins with every box open. The player rolls, shuts open boxes that add up to the roll, and
rolls again, until no boxes make the roll. What is left open is their score, and the lowest wins.
Shutting every box wins at once.
"""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from random import Random
from typing import NamedTuple, Self

from parlour.errors import Illegal, Malformed
from parlour.game import Event, Outcome, require_turn
from parlour.luck import LUCK
from parlour.messages import _, listing, ngettext
from parlour.shut_the_box.dice import DIE, FACES

Boxes = frozenset[int]
Combination = tuple[int, ...]
"""Boxes to shut together, highest first."""

BOX_COUNTS = (9, 10, 12)
ONE_DIE_RULES = ("never", "high-shut", "low-sum")
SEATS = range(1, 101)
TOTALS = range(1, 13)


class Scoring(NamedTuple):
    """A way to score the boxes left open.

    The solver relies on two things: no boxes score 0, and shutting a box always lowers the score.
    """

    score: Callable[[Boxes], int]
    most_boxes: int = max(BOX_COUNTS)
    """The most boxes that it can be played with."""


SCORINGS = {
    "sum": Scoring(sum),
    "count": Scoring(len),
    "digits": Scoring(
        lambda boxes: reduce(lambda number, box: 10 * number + box, sorted(boxes), 0),
        most_boxes=9,
    ),
}


def combinations(open_boxes: Boxes, total: int) -> list[Combination]:
    """Every way to make a total from the open boxes, those with the highest boxes first.

    No house rule changes this. One that did would have to be passed in by every caller.
    """
    return [boxes for boxes in _ways_to_make(total) if open_boxes.issuperset(boxes)]


@cache
def _ways_to_make(total: int) -> list[Combination]:
    sizes = range(1, 5)  # five different boxes come to at least 15
    ways = [
        boxes
        for size in sizes
        for boxes in itertools.combinations(range(total, 0, -1), size)
        if sum(boxes) == total
    ]
    return sorted(ways, reverse=True)


@dataclass(frozen=True)
class Roll:
    """A move: roll this many dice."""

    dice: int


@dataclass(frozen=True)
class Shut:
    """A move: shut these boxes, which add up to the roll."""

    boxes: Combination


@dataclass(frozen=True)
class Stuck:
    """A move in the app's sums practice, where players add up: say that nothing makes the roll."""


@dataclass(frozen=True)
class Miss:
    """A wrong answer in the app's sums practice: these boxes or, with none, "I can't go"."""

    boxes: Combination = ()


Move = Roll | Shut | Stuck | Miss


@dataclass(frozen=True)
class ShutTheBox:
    """The house rules: how many boxes, when one die is rolled, and how open boxes are scored.

    `one_die` is "never", "high-shut" (you may, once every box above 6 is shut) or "low-sum" (you
    must, once the open boxes total 6 or less). `scoring` is a key of `SCORINGS`.
    """

    boxes: int = 9
    one_die: str = "never"
    scoring: str = "sum"

    def __post_init__(self) -> None:
        if self.boxes not in BOX_COUNTS:
            raise Malformed("The number of boxes must be 9, 10 or 12.")
        if self.one_die not in ONE_DIE_RULES:
            raise Malformed("The one-die rule must be never, high-shut or low-sum.")
        if self.scoring not in SCORINGS:
            raise Malformed(f"The scoring must be one of: {', '.join(SCORINGS)}.")
        if self.boxes > (most := self.scored_by.most_boxes):
            raise Malformed(
                ngettext(
                    "That scoring works with only {count} box. Choose {count}, or another scoring.",
                    "That scoring works with only {count} boxes. "
                    "Choose {count}, or another scoring.",
                    most,
                )
            )

    @property
    def scored_by(self) -> Scoring:
        """The scoring in use."""
        return SCORINGS[self.scoring]

    @property
    def all_boxes(self) -> Boxes:
        """The boxes that are open when a turn begins."""
        return frozenset(range(1, self.boxes + 1))

    @property
    def worst_score(self) -> int:
        """The score with every box open."""
        return self.score(self.all_boxes)

    def score(self, open_boxes: Iterable[int]) -> int:
        """The score of a turn that ends with these boxes open."""
        return self.scored_by.score(frozenset(open_boxes))

    def dice_allowed(self, open_boxes: Boxes) -> tuple[int, ...]:
        """How many dice a player may roll: the usual number first, then any other choice."""
        if self.one_die == "low-sum" and sum(open_boxes) <= 6:
            return (1,)
        if self.one_die == "high-shut" and max(open_boxes, default=0) < 7:
            return (2, 1)
        return (2,)

    def start(
        self, seats: int = 1, rng: Random = LUCK, order: Sequence[int] | None = None
    ) -> "BoxGame":
        """Begin a game. The seats play in the given `order`, or else in a random one."""
        if order is None:
            order = rng.sample(range(seats), seats)
        return self.replay(seats, [Event("order", tuple(order))])

    def replay(self, seats: int, log: Sequence[Event]) -> "BoxGame":
        """Rebuild a game from its log, checking every entry."""
        return BoxGame.replayed(self, seats, log)


class Throw(NamedTuple):
    """One roll of the dice: what was open, what came up, and what was shut with it."""

    open: Boxes
    dice: tuple[int, ...]
    shut: Combination = ()

    @property
    def total(self) -> int:
        """What the dice add up to."""
        return sum(self.dice)


class Turn(NamedTuple):
    """One player's go at the box."""

    seat: int
    open: Boxes
    throws: tuple[Throw, ...] = ()

    @property
    def score(self) -> int:
        """The sum of the open boxes. For the scoring in use, ask `ShutTheBox.score`."""
        return sum(self.open)


@dataclass(frozen=True)
class BoxGame:
    """A position: the finished turns, and the turn under way unless the game is over."""

    rules: ShutTheBox
    order: tuple[int, ...]
    finished: tuple[Turn, ...]
    current: Turn | None
    log: tuple[Event, ...]
    everyone_plays: bool = False
    """Whether scores go toward a match total. If so, play goes on after someone shuts the box."""
    halted: bool = False
    """Whether the last turn was ended from outside, with moves still to make."""

    def __str__(self) -> str:
        lines = [self._describe(turn) for turn in self.finished]
        if self.current:
            lines.append(self._describe(self.current))
        elif len(self.order) > 1:
            wins = "Seat {} wins." if len(self.winners) == 1 else "Seats {} win."
            lines.append(wins.format(listing(self.winners)))
        return "\n".join(lines)

    @classmethod
    def begun(cls, rules: ShutTheBox, order: tuple[int, ...], everyone_plays: bool = False) -> Self:
        """The position before anyone has rolled."""
        first = Turn(order[0], rules.all_boxes)
        return cls(rules, order, (), first, (Event("order", order),), everyone_plays)

    @classmethod
    def replayed(
        cls, rules: ShutTheBox, seats: int, log: Sequence[Event], everyone_plays: bool = False
    ) -> Self:
        """The position that a log leads to. Its order may leave seats out."""
        if not log or log[0].kind != "order":
            raise Malformed("A log begins with the order of play.")
        order = log[0].numbers
        if seats not in SEATS:
            raise Malformed(f"Shut the Box is for 1 to {SEATS[-1]} players.")
        if not order or len(set(order)) < len(order) or not set(order) <= set(range(seats)):
            raise Malformed(f"The order of play lists seats from 0 to {seats - 1}, none twice.")
        return reduce(cls.after, log[1:], cls.begun(rules, order, everyone_plays))

    @property
    def movers(self) -> Sequence[int | None]:
        """For each entry of `log`, the seat that made it. The order of play has None."""
        rollers = (turn.seat for turn in self.turns for _throw in turn.throws)
        movers: list[int | None] = []
        seat = None
        for event in self.log:
            # Whatever follows a roll is an answer to it, by the same player.
            if event.kind == "roll":
                seat = next(rollers)
            movers.append(seat)
        return movers

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self.current.seat if self.current else None

    @property
    def winners(self) -> tuple[int, ...]:
        """Everyone who has the lowest score, once the game is over."""
        if self.current:
            return ()
        best = self.to_beat
        return tuple(sorted(seat for seat, score in self.scores.items() if score == best))

    @property
    def to_move(self) -> frozenset[int]:
        """The seat whose turn it is, if any."""
        return frozenset([self.current.seat] if self.current else ())

    @property
    def scores(self) -> dict[int, int]:
        """The score of each seat that has had its turn."""
        return {turn.seat: self.rules.score(turn.open) for turn in self.finished}

    @property
    def outcome(self) -> Outcome | None:
        """The winners and the scores, once the game is over."""
        if self.current:
            return None
        reason = "lowest score" if self.to_beat or self.everyone_plays else "box shut"
        return Outcome(self.winners, self.scores, reason)

    @property
    def to_beat(self) -> int | None:
        """The lowest score so far. Matching it is enough to share the win."""
        return min(self.scores.values(), default=None)

    @property
    def to_come(self) -> int:
        """How many players follow the one whose turn it is."""
        return len(self.order) - len(self.finished) - 1

    @property
    def open(self) -> Boxes:
        """The open boxes of the turn under way, or of the last turn."""
        return (self.current or self.finished[-1]).open

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The turns in which dice have been rolled."""
        if self.current and self.current.throws:
            return *self.finished, self.current
        return self.finished

    @property
    def dice(self) -> tuple[int, ...]:
        """The last throw, even one that ended a turn."""
        turns = self.turns
        return turns[-1].throws[-1].dice if turns and turns[-1].throws else ()

    @property
    def to_make(self) -> int | None:
        """The roll that boxes must now be shut for, or None when it is time to roll."""
        if self.current and self.current.throws and not self.current.throws[-1].shut:
            return self.current.throws[-1].total
        return None

    @property
    def options(self) -> list[Combination]:
        """The ways to make the roll, highest boxes first, or none when it is time to roll."""
        return combinations(self.open, total) if (total := self.to_make) else []

    def legal_moves(self, seat: int | None = None) -> Sequence[Move]:
        """The ways to make the roll or, once it is made, the numbers of dice to roll."""
        if self.turn is None or seat not in (None, self.turn):
            return []
        if self.to_make:
            return [Shut(boxes) for boxes in self.options]
        return [Roll(dice) for dice in self.rules.dice_allowed(self.open)]

    def apply(self, move: Move, rng: Random = LUCK, seat: int | None = None) -> Self:
        """Make a move."""
        require_turn(self, seat)
        match move:
            case Roll(dice):
                return self.roll(rng, dice)
            case Shut(boxes):
                return self.shut(boxes)
        raise Illegal(_("That is not a move in this game."))

    def after(self, event: Event) -> Self:
        """Follow one entry of a log."""
        match event:
            case "roll", faces:
                return self.rolled(faces)
            case "shut", boxes:
                return self.shut(boxes)
        raise Malformed("A move in Shut the Box rolls dice or shuts boxes.")

    def roll(self, rng: Random = LUCK, dice: int | None = None) -> Self:
        """Roll that many dice, or the usual number."""
        return self.rolled(DIE.roll_many(dice or self.rules.dice_allowed(self.open)[0], rng))

    def rolled(self, dice: Iterable[int]) -> Self:
        """Record a throw. The turn ends if no boxes make it."""
        faces, turn = tuple(dice), self._turn_under_way()
        if not all(face in FACES for face in faces):
            raise Malformed("A die shows 1 to 6.")
        if total := self.to_make:
            raise Illegal(
                _("Shut boxes that add up to {total} before you roll again.", total=total)
            )
        if len(faces) not in self.rules.dice_allowed(turn.open):
            raise Illegal(
                ngettext(
                    "The house rules do not allow {count} die now.",
                    "The house rules do not allow {count} dice now.",
                    len(faces),
                )
            )
        turn = Turn(turn.seat, turn.open, (*turn.throws, Throw(turn.open, faces)))
        return self._logged(Event("roll", faces), turn, ends=self._ends_turn(sum(faces)))

    def shut(self, boxes: Iterable[int]) -> Self:
        """Shut open boxes that add up to the roll. Shutting the last one ends the turn."""
        chosen, turn = tuple(sorted(boxes, reverse=True)), self._turn_under_way()
        if len(set(chosen)) != len(chosen) or not all(0 < b <= self.rules.boxes for b in chosen):
            raise Malformed(_("Choose boxes that are on the board, each of them once."))
        if (total := self.to_make) is None:
            raise Illegal(_("Roll the dice first."))
        if not turn.open.issuperset(chosen) or sum(chosen) != total:
            raise Illegal(_("Choose open boxes that add up to {total}.", total=total))
        throw = Throw(turn.open, turn.throws[-1].dice, chosen)
        turn = Turn(turn.seat, turn.open.difference(chosen), (*turn.throws[:-1], throw))
        return self._logged(Event("shut", chosen), turn, ends=not turn.open)

    @cached_property  # it is asked for once for each seat, and goes through the whole log
    def entries_by_seat(self) -> dict[int, list[tuple[int, Event]]]:
        """What each seat that has played put in the log, and where."""
        rollers = (turn.seat for turn in self.turns for _throw in turn.throws)
        entries: dict[int, list[tuple[int, Event]]] = {}
        for index, event in enumerate(self.log[1:], 1):
            if event.kind == "roll":
                own = entries.setdefault(next(rollers), [])
            own.append((index, event))
        return entries

    def _describe(self, turn: Turn) -> str:
        boxes = sorted(self.rules.all_boxes)
        row = " ".join(str(box) if box in turn.open else "." * len(str(box)) for box in boxes)
        throw = turn.throws[-1] if turn.throws else None
        rolled = f" rolled {throw.total} and" if throw and not throw.shut else ""
        if turn is not self.current:
            return f"[{row}]  Seat {turn.seat}{rolled} scored {self.rules.score(turn.open)}."
        return f"[{row}]  Seat {turn.seat}{rolled} must {'shut boxes' if rolled else 'roll'}."

    def _ends_turn(self, total: int) -> bool:
        """Whether a roll ends the turn at once. Sums practice overrides this."""
        return not combinations(self.open, total)

    def _turn_under_way(self) -> Turn:
        if self.current is None:
            raise Illegal(_("This game is over."))
        return self.current

    def _logged(self, event: Event, turn: Turn, ends: bool) -> Self:
        """The game with an event logged and the turn updated. If that ends, the next begins."""
        log = (*self.log, event)
        if not ends:
            return replace(self, current=turn, log=log)
        finished = (*self.finished, turn)
        following = None
        if self.to_come and (turn.open or self.everyone_plays):
            following = Turn(self.order[len(finished)], self.rules.all_boxes)
        return replace(self, finished=finished, current=following, log=log)
