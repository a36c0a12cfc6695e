import unicodedata
from contextlib import suppress
from functools import partial

import pytest

from app.common import codes, names
from app.common.errors import Malformed
from app.common.text import must_be_a_number, read_number, split_list
from tests.support.tables import names_in

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t Lovelace\n", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("李小龙", "李小龙"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        (FAMILY * 40, FAMILY * 40),
        ("A\0d\u202ea", "Ada"),
        ("\u200b \u3164", None),
        ("\u0301\u0308 \u0301", None),
        ("\u2800", None),
        ("x" + "\u0301" * 300, "x" + "\u0301" * 8),
    ],
)
def test_a_name_is_trimmed_and_otherwise_kept(typed, kept):
    assert names.tidy(typed) == kept


@pytest.mark.parametrize("typed", ["x" * 41, FAMILY * 41, "x" + "\u0301" * 1000])
def test_a_long_name_is_refused(typed):
    with pytest.raises(Malformed, match="40 characters"):
        names.tidy(typed)


@pytest.mark.parametrize("twin", ["Sam", "SAM", "Ｓａｍ", "S\u200bam"])
def test_names_that_look_alike_are_numbered(at, twin):
    table = at("shut-the-box", "Sam", "sam (2)", twin).table
    assert names_in(table) == ["Sam", "sam (2)", f"{twin} (3)"]


def test_a_typed_name_is_never_taken_for_one_of_ours(at):
    table = at("shut-the-box", "", "Player 1", "You", ("", "random"), "Easy Robot").table
    assert names_in(table) == [
        "Player 1",
        "Player 1 (2)",
        "You (2)",
        "Easy Robot",
        "Easy Robot (2)",
    ]
    assert [seat.name for seat in table.seats] == [None, "Player 1", "You", None, "Easy Robot"]


@pytest.mark.parametrize(
    "read",
    [
        names.tidy,
        codes.find,
        split_list,
        partial(read_number, wrong=must_be_a_number("It"), lowest=0, highest=9),
    ],
)
def test_a_length_is_checked_before_text_is_normalised(read, monkeypatch):
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text[:9]),
    )
    with suppress(Malformed):
        read("a" + "\u0301" * 32_000 + "\u0316" * 32_000)
    assert max(lengths) <= 1000
