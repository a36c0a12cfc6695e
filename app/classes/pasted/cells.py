"""Splitting pasted text into rows of cells."""

import csv
import io

import regex

from app.classes.pasted import notes
from app.common.errors import Malformed
from parlour.messages import _

MOST_CHARACTERS = 100_000
MOST_ROWS = 500
MOST_COLUMNS = 200

_LONGEST_CELL = 500  # far more than any name, so that the rest is not worth searching
_UNSEEN = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\ufeff\u200b--\s]", regex.VERSION1)
_OTHER_SPACE = regex.compile(r"[^\S\t\n]")
_ARABIC_AND_WIDE = str.maketrans("\u060c\u061b\uff0c\u3001\uff1b", ",;,,;")
_AND = regex.compile(r",? (?:and|et|und|&) ")
# "Ada Quill <aq@example.org>" or an address alone, as a mail program lists them.
_RECIPIENT = regex.compile(rf"([^<>@;\n]{{0,200}}+)<{notes.ADDRESS}>|({notes.ADDRESS})")


def split(pasted: str) -> tuple[list[list[str]], str]:
    """The rows that are not blank, all of one width, and what separated their cells."""
    if len(pasted) > MOST_CHARACTERS:
        raise _too_much()
    text = "\n".join(_UNSEEN.sub("", pasted).splitlines())
    text = _OTHER_SPACE.sub(" ", text).translate(_ARABIC_AND_WIDE).strip(" \n")
    separator = ""
    if not (rows := _recipients(text)):
        if "\n" not in text:
            text = _one_on_each_line(text)
        separator = _separator(text)
        rows = [row for row in _read(text, separator) if any(row)]
    width = max(map(len, rows), default=0)
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        raise _too_much()
    return [row + [""] * (width - len(row)) for row in rows], separator


def _too_much() -> Malformed:
    return Malformed(
        _("That is too much to read. Paste the rows of one class, with fewer columns.")
    )


def _recipients(text: str) -> list[list[str]]:
    """The people in a list of e-mail addresses, if that is all that the text is."""
    if "@" not in text or _RECIPIENT.sub("", text).strip(",; \t\n"):
        return []
    return [
        [name.rpartition(":")[2].strip(",'\" \t") or address]  # without "To:"
        for name, address in _RECIPIENT.findall(text)
    ]


def _one_on_each_line(line: str) -> str:
    """Turn "Ada, Ben, Cy" into three lines, but leave "Quill, Ada" and one row of a table."""
    separator = next((each for each in "\t;" if each in line.rstrip(";")), ",")
    listed = _AND.sub(",", line) if separator == "," and "," in line else line
    items = [item for row in _read(listed, separator) for item in row if item]
    if separator == "\t" or "@" in line:
        is_list = len(items) > 2 and all(map(notes.could_be_name, items))
    else:
        is_list = len(items) > 2 or separator == ";"
    return "\n".join(items) if is_list else line


def _separator(text: str) -> str:
    """Whichever splits most rows. Tabs are favoured, as only a stray one is ever in a cell."""
    split_by = {each: sum(any(row[1:]) for row in _read(text, each)) for each in "\t;,"}
    return "\t" if text.count("\t") > 1 else max(split_by, key=split_by.__getitem__)


def _read(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text).readlines()
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quotation mark, which would swallow every line after it
        rows = list(csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE))
    return [[_unquoted(cell[:_LONGEST_CELL].strip().rstrip(",; ")) for cell in row] for row in rows]


def _unquoted(cell: str) -> str:
    is_quoted = cell.startswith('"') and cell.endswith('"')
    return cell.strip('"') if is_quoted or cell.count('"') == 1 else cell
