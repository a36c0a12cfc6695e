"""The register: reading a pasted list of names, and adding, renaming and removing pupils."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from app.classroom.model import Classroom, Pupil
from app.classroom.pictures import PICTURES
from app.errors import Malformed
from app.table import names
from app.table.ordering import register_order
from parlour.messages import _

MOST_PUPILS = len(PICTURES)
_MOST_LINES = 1000  # room for a spreadsheet's empty rows; more is not worth reading

# "1. Ann", "(2) Ben", "3 - Cy", "4 Dee" and "• Eve". A bare number is left: it may be the name.
_NUMBERING = re.compile(
    r"""^\s*(?:
        [#(\[]?\d{1,3} (?: \s*[-\u2013\u2014.):\],;\u3001\uff0e]+ | \s+(?=\S) )
        | [-\u2013\u2014*\u2022\u00b7\u25cf\u25e6]+
    )""",
    re.VERBOSE,
)
# Translators: never shown. List what a teacher might put at the top of a column of pupils' names.
HEADINGS = _("name, names, first name, full name, pupil, pupils, student, students")


def read(pasted: str, own_headings: str = "") -> list[str]:
    """The names in a list or a spreadsheet's column, without its numbering or its heading.

    `own_headings` is `HEADINGS` in the teacher's language. English ones are always known.
    """
    lines = [line for line in pasted.splitlines() if line.strip()]
    if len(lines) == 1 and len(listed := re.split("[,;]", lines[0])) > 2:
        lines = listed  # with only one comma, it may be "Smith, Ann"
    if len(lines) > _MOST_LINES:
        raise Malformed(_("A class can have at most {most} pupils.", most=MOST_PUPILS))
    found = [name for name in map(_name_in, lines) if name]
    headings = {names.look(each.strip()) for each in f"{HEADINGS},{own_headings}".split(",")}
    if len(found) > 1 and names.look(found[0].rstrip(":")) in headings:
        del found[0]
    if not found:
        raise Malformed(_("Type or paste at least one name, with each on a line of its own."))
    return found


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


def rename(classroom: Classroom, pupil_id: int, typed: str) -> Classroom:
    """Change a pupil's name. They keep their picture and their work."""
    pupil, name = classroom.pupil(pupil_id), names.tidy(typed)
    if name is None:
        raise Malformed(_("A pupil needs a name."))
    others = remove(classroom, pupil_id).pupils
    renamed = replace(pupil, name=name, number=_number_for(name, others))
    return replace(classroom, pupils=_in_order([*others, renamed]))


def remove(classroom: Classroom, pupil_id: int) -> Classroom:
    """Take a pupil off the register."""
    return replace(classroom, pupils=tuple(p for p in classroom.pupils if p.id != pupil_id))


def _name_in(line: str) -> str | None:
    if "\t" in line:  # several columns, of which those with no letters are numbers or dates
        line = " ".join(cell for cell in line.split("\t") if any(map(str.isalpha, cell)))
    name = _NUMBERING.sub("", line).strip().rstrip(",;")
    try:
        return names.tidy(name[1:-1] if name.startswith('"') and name.endswith('"') else name)
    except Malformed:
        too_long = _("A name can have at most {most} characters. Shorten “{start}…”.")
        raise Malformed(too_long.format(most=names.LONGEST, start=name[:20])) from None


def _number_for(name: str, others: Iterable[Pupil]) -> int:
    taken = {names.look(pupil.label) for pupil in others}
    return next(n for n in count(1) if names.look(names.label(name, None, n)) not in taken)


def _in_order(pupils: Iterable[Pupil]) -> tuple[Pupil, ...]:
    return tuple(sorted(pupils, key=lambda pupil: register_order(pupil.label)))
