"""The headings, titles and totals that schools' systems write around their pupils' names.

They are known in every language at once, as an export need not be in the language of the page.
"""

# ruff: noqa: RUF001  (Ukrainian and Arabic letters are meant)

import unicodedata
from enum import Enum, auto

import regex


class Holds(Enum):
    """What a heading says that its column holds."""

    GIVEN = auto()
    MIDDLE = auto()
    SURNAME = auto()
    NAME = auto()
    """The whole name, unless another column has a part of it."""
    SURNAME_THEN_GIVEN = auto()


_APOSTROPHE_OR_ACCENT = regex.compile(r"[\p{M}'`\u2019\u02bc\u0640]")
_ENDING = regex.compile(r"(?i)[/(](?:as?|s)\b")  # "Alumno/a" and "Name(s)"
_WORD = regex.compile(r"\w+")


def words(text: str) -> list[str]:
    """The words in some text, without their capitals, accents or punctuation."""
    return _WORD.findall(_APOSTROPHE_OR_ACCENT.sub("", unicodedata.normalize("NFKD", text)).lower())


_PUPIL = frozenset(
    words("""
    pupil pupils student students child children child's learner learners
    alumno alumna alumnos alumnas alumnado estudiante estudiantes élève élèves l'élève
    Kind Kinder Kindes Schüler Schülers Schülerin Schülerinnen SuS
    учень учениця учні учня учениці учнів дитина дитини
    الطالب الطالبة الطلاب الطالبات التلميذ التلميذة التلاميذ
    """)
)
_PREFERRED = frozenset(words("preferred chosen known preferido usage d'usage Rufname"))
_FILLER = frozenset(
    words("""
    of the and full legal preferred chosen display as y de del completo preferido
    et complet usage d'usage in innen und des der vollständiger
    та і й повне و الكامل الرباعي الثلاثي
    """)
)
_SAID = {
    Holds.GIVEN: """first, first name, first names, firstname, forename, forenames, given name,
        christian name, known, nombre, nombres, prénom, prénoms, Vorname, Vornamen, Rufname,
        ім'я, імена, الاسم الأول, الاسم الشخصي""",
    Holds.MIDDLE: "middle name, middle names, по батькові, اسم الأب, اسم الجد",
    Holds.SURNAME: """last, last name, lastname, surname, family name, apellido, apellidos,
        primer apellido, apellido 1, 1er apellido, apellido paterno, nom famille, Nachname,
        Familienname, Langname, longname, прізвище, اسم العائلة, العائلة, اللقب, الاسم الأخير,
        الاسم العائلي""",
    Holds.NAME: """name, names, fullname, nom, noms, Namen, Schülername, Vor Nachname,
        اسم, الاسم, أسماء, الأسماء, الاسم واللقب""",
    Holds.SURNAME_THEN_GIVEN: "ПІБ, П І Б, ПІП, ПІ, прізвище ім'я по батькові",
}
_HEADINGS = {
    " ".join(word for word in words(phrase) if word not in _FILLER): holds
    for holds, phrases in _SAID.items()
    for phrase in phrases.split(",")
}
# How a title, a total or the heading of some other column begins. Nobody is called any of these.
_LABELS = frozenset(
    words("""
    total totals count number average boys girls year class grade group register teacher school
    printed generated exported report date points email id dob nr notes
    curso clase grupo unidad fecha impreso listado lista tutor profesor profesora colegio correo
    classe groupe liste effectif effectifs moyenne imprimé édité professeur école courriel
    Klasse Klassenliste Gruppe Anzahl Gesamt Summe insgesamt Datum gedruckt
    Lehrkraft Schule Schuljahr
    всього усього разом кількість клас список дата вчитель учитель школа
    المجموع مجموع الإجمالي إجمالي العدد عدد الصف الفصل كشف قائمة
    التاريخ المعلم المعلمة مدرسة المدرسة
    """)
)
_PAGE_OR_YEAR = regex.compile(r"(?:page|pagina|seite|stand|form|сторінка|صفحة) \d|e mail|\d+ клас")


def holds(cell: str) -> Holds | None:
    """What is under this heading. None if it is not a heading of pupils' names."""
    said = words(_ENDING.sub("", cell))
    rest = [word for word in said if word not in _FILLER and word not in _PUPIL]
    if not rest:
        return Holds.NAME if _PUPIL.intersection(said) else None
    if found := _HEADINGS.get(" ".join(rest)):
        return found
    for at in 1, 2:  # two headings in one, such as "Last name, first name" or "Nom et prénom"
        first, second = (_HEADINGS.get(" ".join(half)) for half in (rest[:at], rest[at:]))
        if first and second:
            return Holds.SURNAME_THEN_GIVEN if second is Holds.GIVEN else Holds.NAME
    return None


def is_preferred(heading: str) -> bool:
    """Whether this heads the names that pupils go by, and not their legal ones."""
    return not _PREFERRED.isdisjoint(words(heading))


def is_preferred_surname(heading: str) -> bool:
    """Whether this heads the surnames that pupils go by. A "nom d'usage" is one."""
    return is_preferred(heading) and (holds(heading) is Holds.SURNAME or "nom" in words(heading))


def is_label(cell: str) -> bool:
    """Whether this is a heading, a title or a total, and so not a pupil."""
    said = words(cell)
    if not said or "@" in cell:
        return False
    is_title = said[0] in _LABELS or bool(_PAGE_OR_YEAR.match(" ".join(said)))
    return is_title or holds(cell.partition(":")[0]) is not None
