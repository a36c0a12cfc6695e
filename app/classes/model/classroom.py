"""What a class is. These values never change: `replace` makes a changed copy."""

from collections.abc import Sequence

from msgspec import Struct

from app.classes.model.activity import Activity
from app.classes.model.work import ByLevel, Work, added_up
from app.common import names
from app.common.errors import Illegal
from app.tables.model.table import PATIENCE
from parlour.game import Rules
from parlour.messages import _

LAPSE = 2 * 60 * 60
"""Seconds without a press after which a lesson is over, though its teacher never said so."""

NO_LESSON = _("The lesson has ended.")

_JUST_ENDED = 60 * 60  # seconds
_TRIES_WHEN_STUCK = 3


class Pupil(Struct, frozen=True, omit_defaults=True):
    """A line of the register. These fields are stored under their own names."""

    id: int
    name: str
    picture: str
    number: int = 1
    """Tells apart pupils with the same name: "Sam (2)"."""
    level: str | None = None
    """The activity that they play whenever a lesson has it as a level. Most follow the class."""

    @property
    def label(self) -> str:
        """What pages call them."""
        return str(names.label(self.name, None, self.number))


class Lesson(Struct, frozen=True):
    """One dated sitting."""

    number: int
    activity: Activity
    rules: Rules
    began_at: float
    pressed_at: float
    """The last press at any desk. It is read from the desks, so no pupil ever writes it."""
    ended_at: float | None = None
    """When the teacher ended it, if they did."""
    zone: str | None = None
    """The teacher's time zone, by which it is dated. Format 3 did not say."""

    @property
    def ends_at(self) -> float:
        """When it ended, or will if nobody presses anything."""
        return self.pressed_at + LAPSE if self.ended_at is None else self.ended_at

    def is_open(self, now: float) -> bool:
        """Whether pupils may play."""
        return self.ended_at is None and now < self.ends_at

    @property
    def levels(self) -> Sequence[Activity]:
        """All that pupils can play in it, the easiest first."""
        return self.activity.levels or (self.activity,)

    def level_named(self, name: str | None) -> Activity:
        """That level if this lesson has it, and otherwise the lesson's own."""
        return next((level for level in self.levels if level.name == name), self.activity)

    def level_with(self, rules: Rules) -> Activity:
        """The level at which a game with these rules is played."""
        return next((level for level in self.levels if level.rules == rules), self.activity)

    def rules_at(self, level: Activity) -> Rules:
        """The rules of the games at one level."""
        return self.rules if level is self.activity else level.rules


class Classroom(Struct, frozen=True):
    """A code, a register, and the latest of a series of lessons."""

    code: str
    key: str
    """The secret in the teacher's link."""
    teachers: frozenset[str]
    """The people who may open it as its teacher: its maker, and whoever has used the link."""
    name: str | None = None
    pupils: tuple[Pupil, ...] = ()
    pupils_added: int = 0
    """How many there have ever been, so that a removed pupil's id is never used again."""
    lesson: Lesson | None = None

    version: int = 0
    changed_at: float = 0

    def pupil(self, pupil_id: int) -> Pupil:
        """One of the pupils."""
        for pupil in self.pupils:
            if pupil.id == pupil_id:
                return pupil
        raise Illegal(_("That pupil is no longer on the register."))

    def open_lesson(self, now: float) -> Lesson | None:
        """The lesson that is under way, if one is."""
        return self.lesson if self.lesson and self.lesson.is_open(now) else None

    def has_just_ended(self, now: float) -> bool:
        """Whether the tablets and the projector should still say that a lesson has ended."""
        return self.lesson is not None and 0 <= now - self.lesson.ends_at < _JUST_ENDED

    def require_lesson(self, now: float) -> Lesson:
        """The lesson that is under way. Without one, refuse."""
        if lesson := self.open_lesson(now):
            return lesson
        raise Illegal(NO_LESSON)


class DeskSummary(Struct, frozen=True):
    """All that the teacher's pages read of one pupil in one lesson."""

    lesson: int
    pupil: int
    has_device: bool
    version: int
    """Of their desk. It is 0 until anything happens there."""
    pressed_at: float
    by_level: ByLevel

    @property
    def work(self) -> Work:
        """At all levels together."""
        return added_up(self.by_level.values())

    @property
    def questions(self) -> int:
        """How many they have answered."""
        return sum(work.questions for work in self.by_level.values())

    @property
    def wrong_tries(self) -> int:
        """At the question in front of them."""
        return [*self.by_level.values()][-1].wrong_tries if self.by_level else 0

    @property
    def is_stuck(self) -> bool:
        """Whether they keep getting one question wrong, which counts as only one miss."""
        return self.wrong_tries >= _TRIES_WHEN_STUCK

    @property
    def has_joined(self) -> bool:
        """A name that was pressed by mistake, and given back unplayed, does not count."""
        return self.has_device or self.questions > 0

    def level_in(self, lesson: Lesson) -> Activity:
        """The level of their latest game."""
        return lesson.level_named([*self.by_level][-1] if self.by_level else None)

    def is_quiet(self, now: float) -> bool:
        """Whether they joined, and have since stopped playing."""
        return self.has_joined and now - self.pressed_at >= PATIENCE


class NameRequest(Struct, frozen=True):
    """A device has pressed a name that is in use, and waits for the teacher to answer."""

    device: str
    pupil: int
    number: int
    """Its screen shows this, so that the teacher can tell which device is asking."""
    is_refused: bool = False
    """Whether the teacher has said no. It is then kept only so that the device can be told."""
