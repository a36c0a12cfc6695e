"""Columns and rows as a download: XLSX for people, and CSV for programs."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from flask import Response
from xlsxwriter import Workbook

Cell = str | int | float | date | datetime | None
"""A datetime has no time zone, because a spreadsheet's has none."""

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Where a spreadsheet could see a formula begin. Much of Europe splits a CSV at its semicolons,
# and takes no notice of the quotes that we put around a cell.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_WIDEST = 40
_WIDTH_OF_A_TIME = 17


class Sheet(NamedTuple):
    """One sheet of an XLSX file."""

    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def as_csv(
    name: str, today: date, columns: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> Response:
    """Download as NAME-2026-12-26.csv. Text that could run as a formula gets an apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(map(_for_csv, row) for row in rows)
    # Excel reads UTF-8 only after a byte-order mark.
    return _download(text.getvalue().encode("utf-8-sig"), "text/csv", f"{name}-{today}.csv")


def as_xlsx(
    name: str, today: date, columns: Sequence[str], rows: Iterable[Sequence[Cell]], *more: Sheet
) -> Response:
    """Download as NAME-2026-12-26.xlsx, with dates as dates, numbers as numbers, text as text."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for sheet in Sheet(name, columns, rows), *more:
            _add_sheet(book, *sheet)
    return _download(file.getvalue(), _XLSX, f"{name}-{today}.xlsx")


def _add_sheet(
    book: Workbook, name: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> None:
    sheet = book.add_worksheet(name)
    # The built-in formats 14 and 22 are a date, and a date and time, as the reader writes them.
    day, time = book.add_format({"num_format": 14}), book.add_format({"num_format": 22})
    sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
    widths = [len(column) for column in columns]
    row = 0
    for row, cells in enumerate(rows, start=1):
        for column, cell in enumerate(cells):
            if cell in (None, ""):
                continue
            if isinstance(cell, str):
                sheet.write_string(row, column, cell)  # `write` would make formulas and links
                widths[column] = max(widths[column], len(cell))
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


def _for_csv(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def _download(content: bytes, mimetype: str, filename: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response
