"""Finding a tournament's entries among what a class has handed in. Nobody is left out in silence.

Moodle exports `Ada Quill_123_assignsubmission_file/strategy.py`, and Teams exports
`Ada Quill/The task/Version 2/strategy.py`. So a folder with one strategy gives it its name.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.cli.own_code import sources
from app.common.errors import Malformed

_PYTHON = re.compile(r"\.(py|ipynb|py\.txt)$", re.IGNORECASE)
_MOODLES_ENDING = re.compile(r"_\d+_assignsubmission_.*")
_VERSION = re.compile(r"Version (\d+)")
_NOBODYS = ("desktop.ini", "Thumbs.db")


class Submission(NamedTuple):
    """A file to rate, or else something that was handed in and cannot be."""

    name: str
    path: Path
    problem: str = ""


def submissions_in(paths: Iterable[Path]) -> list[Submission]:
    """Each once, under a name of its own. A file that is named outright is always tried."""
    found: list[Submission] = []
    for path in paths:
        found += _in_folder(path) if path.is_dir() else [Submission(_name_of(path), path)]
    if not found:
        raise Malformed("There are no .py files there.")
    return _told_apart(list({each.path.resolve(): each for each in found}.values()))


def _in_folder(folder: Path, is_pupils: bool = False) -> list[Submission]:
    try:
        inside = sorted(path for path in folder.iterdir() if not _is_set_aside(path))
    except OSError as error:
        return [Submission(_name_of(folder), folder, f"It cannot be read: {error.strerror}.")]
    if is_pupils:
        inside = _without_helpers(_without_earlier_versions(inside))
    found = []
    for path in inside:
        if path.is_dir():
            found += _of_pupil(path)
        else:
            problem = "" if _is_python(path) else _why_not_python(path)
            found.append(Submission(_name_of(path), path, problem))
    return found


def _of_pupil(folder: Path) -> list[Submission]:
    name = _name_of(folder)
    if folder.resolve() in (above.resolve() for above in folder.parents):
        return []  # a link to a folder that is being searched already
    found = _in_folder(folder, is_pupils=True)
    strategies = [each for each in found if not each.problem]
    has_folders = any(each.path.is_dir() for each in found)  # which may be other pupils'
    if len(strategies) == 1 and (strategies[0].path.parent == folder or not has_folders):
        return [Submission(name, strategies[0].path)]
    if not strategies and not (has_folders and len(found) > 1):
        held = ", ".join(each.path.name for each in found) or "nothing"
        return [Submission(name, folder, f"The folder has no Python file. It has: {held}.")]
    return [each._replace(name=str(Path(name, each.name))) for each in found]


def _is_set_aside(path: Path) -> bool:
    """Such as _helper.py, .git and __MACOSX, or a virtual environment."""
    if path.name.startswith((".", "_")) or path.name in _NOBODYS:
        return True
    with suppress(OSError):
        return (path / "pyvenv.cfg").exists()
    return False


def _without_earlier_versions(paths: list[Path]) -> list[Path]:
    versions = {path: int(m[1]) for path in paths if (m := _VERSION.fullmatch(path.name))}
    return [p for p in paths if p not in versions or versions[p] == max(versions.values())]


def _without_helpers(paths: list[Path]) -> list[Path]:
    """A file that a neighbour imports is a part of that one, unless it has a `choose` itself."""
    code = {path: _code_in(path) for path in paths if _is_python(path)}
    imported = {
        word
        for path, text in code.items()
        for statement in re.findall(r"(?m)^\s*(?:import|from)\s.*", text)
        for word in re.findall(r"\w+", statement)
        if word != path.stem
    }
    return [p for p in paths if p.stem not in imported or "def choose(" in code.get(p, "")]


def _is_python(path: Path) -> bool:
    if not path.is_file():
        return False
    if _PYTHON.search(path.name):
        return True
    is_plain = path.suffix.lower() in ("", ".txt")
    return is_plain and re.search(r"(?m)^\s*def \w+\(", _code_in(path)) is not None


def _code_in(path: Path) -> str:
    with suppress(Malformed):  # which is reported when it is rated
        return sources.read(path).decode("utf-8-sig", "replace")
    return ""


def _why_not_python(path: Path) -> str:
    if path.suffix.lower() == ".zip":
        return "It is a zip file. Unzip it first."
    return "It is not a Python file or a notebook."


def _name_of(path: Path) -> str:
    return _MOODLES_ENDING.sub("", _PYTHON.sub("", path.name))


def _told_apart(found: list[Submission]) -> list[Submission]:
    """Namesakes take their folders' names if each is alone there, or else their paths."""
    per_folder = Counter(each.path.parent for each in found if not each.problem)
    in_company = {each.name for each in found if per_folder[each.path.parent] != 1}

    def by_folder(each: Submission) -> str:
        folder = each.path.parent
        if each.name in in_company:
            return str(folder / _name_of(each.path))
        return _name_of(folder.resolve()) if each.name == _name_of(each.path) else each.name

    return _renamed(_renamed(found, by_folder), lambda each: str(each.path))


def _renamed(found: list[Submission], new_name: Callable[[Submission], str]) -> list[Submission]:
    uses = Counter(each.name for each in found)
    return [each._replace(name=new_name(each)) if uses[each.name] > 1 else each for each in found]
