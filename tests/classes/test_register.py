import pytest
import regex

from app.classes.model import register
from app.classes.model.classroom import Classroom
from app.common.errors import Malformed
from app.common.pictures import PICTURES

EMPTY = Classroom("CODE", "key", frozenset(["teacher"]))


def labels(classroom):
    return [pupil.label for pupil in classroom.pupils]


def test_a_name_that_is_too_long_is_pointed_out():
    with pytest.raises(Malformed, match="Shorten “Wolf"):
        register.checked("Wolf" + "f" * 40)


def test_repeated_names_are_numbered_and_all_are_in_a_registers_order():
    classroom = register.add(EMPTY, ["Zoe", "Sam", "Émile", "sam", "Sam (2)"])
    assert labels(classroom) == ["Émile", "Sam", "sam (2)", "Sam (2) (2)", "Zoe"]


def test_a_full_class_has_sixty_different_pictures_and_no_room():
    full = register.add(EMPTY, ["Sam"] * 60)
    assert len({pupil.picture for pupil in full.pupils}) == 60
    with pytest.raises(Malformed, match="at most 60 pupils, and that would make 61"):
        register.add(full, ["Ann"])


def test_a_newcomer_may_get_a_leavers_picture_but_never_their_id():
    full = register.add(EMPTY, ["Sam"] * 60)
    newcomer = register.add(register.remove(full, [59]), ["Ann"]).pupils[0]
    assert newcomer.picture == full.pupil(59).picture
    assert newcomer.id == 60


def test_a_renamed_pupil_keeps_their_picture():
    before = register.add(EMPTY, ["Ann", "Ben"])
    after = register.rename(before, {0: " Ben "})
    assert labels(after) == ["Ben", "Ben (2)"]
    assert after.pupil(0).picture == before.pupil(0).picture


def test_every_picture_is_one_emoji_with_a_name_of_its_own():
    assert [each for each in PICTURES if not regex.fullmatch(r"\p{Emoji}\ufe0f?", each)] == []
    assert len(set(PICTURES.values())) == len(PICTURES)
