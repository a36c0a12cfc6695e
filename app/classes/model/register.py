"""The register: adding, renaming and removing pupils, and setting their levels."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from app.classes.model.classroom import Classroom, Pupil
from app.classes.model.ordering import register_order
from app.common import names
from app.common.errors import Malformed
from app.common.pictures import PICTURES
from parlour.messages import _

MOST_PUPILS = len(PICTURES)


def checked(typed: str) -> str:
    """A pupil's name, tidied. One that is empty or too long is refused."""
    try:
        name = names.tidy(typed)
    except Malformed:
        too_long = _("A name can have at most {most} characters. Shorten “{start}…”.")
        raise Malformed(too_long.format(most=names.LONGEST, start=typed[:20])) from None
    if name is None:
        raise Malformed(_("A pupil needs a name."))
    return name


def add(classroom: Classroom, new_names: Sequence[str]) -> Classroom:
    """Add pupils, each with a picture that no classmate has."""
    if (wanted := len(classroom.pupils) + len(new_names)) > MOST_PUPILS:
        too_many = _("A class can have at most {most} pupils, and that would make {wanted}.")
        raise Malformed(too_many.format(most=MOST_PUPILS, wanted=wanted))
    pupils = list(classroom.pupils)
    in_use = {pupil.picture for pupil in pupils}
    pictures = (picture for picture in PICTURES if picture not in in_use)
    for pupil_id, name in enumerate(new_names, classroom.pupils_added):
        pupils.append(Pupil(pupil_id, name, next(pictures), _number_for(name, pupils)))
    added = classroom.pupils_added + len(new_names)
    return replace(classroom, pupils=_in_order(pupils), pupils_added=added)


def labels_for(new_names: Iterable[str], pupils: Iterable[Pupil]) -> list[str]:
    """What new pupils would be called beside these: "Sam", and then "Sam (2)"."""
    taken = {names.look(pupil.label) for pupil in pupils}
    labels = []
    for name in new_names:
        labels.append(str(names.label(name, None, _free_number(name, taken))))
        taken.add(names.look(labels[-1]))
    return labels


def rename(classroom: Classroom, typed: Mapping[int, str]) -> Classroom:
    """Change the names of the pupils with these ids. They keep their pictures and their work."""
    wanted = {classroom.pupil(pupil_id): checked(name) for pupil_id, name in typed.items()}
    changed = {pupil: name for pupil, name in wanted.items() if name != pupil.name}
    pupils = [pupil for pupil in classroom.pupils if pupil not in changed]
    for pupil, name in changed.items():
        pupils.append(replace(pupil, name=name, number=_number_for(name, pupils)))
    return replace(classroom, pupils=_in_order(pupils))


def set_level(classroom: Classroom, pupil_id: int, level: str | None) -> Classroom:
    """Give a pupil a level of their own or, with None, let them follow the class again."""
    changed = replace(classroom.pupil(pupil_id), level=level)
    pupils = tuple(changed if pupil.id == pupil_id else pupil for pupil in classroom.pupils)
    return replace(classroom, pupils=pupils)


def remove(classroom: Classroom, pupil_ids: Collection[int]) -> Classroom:
    """Take pupils off the register."""
    return replace(classroom, pupils=tuple(p for p in classroom.pupils if p.id not in pupil_ids))


def _number_for(name: str, others: Iterable[Pupil]) -> int:
    return _free_number(name, {names.look(pupil.label) for pupil in others})


def _free_number(name: str, taken: Collection[str]) -> int:
    return next(n for n in count(1) if names.look(names.label(name, None, n)) not in taken)


def _in_order(pupils: Iterable[Pupil]) -> tuple[Pupil, ...]:
    return tuple(sorted(pupils, key=lambda pupil: register_order(pupil.label)))
