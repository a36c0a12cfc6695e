import pytest

from app.common import codes


def test_codes_have_50_bits_and_no_look_alikes():
    made = [codes.derive(str(n)) for n in range(2000)]
    assert len(set(made)) == 2000
    assert [len(set(place)) for place in zip(*made, strict=True)] == [32] * 10
    assert set("".join(made)).isdisjoint("ILOU")


@pytest.mark.parametrize(
    "typed",
    ["AB0-1CD-EF12", "ab01cdef12", " abO l cd–ef I2 ", "ＡＢ０１ＣＤＥＦ１２", "АВО1СDЕF١٢"],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert codes.read(typed) == "AB01CDEF12"


@pytest.mark.parametrize("typed", ["", "AB01CDEF1", "AB01CDEF123", "AB01CDEF1Ж"])
def test_other_things_are_no_code(typed):
    assert codes.read(typed) is None
