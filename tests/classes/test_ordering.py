import pytest

from app.classes.model.ordering import register_order
from app.common.names import label


@pytest.mark.parametrize(
    "register",
    [
        ["adam", "Bea", "Emil", "Émile", "Emma", "Łucja", "Mia", "Øyvind", "Zoe"],
        ["Pupil", "Pupil 2", "Pupil ٣", "Pupil 007", "Pupil 10", "Pupil 10b", "Pupil A"],
        ["Галя", "Гнат", "Ґанна", "Дана", "Євген", "Ирина", "Ірина", "Їжак", "Йосип", "Ярослав"],
        ["Ann Zed", "Anna"],
        [label(None, None, 2), label(None, None, 10)],
    ],
)
def test_names_are_sorted_as_in_a_register(register):
    backward = register[::-1]
    assert sorted(backward, key=register_order) == register
