"""Downloads, read back by other libraries than those that wrote them."""

import csv
import io
from datetime import date, datetime

import openpyxl
import pytest

from app.web.spreadsheets import RESULTS, SCORE, Sheet, as_csv, as_xlsx

TODAY = date(2027, 3, 5)
FORMULAS = ["=1+1", "+1", "-1+1", "@A1", "＝1+1", "Sam;=1+1;", "Sam; =1+1;", 'Sam;"=1+1";', "a\n=1"]
ODD_NAMES = ["007", "1/2", "TRUE", "https://example.org", "{=1}", "<r>a&b</r>", "Zoë, Jo-Jo; Al"]


def sheet_of(*cells):
    return Sheet(RESULTS, [SCORE] * len(cells), [cells])


def in_xlsx(cell):
    return openpyxl.load_workbook(io.BytesIO(as_xlsx("a", TODAY, sheet_of(cell)).data)).active["A2"]


def csv_of(*cells):
    return as_csv("a", TODAY, sheet_of(*cells)).data.decode("utf-8-sig")


@pytest.mark.parametrize(("write", "ending"), [(as_csv, "csv"), (as_xlsx, "xlsx")])
def test_a_file_is_named_with_its_date(write, ending):
    sent = write("results", TODAY, sheet_of(1)).headers["Content-Disposition"]
    assert sent == f"attachment; filename=results-2027-03-05.{ending}"


@pytest.mark.parametrize("cell", [7, 0, 1.25, None, datetime(2027, 3, 5, 9, 30)])
def test_xlsx_keeps_numbers_and_times_as_they_are(cell):
    assert in_xlsx(cell).value == cell


def test_xlsx_keeps_a_date_as_a_date():
    assert in_xlsx(TODAY).value.date() == TODAY


@pytest.mark.parametrize("name", FORMULAS + ODD_NAMES)
def test_xlsx_keeps_text_as_text(name):
    cell = in_xlsx(name)
    assert cell.value == name
    assert cell.data_type == "s"


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", FORMULAS)
def test_no_cell_of_a_csv_is_a_formula_however_it_is_split(name, separator):
    rows = csv.reader(io.StringIO(csv_of(1, name, 2)), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.lstrip(' "').startswith((*"=+-@＝",))]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_csv_leaves_other_text_alone(name):
    assert list(csv.reader(io.StringIO(csv_of(name))))[1] == [name]


def test_a_csv_has_plain_numbers_and_iso_dates():
    written = csv_of(-1.5, None, TODAY, datetime(2027, 3, 5, 9, 30, 1, 999))
    assert written.splitlines()[1] == "-1.5,,2027-03-05,2027-03-05 09:30:01"
