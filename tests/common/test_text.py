from datetime import date

import pytest

from app.common.errors import Malformed
from app.common.text import ago, must_be_a_number, ordinal, percent, read_number, read_numbers
from app.web.languages import ENGLISH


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


@pytest.mark.parametrize(
    ("chance", "decimals", "said"),
    [
        (0, 0, "0%"),
        (0.001, 0, "under 1%"),
        (0.0001, 1, "under 0.1%"),
        (0.3588, 0, "36%"),
        (0.3588, 1, "35.9%"),
        (0.999, 0, "over 99%"),
        (1 - 1e-15, 1, "100%"),
    ],
)
def test_a_percentage_claims_certainty_only_when_it_is_certain(chance, decimals, said):
    assert str(percent(chance, decimals)) == said


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (-5, "just now"),
        (59, "just now"),
        (60, "1 minute ago"),
        (3599, "59 minutes ago"),
        (3600, "1 hour ago"),
        (7199, "1 hour ago"),
        (2 * 86_400, "2 days ago"),
        (40 * 86_400, "40 days ago"),
    ],
)
def test_time_gone_by_is_given_in_its_largest_unit(seconds, said):
    assert ENGLISH.write(ago(seconds)) == said


@pytest.mark.parametrize("month", range(1, 13))
def test_a_date_names_its_month_and_has_no_comma_in_its_year(month):
    day = date(2027, month, 5)
    assert ENGLISH.write(day) == f"5 {day:%B} 2027"


@pytest.mark.parametrize("said", ["1st", "2nd", "3rd", "4th", "11th", "13th", "21st", "112th"])
def test_a_place_has_the_right_ending(said):
    assert str(ordinal(int(said[:-2]))) == said
