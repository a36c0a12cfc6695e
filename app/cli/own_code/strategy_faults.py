"""Reporting a fault in someone's strategy file: what went wrong, and on which of their lines."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import FrameType

import click

from app.cli.own_code import sources
from parlour.errors import Refusal
from parlour.shut_the_box.checking import BadAnswer
from parlour.shut_the_box.functions import StrategyFunction
from parlour.shut_the_box.rules import Boxes, Combination

_Line = tuple[str, int]
"""A file's path, and the number of a line in it."""


class StrategyFault(click.ClickException):
    """What went wrong in a strategy, and where."""

    def __init__(self, name: str, what: str, notes: Iterable[str], where: _Line | None) -> None:
        lines = [what, *notes]
        if where:
            file, number = where
            lines += [f"{file}, line {number}:", f"  {sources.line(file, number)}"]
        super().__init__(f"{name} failed. " + "\n  ".join(lines))
        self.what, self.where = what, where


def at_line(file: str, number: int) -> str:
    """Point to a line, briefly: "ann.py, line 3: return [roll]"."""
    return f"{Path(file).name}, line {number}: {sources.line(file, number)}"


class FaultFinder:
    """Turns whatever one strategy raises into a short error, in place of a traceback."""

    def __init__(self, name: str, is_authors_file: Callable[[str], bool]) -> None:
        self._name = name
        self._is_authors_file = cache(is_authors_file)
        self._last_call: FrameType | None = None
        self._uncallable_at: _Line | None = None
        self._class_at: _Line | None = None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """A block in which anything raised ends the command with such an error."""
        try:
            yield
        except BaseException as problem:  # sys.exit too, and Ctrl-C in a loop that never ends
            notes, where = getattr(problem, "__notes__", ()), self._line_of(problem)
            raise StrategyFault(self._name, _describe(problem), notes, where) from None

    def note_class(self, player: object) -> None:
        """Point to a `Player`'s class when it is not known which of its methods was wrong."""
        with suppress(OSError, TypeError):  # it was made without a class statement
            kind = type(player)
            file, number = inspect.getfile(kind), inspect.getsourcelines(kind)[1]
            self._class_at = (file, number) if self._is_authors_file(file) else None

    def watching(self, function: StrategyFunction) -> StrategyFunction:
        """The same function, watched for the two faults that leave no traceback inside it.

        A wrong answer is found only after the function has returned, and a wrong list of
        parameters fails before its first line.
        """

        def watched(open: Boxes, roll: int, options: list[Combination]) -> Iterable[int]:
            sys.setprofile(self._keep_frame)
            try:
                return function(open, roll, options)
            except TypeError as problem:
                if problem.__traceback__ and problem.__traceback__.tb_next:
                    raise  # from inside the function
                if code := getattr(function, "__code__", None):
                    self._uncallable_at = code.co_filename, code.co_firstlineno
                raise BadAnswer("It must take (open, roll, options).") from None
            finally:
                sys.setprofile(None)

        return watched

    def _keep_frame(self, frame: FrameType, event: str, _argument: object) -> None:
        # Once the call is over, its frame still says on which line it returned.
        if event == "call" and self._is_authors_file(frame.f_code.co_filename):
            self._last_call = frame
            sys.setprofile(None)  # so that the rest of the call runs at full speed

    def _line_of(self, problem: BaseException) -> _Line | None:
        """The innermost of the author's lines that led to a problem."""
        if self._uncallable_at:
            return self._uncallable_at
        frames = list(traceback.walk_tb(problem.__traceback__))
        if self._last_call and isinstance(problem, BadAnswer):
            frames.append((self._last_call, self._last_call.f_lineno))
        lines = [(frame.f_code.co_filename, number) for frame, number in frames]
        if isinstance(problem, SyntaxError) and problem.filename and problem.lineno:
            lines.append((problem.filename, problem.lineno))
        own = (line for line in reversed(lines) if self._is_authors_file(line[0]))
        return next(own, self._class_at)


def _describe(problem: BaseException) -> str:
    match problem:
        case Refusal():
            return str(problem)
        case SystemExit():
            return f"It stopped the program, with sys.exit({problem.code!r})."
        case KeyboardInterrupt():
            return "It was interrupted."
        case EOFError(args=("EOF when reading a line",)):
            return "It calls input(), and nobody is there to type (EOFError). Take that out."
        case SyntaxError():
            return f"{type(problem).__name__}: {problem.msg}"
    return f"{type(problem).__name__}: {problem}".removesuffix(": ")
