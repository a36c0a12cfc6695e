"""Columns and rows as a download: XLSX for people, and CSV for programs."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple
from unicodedata import category
from urllib.parse import quote

from flask import Response
from xlsxwriter import Workbook

from app.common import effort
from app.common.green import taking_turns
from app.web.languages import ENGLISH, Language
from parlour.messages import Message, _


class Term(NamedTuple):
    """A word that the manual lists, such as a column's name.

    A CSV file and an English workbook have its `name`. Any other workbook translates its `label`.
    """

    name: str
    label: Message


_Text = Term | Message | str

Cell = _Text | int | float | date | datetime | None
"""A datetime has no time zone, because a spreadsheet's has none."""

# The columns that several sheets have.
DATE = Term("date", _("Date"))
GAME = Term("game", _("Game"))
PLAYER = Term("player", _("Player"))
SCORE = Term("score", _("Score"))
WON = Term("won", _("Won"))
COMPUTER = Term("computer", _("Robot"))
SUMS = Term("sums", _("Sums answered"))
RIGHT_FIRST_TIME = Term("right_first_time", _("Right first time"))
TOTALS_MISSED = Term("totals_missed", _("Totals missed"))
WRONG_CANT_GO = Term("wrong_cant_go", _("Wrong “I can't go”"))
POINTS_GIVEN_AWAY = Term("points_given_away", _("Points given away"))

# Translators: the name of a sheet of results.xlsx.
RESULTS = Term("results", _("results"))

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Where a spreadsheet could see a formula begin. Much of Europe splits a CSV at its semicolons,
# and takes no notice of the quotes that we put around a cell.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_NOT_IN_A_SHEETS_NAME = re.compile(r"[][:*?/\\']")
_LONGEST_SHEETS_NAME = 31
_WIDEST = 40
_LONGEST_IN_A_FILES_NAME = 40  # characters, which keeps any script within 255 bytes
_WIDTH_OF_A_TIME = 17


class Sheet(NamedTuple):
    """All of a CSV file, or one sheet of an XLSX file."""

    name: Term
    columns: Sequence[Term]
    rows: Iterable[Sequence[Cell]]


def as_csv(name: str, today: date, sheet: Sheet) -> Response:
    """Download as NAME-2026-12-26.csv. Text that could run as a formula gets an apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.name for column in sheet.columns)
    writer.writerows(map(_for_csv, row) for row in taking_turns(sheet.rows))
    # Excel reads UTF-8 only after a byte-order mark.
    return _download(text.getvalue().encode("utf-8-sig"), "text/csv", f"{name}-{today}.csv")


def as_xlsx(name: str, today: date, *sheets: Sheet, language: Language = ENGLISH) -> Response:
    """Download as NAME-2026-12-26.xlsx, with dates as dates, numbers as numbers, text as text."""
    file = io.BytesIO()
    book = Workbook(file, {"in_memory": True})
    for sheet in sheets:
        _add_sheet(book, language, *sheet)
    effort.run(book.close, heavy=True)  # which writes all the XML, and never pauses
    return _download(file.getvalue(), _XLSX, f"{name}-{today}.xlsx")


def for_a_files_name(typed: str) -> str:
    """Something that a person typed, as just its letters and digits, in any script, and hyphens."""
    words = "".join(each if category(each)[0] in "LMN" else " " for each in typed).split()
    return "-".join(words)[:_LONGEST_IN_A_FILES_NAME]


def _add_sheet(
    book: Workbook,
    language: Language,
    name: Term,
    columns: Sequence[Term],
    rows: Iterable[Sequence[Cell]],
) -> None:
    title = _NOT_IN_A_SHEETS_NAME.sub(" ", _in_words(name, language))
    sheet = book.add_worksheet(title[:_LONGEST_SHEETS_NAME])
    if language.direction == "rtl":
        sheet.right_to_left()
    # The built-in formats follow the computer's settings, so 7 March could be shown as 3/7.
    day = book.add_format({"num_format": "yyyy-mm-dd"})
    time = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
    headings = [_in_words(column, language) for column in columns]
    sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
    widths = [len(heading) for heading in headings]
    row = 0
    for row, cells in enumerate(taking_turns(rows), start=1):
        for column, cell in enumerate(cells):
            if cell in (None, ""):
                continue
            if isinstance(cell, _Text):
                text = _in_words(cell, language)
                sheet.write_string(row, column, text)  # `write` would make formulas and links
                widths[column] = max(widths[column], len(text))
            elif isinstance(cell, date):
                style = time if isinstance(cell, datetime) else day
                sheet.write_datetime(row, column, cell, style)
                widths[column] = max(widths[column], _WIDTH_OF_A_TIME)
            else:
                sheet.write_number(row, column, cell)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, _WIDEST) + 4)  # with its filter's button
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, row, len(columns) - 1)


def _in_words(text: _Text, language: Language) -> str:
    if isinstance(text, Term):
        return text.name if language is ENGLISH else language.write(text.label)
    return text if isinstance(text, str) else language.write(text)


def _for_csv(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    if isinstance(cell, _Text):
        return _FORMULA.sub("'", _in_words(cell, ENGLISH))
    return cell


def _download(content: bytes, mimetype: str, filename: str) -> Response:
    response = Response(content, mimetype=mimetype)
    names = {"filename": filename.encode("ascii", "ignore").decode()}
    if not filename.isascii():  # browsers prefer this one, which RFC 6266 describes
        names["filename*"] = f"UTF-8''{quote(filename)}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response
