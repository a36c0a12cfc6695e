"""Load a class or a desk, apply an action, and save it."""

import logging
from collections.abc import Callable, Iterable, Sequence
from hmac import compare_digest

from msgspec.structs import replace

from app.classes.model import corrections, register
from app.classes.model import desk as at_desk
from app.classes.model.activity import Activity
from app.classes.model.classroom import Classroom, Lesson, NameRequest
from app.classes.model.corrections import Amendment, Correction, Place
from app.classes.model.desk import Desk
from app.classes.model.report import MarkBook
from app.classes.store.classes import Classes
from app.classes.store.desks import Desks
from app.common import codes
from app.common.errors import BadLink, Illegal
from app.common.retrying import retried
from app.common.tokens import new_token
from app.tables.model.table import Press
from app.tables.service import Sender, Service
from parlour.messages import _

TEACHER_ONLY = _("Only this class's teacher can do that.")

_log = logging.getLogger(__name__)
_REQUEST_NUMBERS = range(10, 100)


class Teaching:
    """Changes classes for their teachers, and desks for their pupils."""

    def __init__(self, service: Service, activities: Iterable[Activity]) -> None:
        self._service = service
        self.classes = Classes(service.store.database, activities)
        self.desks = Desks(service.store.database)

    # The teacher

    def create(self, person: str, ticket: str, name: str | None, pupils: Sequence[str]) -> str:
        """Make a class, and give its code. Both halves of a double click reach one class."""
        code = codes.derive(f"{person} class {ticket or new_token()} {name!a} {pupils!a}")
        now = self._service.clock()
        blank = Classroom(code, new_token(), frozenset([person]), name, changed_at=now)
        self.classes.add(register.add(blank, pupils))
        _log.info("Made a class")
        return code

    def change(self, code: str, person: str, action: Callable[[Classroom], Classroom]) -> None:
        """Apply an action for the class's teacher."""

        def as_teacher(classroom: Classroom) -> Classroom:
            _require_teacher(classroom, person)
            return action(classroom)

        self._change(code, as_teacher)

    @retried
    def set_level(self, code: str, person: str, pupil: int, level: str | None) -> None:
        """Give a pupil a level of their own, or none. In a lesson, their desk changes at once."""
        before = self.classes.load(code)
        _require_teacher(before, person)
        changed = []
        if lesson := before.open_lesson(self._service.clock()):
            desk, wanted = self.desks.of_pupil(code, lesson, pupil), lesson.level_named(level)
            if desk and desk.table.rules != lesson.rules_at(wanted):
                changed.append((desk, at_desk.change_level(desk, self._press(), wanted)))
        self._save(before, register.set_level(before, pupil, level), Amendment(desks=changed))

    @retried
    def correct(
        self, code: str, person: str, lesson: Lesson, places: Sequence[Place], how: Correction
    ) -> int:
        """Move some of a lesson's games, strike them out, or undo that. Give how many changed."""
        classroom = self.classes.load(code)
        _require_teacher(classroom, person)
        # Desks are read before their games, so that a press in between makes this try again.
        stored = self.desks.of_lesson(code, lesson)
        desks = {p.id: stored.get(p.id) or at_desk.empty(code, lesson, p) for p in classroom.pupils}
        under_way = classroom.open_lesson(self._service.clock())
        is_under_way = under_way is not None and under_way.number == lesson.number
        games = self.desks.games(code, lesson)
        amendment = corrections.amend(desks, games, places, how, is_under_way)
        if amendment.games:
            self._save(classroom, classroom, amendment)
        return len(amendment.games)

    def mark_book(self, classroom: Classroom, since: int = 1) -> MarkBook:
        """What the class did in the lesson with that number, and in all later ones."""
        lessons = [each for each in self.classes.lessons_of(classroom.code) if each.number >= since]
        return MarkBook(classroom, lessons, self.desks.summaries_since(classroom.code, since))

    def renew_link(self, code: str, person: str) -> None:
        """Replace the teacher's link, and shut out everyone but this person."""
        alone = frozenset([person])
        self.change(code, person, lambda before: replace(before, key=new_token(), teachers=alone))

    def accept_link(self, code: str, person: str, key: str) -> None:
        """Make whoever has the teacher's link a teacher of this class."""

        def admit(classroom: Classroom) -> Classroom:
            require_key(classroom, key)
            return replace(classroom, teachers=classroom.teachers | {person})

        self._change(code, admit)

    @retried
    def answer(self, code: str, pupil: int, number: int, is_granted: bool) -> None:
        """Say yes or no to the device that is asking for a name, and shows that number."""
        classroom, lesson = self._under_way(code)
        requests = self.waiting(code)
        asked = next((r for r in requests if (r.pupil, r.number) == (pupil, number)), None)
        desk = self.desks.of_pupil(code, lesson, pupil)
        if asked is None or desk is None:  # it has been answered, or has stopped asking
            return
        if not is_granted:
            self.desks.refuse(code, asked.device)
        elif not self.desks.of_device(code, lesson, asked.device):
            self.desks.save(classroom, desk, at_desk.hand_over(desk, self._press(), asked.device))
        else:
            self.desks.withdraw(code, asked.device)

    def waiting(self, code: str) -> list[NameRequest]:
        """The requests for names that the teacher has yet to answer."""
        return [each for each in self.desks.requests(code) if not each.is_refused]

    # The pupils

    @retried
    def choose_name(self, code: str, device: str, pupil: int) -> None:
        """Make a device this pupil or, if another device is, ask the teacher."""
        classroom, lesson = self._under_way(code)
        desk = self.desks.of_pupil(code, lesson, classroom.pupil(pupil).id)
        if desk is None or self.desks.of_device(code, lesson, device):
            return
        if desk.device is None:
            self.desks.save(classroom, desk, at_desk.sit_down(desk, self._press(), device))
        elif desk.device != device:  # or else the first half of a double tap has just been saved
            self.desks.ask(classroom, lesson, self._request(code, device, pupil))

    @retried
    def play(self, code: str, sender: Sender, action: Callable[[Desk, Press], Desk]) -> Desk:
        """Apply an action at the desk of the device that sent it, and give the desk as saved."""
        classroom, lesson = self._under_way(code)
        desk = self.desks.of_device(code, lesson, sender.person)
        if desk is None:
            raise Illegal(_("Press your name first."))
        press = self._press()._replace(version=sender.version, board_time=sender.board_time)
        changed = action(desk, press)
        self.desks.save(classroom, desk, changed)
        return changed

    def _under_way(self, code: str) -> tuple[Classroom, Lesson]:
        classroom = self.classes.load(code)
        return classroom, classroom.require_lesson(self._service.clock())

    def _press(self) -> Press:
        return Press(at_desk.OWNER, 0, self._service.clock(), self._service.rng)

    def _request(self, code: str, device: str, pupil: int) -> NameRequest:
        taken = {each.number for each in self.waiting(code)}
        free = [number for number in _REQUEST_NUMBERS if number not in taken]
        if not free:
            raise Illegal(_("Too many devices are waiting for the teacher. Try again soon."))
        return NameRequest(device, pupil, self._service.rng.choice(free))

    @retried
    def _change(self, code: str, action: Callable[[Classroom], Classroom]) -> None:
        before = self.classes.load(code)
        if (after := action(before)) != before:
            self._save(before, after)

    def _save(self, before: Classroom, after: Classroom, at_desks: Amendment | None = None) -> None:
        after = replace(after, version=before.version + 1, changed_at=self._service.clock())
        self.classes.save(before, after, at_desks)


def _require_teacher(classroom: Classroom, person: str) -> None:
    if person not in classroom.teachers:
        raise Illegal(TEACHER_ONLY)


def require_key(classroom: Classroom, key: str) -> None:
    """Refuse anything but the secret of the class's present link."""
    if not (key.isascii() and compare_digest(classroom.key, key)):
        raise BadLink(_("That teacher's link has been replaced, or is not a whole link."))
