"""Finding which rows of a pasted register are pupils who are in the class already."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.classes.model.classroom import Pupil
from app.classes.pasted import mending, naming, shortening
from app.classes.pasted.headings import words
from app.classes.pasted.sheet import PastedSheet, Selection
from app.common.names import look

_SAME, _REORDERED, _SAVED_WHOLE, _SHORTENED, _PART = range(5)
"""The ways in which a row can fit a pupil, surest first."""


class Pairing(NamedTuple):
    """The pupil whom a row seems to be or, if it is in doubt, all whom it might be."""

    pupils: Sequence[Pupil]
    is_in_doubt: bool = False
    is_exact: bool = False
    has_extras: bool = False
    """Whether their saved name holds more than a name, and so should be replaced."""


class _Name(NamedTuple):
    look: str
    words: Counter[str]
    stubs: frozenset[str]
    """The words that may have been cut short, such as "Q" or "Smi."."""


class _Row(NamedTuple):
    shown: str
    """The look of the name as it would be saved."""
    in_full: _Name
    everything: Counter[str]
    """The words of all its cells."""


def matches(sheet: PastedSheet, choice: Selection, pupils: Sequence[Pupil]) -> dict[int, Pairing]:
    """By row. A pupil matches only one row, so a list with one more Sam has one new pupil."""
    shown = naming.names_in(sheet, choice)
    in_full = naming.names_in(sheet, choice._replace(initials=False))
    rows = {
        at: _Row(look(shown[at]), _name(in_full[at]), _counted(" ".join(sheet.rows[at])))
        for at in sorted(choice.rows)
        if shown[at]
    }
    saved = {pupil: _name(pupil.name) for pupil in sorted(pupils, key=lambda pupil: pupil.id)}
    by_fit = defaultdict(list)
    for at, row in rows.items():
        for pupil, name in saved.items():
            if fit := _fit(row, name):
                by_fit[fit].append((at, pupil))

    found: dict[int, Pairing] = {}
    taken: set[Pupil] = set()
    in_doubt: set[int] = set()
    disputed: set[Pupil] = set()
    for (way, _letters), pairs in sorted(by_fit.items()):
        pairs = [(at, pupil) for at, pupil in pairs if at not in found and pupil not in taken]
        pairs = [(at, pupil) for at, pupil in pairs if at not in in_doubt]
        per_row, per_pupil = Counter(at for at, _ in pairs), Counter(pupil for _, pupil in pairs)
        for at, pupil in pairs:
            # Between rows or pupils with the very same name there is nothing to choose.
            if way != _SAME and (per_row[at] > 1 or per_pupil[pupil] > 1 or pupil in disputed):
                in_doubt.add(at)
                disputed.add(pupil)
            elif at not in found and pupil not in taken:
                # With one unheaded column chosen, the rest of a saved name may be its surname.
                is_whole = any(sheet.holds) or rows[at].in_full.words.total() > 1
                found[at] = Pairing(
                    [pupil],
                    is_exact=rows[at].shown == saved[pupil].look,
                    has_extras=(way == _SAVED_WHOLE and is_whole) or mending.is_spoilt(pupil.name),
                )
                taken.add(pupil)
    for at in in_doubt:
        possible = [p for p, name in saved.items() if p not in taken and _fit(rows[at], name)]
        found[at] = Pairing(possible, is_in_doubt=True)
    return found


def strays(sheet: PastedSheet, pupils: Sequence[Pupil]) -> list[Pupil]:
    """The "pupils" who are really this sheet's headings, title or total."""
    labels = [
        _lettered(" ".join(row)) for at, row in enumerate(sheet.rows) if at not in sheet.guess.rows
    ]
    return [pupil for pupil in pupils if (said := _lettered(pupil.name)) and said in labels]


def _counted(text: str) -> Counter[str]:
    return Counter(words(text))


def _lettered(text: str) -> list[str]:
    return [word for word in words(text) if not word.isdecimal()]  # a total or a date will change


def _name(text: str) -> _Name:
    cut = {word for before in text.split(".")[:-1] for word in words(before)[-1:]}
    counted = _counted(text)
    return _Name(look(text), counted, frozenset(cut | {word for word in counted if len(word) == 1}))


def _fit(row: _Row, saved: _Name) -> tuple[int, int] | None:
    """How surely a row is this pupil. Less is surer, and "Jack Smi." is surer than "Jack S."."""
    name = row.in_full
    if name.look == saved.look:
        return _SAME, 0
    if name.words and name.words == saved.words:
        return _REORDERED, 0
    if name.words and name.words <= saved.words <= row.everything:
        return _SAVED_WHOLE, 0
    if row.shown == saved.look or _is_short_for(saved, name):
        return _SHORTENED, -sum(map(len, saved.words.elements()))
    if _is_short_for(name, saved):
        return _SHORTENED, -sum(map(len, name.words.elements()))
    if name.words and saved.words and (saved.words <= name.words or name.words <= saved.words):
        return _PART, 0
    return None


def _is_short_for(short: _Name, long: _Name) -> bool:
    """Whether each word that only `short` has is the start of a word that only `long` has."""
    stubs, rest = short.words - long.words, list((long.words - short.words).elements())
    if not (stubs and short.words & long.words and short.stubs.issuperset(stubs)):
        return False
    for stub in sorted(stubs.elements(), key=len, reverse=True):
        starts = (stub, shortening.ARTICLE + stub)
        word = next((word for word in rest if word.isalpha() and word.startswith(starts)), None)
        if word is None:
            return False
        rest.remove(word)
    return True
