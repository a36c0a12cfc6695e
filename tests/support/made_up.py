"""A made-up language: English in Greek letters, and a good deal longer.

It passes for Greek, so that its dates and lists have no Latin letters either. Any that a page
still shows are English that was never translated, unless someone typed them.
"""

import re
from io import BytesIO
from string import ascii_letters

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from app.web.languages import CATALOGUES

CODE = "el"

_LETTERS = "αβςδεφγηιξκλμνοπθρστυνωχψζ"
_IN_GREEK = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())
_SPOKEN = ("aria-label", "title", "alt", "placeholder", "data-news", "data-title")
_NOT_OURS_TO_TRANSLATE = re.compile(
    r"Parlour|ABC-123-WXYZ|results\.\w+|(https?://|parlour\.test|localhost)\S*"
    r"|\b[0-9A-Z]{3}-[0-9A-Z]{3}-[0-9A-Z]{4}\b"
)


def made_up(english):
    """Each word grows by a third, and the blanks stay as they are."""

    def longer(match):
        word = match[0]
        return (
            word
            if word[0] == "{"
            else (word + word[: round(len(word) / 3)].lower()).translate(_IN_GREEK)
        )

    return re.sub(r"\{\w+\}|[A-Za-z]+", longer, english)


def catalogue():
    """The bytes of its `.po` file."""
    with (CATALOGUES / "parlour.pot").open("rb") as source:
        entries = [entry for entry in read_po(source) if entry.id]
    translated, file = Catalog(locale=CODE, fuzzy=False), BytesIO()
    for entry in entries:
        texts = tuple(map(made_up, entry.id)) if entry.pluralizable else made_up(entry.id)
        translated.add(entry.id, texts)
    write_po(file, translated, width=0)
    return file.getvalue()


def english_in(page, typed=()):
    """The text on a page that still has Latin words, apart from the names that were `typed`."""
    names = re.compile("|".join(map(re.escape, sorted(typed, key=len, reverse=True))) or "$^")
    return [
        text.strip()
        for text in _seen_or_heard(page)
        if re.search("[A-Za-z]{2}", names.sub("", _NOT_OURS_TO_TRANSLATE.sub("", text)))
    ]


def _seen_or_heard(element):
    attrs = element.attrs
    if element.tag in ("code", "textarea") or attrs.get("lang", CODE) != CODE:
        return
    for name, value in attrs.items():
        if name in _SPOKEN or (attrs.get("id") == "words" and name.startswith("data-")):
            yield (value or "").replace("{number}", "")
    if attrs.get("translate") != "no":
        for child in element.children:
            yield from [child] if isinstance(child, str) else _seen_or_heard(child)
