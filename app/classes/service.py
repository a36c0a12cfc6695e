"""Load a class or a desk, apply an action, and save it. `service.py` does the same for tables."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from hmac import compare_digest

from msgspec.structs import replace

from app.classes.model import desk as at_desk
from app.classes.model import register
from app.classes.model.activity import Activity
from app.classes.model.classroom import Classroom, Lesson, NameRequest
from app.classes.model.desk import Desk
from app.classes.store.classes import Classes
from app.classes.store.desks import Desks
from app.common import codes
from app.common.errors import BadLink, Illegal, Unavailable
from app.tables.model.table import Press
from app.tables.service import Sender, Service, new_token
from parlour.messages import _

TEACHER_ONLY = _("Only this class's teacher can do that.")

_log = logging.getLogger(__name__)
_ATTEMPTS = 100
_CONTENDED = "Too many requests are changing one class at once."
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
            if person not in classroom.teachers:
                raise Illegal(TEACHER_ONLY)
            return action(classroom)

        self._change(code, as_teacher)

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

    def answer(self, classroom: Classroom, pupil: int, number: int, is_granted: bool) -> None:
        """Say yes or no to the device that is asking for a name, and shows that number."""
        code = classroom.code
        for current, lesson in self._attempts(classroom):
            requests = self.desks.requests(code)
            asked = next((r for r in requests if (r.pupil, r.number) == (pupil, number)), None)
            desk = self.desks.of_pupil(code, lesson, pupil)
            if asked is None or desk is None:  # it has been answered, or has stopped asking
                return
            if not is_granted or self.desks.of_device(code, lesson, asked.device):
                self.desks.withdraw(code, asked.device)
                return
            if self.desks.save(current, desk, at_desk.hand_over(desk, self._press(), asked.device)):
                return
        raise Unavailable(_CONTENDED)

    # The pupils

    def choose_name(self, classroom: Classroom, device: str, pupil: int) -> None:
        """Make a device this pupil or, if another device is, ask the teacher."""
        code = classroom.code
        for current, lesson in self._attempts(classroom):
            desk = self.desks.of_pupil(code, lesson, current.pupil(pupil).id)
            if desk is None or self.desks.of_device(code, lesson, device):
                return
            if desk.device == device:  # the first half of a double tap has just been saved
                return
            if desk.device:
                if self.desks.ask(current, lesson, self._request(code, device, pupil)):
                    return
            elif self.desks.save(current, desk, at_desk.sit_down(desk, self._press(), device)):
                return
        raise Unavailable(_CONTENDED)

    def play(
        self, classroom: Classroom, sender: Sender, action: Callable[[Desk, Press], Desk]
    ) -> Desk:
        """Apply an action at the desk of the device that sent it, and give the desk as saved."""
        for current, lesson in self._attempts(classroom):
            desk = self.desks.of_device(classroom.code, lesson, sender.person)
            if desk is None:
                raise Illegal(_("Press your name first."))
            press = self._press()._replace(version=sender.version, board_time=sender.board_time)
            changed = action(desk, press)
            if self.desks.save(current, desk, changed):
                return changed
        raise Unavailable(_CONTENDED)

    def _attempts(self, classroom: Classroom) -> Iterator[tuple[Classroom, Lesson]]:
        """The class and its open lesson, read afresh after each race that is lost."""
        for _attempt in range(_ATTEMPTS):
            yield classroom, classroom.require_lesson(self._service.clock())
            classroom = self.classes.load(classroom.code)

    def _press(self) -> Press:
        return Press(at_desk.OWNER, 0, self._service.clock(), self._service.rng)

    def _request(self, code: str, device: str, pupil: int) -> NameRequest:
        taken = {each.number for each in self.desks.requests(code)}
        free = [number for number in _REQUEST_NUMBERS if number not in taken]
        if not free:
            raise Illegal(_("Too many devices are waiting for the teacher. Try again soon."))
        return NameRequest(device, pupil, self._service.rng.choice(free))

    def _change(self, code: str, action: Callable[[Classroom], Classroom]) -> None:
        """If another request saves first, start again."""
        for _attempt in range(_ATTEMPTS):
            before = self.classes.load(code)
            after = action(before)
            if after == before:
                return
            after = replace(after, version=before.version + 1, changed_at=self._service.clock())
            if self.classes.save(before, after):
                return
        raise Unavailable(_CONTENDED)


def require_key(classroom: Classroom, key: str) -> None:
    """Refuse anything but the secret of the class's present link."""
    if not (key.isascii() and compare_digest(classroom.key, key)):
        raise BadLink(_("That teacher's link has been replaced, or is not a whole link."))
