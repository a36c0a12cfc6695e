"""Shortening surnames to initials, or to as many letters as tell namesakes apart."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest

import regex

from app.common.names import look

WORD = regex.compile(r"(?:عبد |أبو )?\S+")  # these two are only half of a name
ARTICLE = "ال"

_LETTER = regex.compile(r"\P{L}*+\X")  # with any hyphen or apostrophe before it
_BEFORE_INITIAL = regex.compile(rf"^(?:{ARTICLE})?+\P{{L}}*+(?=\p{{L}})")
_SON_OF = ("بن", "بنت")


def shortened(names: Sequence[tuple[str, str]], pupils: Container[int]) -> list[str]:
    """Write each given name and surname. Only the rows in `pupils` count as namesakes."""
    split = [(given, _main_words(surname)) for given, surname in names]
    keys = [look(_written(given, words, ())) for given, words in split]
    namesakes = defaultdict(list)
    for at, (_given, words) in enumerate(split):
        if at in pupils:
            namesakes[keys[at]].append([list(map(look, _letters(word))) for word in words])
    return [_written(*name, namesakes[key]) for name, key in zip(split, keys, strict=True)]


def _main_words(surname: str) -> list[str]:
    words = [word for word in WORD.findall(surname) if word not in _SON_OF]
    return [word for word in words if not word.islower()] or words  # without "van" or "de la"


def _letters(word: str) -> list[str]:
    return _LETTER.findall(_BEFORE_INITIAL.sub("", word))


def _written(given: str, words: Sequence[str], rivals: Iterable[list[list[str]]]) -> str:
    own = [list(map(look, _letters(word))) for word in words]
    lengths = [1] * len(words)
    for rival in rivals:
        for at, (ours, theirs) in enumerate(zip(own, rival, strict=False)):
            if ours != theirs:
                shared = next(n for n, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
                lengths[at] = max(lengths[at], shared + 1)
                break
    return " ".join([given, *map(_cut, words, lengths)]).strip()


def _cut(word: str, length: int) -> str:
    letters = _letters(word)
    if not letters or word.endswith(".") or 1 < length >= len(letters):
        return word
    return f"{letters[0].upper()}{''.join(letters[1:length])}."
