"""What a class needs to know about a lesson. Each game's `lessons` fills in an `Activity`.

Its pictures and sentences are in the game's `lessons.html`. `tests/support/nim/` has one of each.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from app.classes.model.chance import Share
from app.classes.model.work import Work
from app.tables.model.kind import Kind, Pending
from app.tables.model.rounds import Round
from parlour.game import Game, Rules
from parlour.messages import Message

PUPIL = 0
"""The pupil is this player in every game. A robot is player 1."""

ENOUGH_TO_SAY = 4
"""With fewer real questions than this, their share shows nothing."""
NEEDS_HELP_UNDER, HAS_IT_OVER = 0.7, 0.85


class Playing(NamedTuple):
    """One of a pupil's games, finished or not."""

    round: Round
    pending: Pending = frozenset()
    robot: str | None = None
    hints: frozenset[int] = frozenset()
    """How long the game's log was at each hint. Format 3 kept only whether there had been any."""


class Pattern(NamedTuple):
    """A way of going wrong that a pupil's work shows."""

    name: str
    """Its name in files, and among the work's `slips`."""
    title: Message
    evidence: Message
    advice: Message
    """One thing to try with them."""


class Plan(NamedTuple):
    """How a teacher might spend half an hour."""

    aim: Message
    steps: Sequence[tuple[int, Message]]
    """Each with its minutes."""


class Activity(ABC):
    """A kind of lesson, such as Adding. A `Lesson` is one occasion on which a class has it."""

    name: str
    """Its name in forms, in files and in the database."""
    title: Message
    blurb: Message
    """A sentence or two for the teacher who is choosing."""
    plan: Plan
    advice: Message
    """One thing to try with a pupil whose mistakes show no pattern."""
    next_step: Message | None = None
    """For a pupil who has it, if there is no harder level."""
    measure: Message
    """A heading for the `real` share of a work."""
    kind: Kind
    rules: Rules
    levels: Sequence["Activity"] = ()
    """Those that can share a lesson, this among them. The easiest is first."""
    has_options = False
    """Whether the teacher may change `rules`, with the game's own part of the set-up form."""
    has_hints = False

    def describe(self, rules: Any) -> Message | None:
        """The teacher's options in a few words, if there are any to choose."""
        return None

    def robot(self, so_far: Work) -> str | None:
        """The strategy that a pupil plays against next, if they do not play alone."""
        return None

    @abstractmethod
    def deal(self, rules: Any, rng: Random) -> Game:
        """A new game."""

    @abstractmethod
    def work_in(self, playing: Playing) -> Work:
        """What the pupil has done in one game."""

    @abstractmethod
    def evidence(self, real: Share) -> Message:
        """A work's `real` share, in a sentence for a parent. It has at least one question."""

    @abstractmethod
    def patterns_in(self, work: Work) -> list[Pattern]:
        """Those that chance is unlikely to have made. The one to deal with first comes first."""

    def needs_help(self, work: Work) -> bool:
        """Whether the work shows that the pupil is struggling."""
        return work.real.out_of >= ENOUGH_TO_SAY and work.real.is_likely_under(NEEDS_HELP_UNDER)

    def has_it(self, work: Work) -> bool:
        """Whether it shows that they are ready for something harder."""
        return work.real.is_likely_over(HAS_IT_OVER)
