"""The Python in a file that someone has handed in, which may be a notebook, or from Notepad."""

import codecs
import json
import re
from contextlib import suppress
from pathlib import Path

from app.common.errors import Malformed


def read(path: Path) -> bytes:
    """What to compile. A notebook's lines are those of its code cells, one after another."""
    try:
        source = path.read_bytes()
    except OSError as problem:
        raise Malformed(f"Cannot read the file {path}: {problem.strerror}.") from None
    if path.suffix.lower() == ".ipynb":
        return _code_cells(source, path.name)
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return source.decode("utf-16", "replace").encode()
    return source


def line(file: str, number: int) -> str:
    """The code on one line of a file, or nothing if that has gone."""
    with suppress(Malformed, IndexError):
        return read(Path(file)).splitlines()[number - 1].decode("utf-8-sig", "replace").strip()
    return ""


def _code_cells(notebook: bytes, name: str) -> bytes:
    try:
        cells = json.loads(notebook)["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except (ValueError, LookupError, TypeError):
        raise Malformed(f"{name} is not a whole notebook.") from None
    # Lines such as "%matplotlib inline" and "!pip install" are for Jupyter, and are not Python.
    return re.sub(r"(?m)^(?=[%!])", "# ", code).encode(errors="replace")
