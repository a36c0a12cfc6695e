import pytest

from app.errors import Malformed
from app.text import must_be_a_number, percent, read_number, read_numbers
from parlour.messages import listing


@pytest.mark.parametrize("typed", ["20000", " 20,000 ", "20 000", "20_000", "２００００", "٢٠٠٠٠"])
def test_numbers_are_read_as_people_type_them(typed):
    assert read_number(typed, must_be_a_number("It"), 1, 10**6) == 20_000


@pytest.mark.parametrize("typed", ["", "0", "-1", "1.5", "2,00", "ten", "1\0", "9" * 5000])
def test_other_things_get_the_range(typed):
    with pytest.raises(Malformed, match="from 1 to 1,000"):
        read_number(typed, must_be_a_number("It"), 1, 1000)


@pytest.mark.parametrize("typed", ["1,3,5", "1 3  5", "1; 3; 5;", "[1, 3, 5]", "１，３、５"])
def test_lists_take_any_separator(typed):
    assert read_numbers(typed, must_be_a_number("Each"), 1, 9) == [1, 3, 5]


def test_listing():
    assert [str(listing(range(n))) for n in range(4)] == ["", "0", "0 and 1", "0, 1 and 2"]


def test_a_percentage_claims_certainty_only_when_it_is_certain():
    said = [percent(chance) for chance in (0, 0.001, 0.3588, 0.999, 1)]
    assert said == ["0%", "under 1%", "36%", "over 99%", "100%"]
