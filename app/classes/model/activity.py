"""What a class needs to know about a lesson. Each game's `lessons.py` fills in an `Activity`."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

from app.classes.model.work import Work
from app.tables.model.kind import Kind, Pending
from app.tables.model.rounds import Round
from parlour.game import Game, Rules
from parlour.messages import Message

PUPIL = 0
"""The pupil is this player in every game. A robot is player 1."""


class Activity(ABC):
    """One of the things that a teacher can choose for a lesson."""

    name: str
    """Its name in forms, in files and in the database."""
    title: Message
    blurb: Message
    """A sentence or two for the teacher who is choosing."""
    kind: Kind
    rules: Rules
    has_options = False
    """Whether the teacher may change `rules`, with the game's own part of the set-up form."""
    has_hints = False

    def robot(self, so_far: Work) -> str | None:
        """The strategy that a pupil plays against next, if they do not play alone."""
        return None

    @abstractmethod
    def deal(self, rules: Any, rng: Random) -> Game:
        """A new game."""

    @abstractmethod
    def work_in(self, played: Round, pending: Pending, robot: str | None) -> Work:
        """What the pupil has done in one game, finished or not."""

    @abstractmethod
    def needs_help(self, work: Work) -> bool:
        """Whether a lesson's work shows that the pupil is struggling."""

    @abstractmethod
    def has_it(self, work: Work) -> bool:
        """Whether it shows that they are ready for something harder."""
