"""The translations: none is missing or stale, and each has the blanks of its English."""

from collections import Counter
from gettext import c2py

import pytest
from babel.messages.pofile import read_po

from app.web.languages import CATALOGUES
from tests.support.sentences import blanks_in, marked_calls

FILES = sorted(CATALOGUES.glob("*.po"))
TEMPLATE = CATALOGUES / "parlour.pot"


def read(file):
    with file.open("rb") as source:
        return read_po(source, abort_invalid=True)


def as_tuple(texts):
    return (texts,) if isinstance(texts, str) else tuple(texts)


def entries(catalogue):
    return [entry for entry in catalogue if entry.id]


@pytest.fixture(scope="module", params=FILES, ids=lambda file: file.stem)
def catalogue(request):
    return read(request.param)


def test_the_languages_that_were_released_are_there():
    assert {file.stem for file in FILES} >= {"ar", "de", "es", "fr", "uk"}


@pytest.mark.parametrize("file", [TEMPLATE, *FILES], ids=lambda file: file.name)
def test_a_catalogue_has_just_the_sentences_of_the_source(file):
    catalogue = read(file)
    in_source = {tuple(call.texts) for call in marked_calls()}
    in_catalogue = {as_tuple(entry.id) for entry in entries(catalogue)}
    assert in_source - in_catalogue == set(), "These are missing. Run `make translations`."
    assert in_catalogue - in_source == set(), "These are stale. Run `make translations`."
    assert not catalogue.obsolete


def test_every_sentence_is_translated_in_every_plural_form(catalogue):
    unfinished = [
        entry.id
        for entry in entries(catalogue)
        if entry.fuzzy
        or not all(as_tuple(entry.string))
        or (entry.pluralizable and len(entry.string) != catalogue.num_plurals)
    ]
    assert unfinished == []


def test_a_translation_has_the_blanks_of_its_english(catalogue):
    # A plural form that is for one number alone, as Arabic has for 2, may say it in a word.
    numbers_with_form = Counter(map(c2py(catalogue.plural_expr), range(200)))
    mismatched = []
    for entry in entries(catalogue):
        english = set().union(*map(blanks_in, as_tuple(entry.id)))
        for form, text in enumerate(as_tuple(entry.string)):
            may_omit_count = numbers_with_form[form] == 1 or "count" not in english
            optional = {"count"} if entry.pluralizable and may_omit_count else set()
            if blanks_in(text) - optional != english - optional:
                mismatched.append((entry.id, text))
    assert mismatched == []


def test_no_translation_has_html_in_it(catalogue):
    """`|html` escapes what fills a sentence's blanks, but trusts the sentence."""
    texts = [text for entry in entries(catalogue) for text in as_tuple(entry.string)]
    assert [text for text in texts if "<" in text or "&" in text] == []


def test_a_catalogue_begins_with_its_glossary(catalogue):
    assert "Glossary" in catalogue.header_comment
