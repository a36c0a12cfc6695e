"""Running someone's `FILE.py:NAME`, and saying briefly where it went wrong."""

import inspect
import linecache
import os.path
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType, ModuleType

import click

from app.errors import Malformed
from parlour.shut_the_box.rehearsal import BadAnswer, FunctionPlayer, Rehearsed, Strategy
from parlour.shut_the_box.rules import Boxes, Combination, ShutTheBox

_MODULE = "__strategy__"  # not the file's own name, which could be "random"


def load(typed: str, rules: ShutTheBox) -> Rehearsed:
    """Run the file and collect all of the function's answers. It is never called after this."""
    shown, _, name = typed.rpartition(":")  # the last colon, as C:\mine.py has another
    path = Path(os.path.expanduser(shown))  # noqa: PTH111 (Path's raises for an unknown user)
    try:
        source = path.read_bytes()
    except OSError as problem:
        raise Malformed(f"Cannot read the file {shown}: {problem.strerror}.") from None
    path = path.resolve()
    watch = _Watch(path.parent)
    with _as_script(path) as module:
        with _explained(typed, watch):
            # Not imported: a cached copy would hide an edit made within the same second.
            exec(compile(source, path, "exec"), vars(module))
        strategy = _find(module, name, shown)
        _check_arguments(strategy, typed)
        with _explained(typed, watch):
            return Rehearsed(FunctionPlayer(watch.over(strategy)), rules, typed)


def _find(module: ModuleType, name: str, shown: str) -> Strategy:
    found = vars(module).get(name)
    if isinstance(found, type):
        raise Malformed(f"{name} is a class. Name a function, or use parlour.rate({name}()).")
    if not callable(found):
        functions = [key for key, value in vars(module).items() if inspect.isfunction(value)]
        advice = f" It has: {', '.join(functions)}." if functions else ""
        raise Malformed(f"{shown} has no function named {name!r}.{advice}")
    strategy: Strategy = found
    return strategy


def _check_arguments(strategy: Strategy, typed: str) -> None:
    # Such a call fails before the function's first line, so no traceback would point there.
    if inspect.isfunction(strategy):
        try:
            inspect.signature(strategy, follow_wrapped=False).bind("open", "roll", "options")
        except TypeError:
            where = strategy.__code__.co_filename, strategy.__code__.co_firstlineno
            raise _failure(typed, ["It must take (open, roll, options)."], where) from None


@contextmanager
def _as_script(path: Path) -> Iterator[ModuleType]:
    """A module that can import its neighbours, and leaves none for the next file to mistake."""
    folder, search_path, loaded = path.parent, sys.path.copy(), set(sys.modules)
    sys.modules[_MODULE] = module = ModuleType(_MODULE)
    module.__file__ = str(path)
    sys.path.insert(0, str(folder))
    try:
        with redirect_stdout(sys.stderr), chdir(Path.cwd()):
            yield module
    finally:
        sys.path[:] = search_path
        new = set(sys.modules) - loaded
        own = {name for name in new if (folder / f"{name}.py").exists() or (folder / name).is_dir()}
        for name in new:
            if name == _MODULE or name.partition(".")[0] in own:
                del sys.modules[name]


class _Watch:
    """Finds its author's own line. A wrong answer raises nothing there, so has no traceback."""

    def __init__(self, folder: Path) -> None:
        self._folder = str(folder)
        self._last_call: FrameType | None = None

    def over(self, strategy: Strategy) -> Strategy:
        """The same strategy, but keeping the frame of its latest call."""

        def watched(open: Boxes, roll: int, options: list[Combination]) -> Iterable[int]:
            sys.setprofile(self._keep)
            try:
                return strategy(open, roll, options)
            finally:
                sys.setprofile(None)

        return watched

    def line_of(self, problem: BaseException) -> tuple[str, int] | None:
        """The file and line at which it was raised or, failing that, of the last return."""
        frames = [*traceback.walk_tb(problem.__traceback__)]
        if self._last_call and isinstance(problem, BadAnswer):
            frames.append((self._last_call, self._last_call.f_lineno))
        lines = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(problem, SyntaxError) and problem.filename and problem.lineno:
            lines.append((problem.filename, problem.lineno))
        return next((line for line in reversed(lines) if self._is_own(line[0])), None)

    def _keep(self, frame: FrameType, event: str, _: object) -> None:
        if event == "call" and self._is_own(frame.f_code.co_filename):
            self._last_call = frame
            sys.setprofile(None)  # so that the rest of the call runs at full speed

    def _is_own(self, file: str) -> bool:
        return file.rpartition(os.sep)[0] == self._folder.rstrip(os.sep)


@contextmanager
def _explained(typed: str, watch: _Watch) -> Iterator[None]:
    try:
        yield
    except BaseException as problem:  # sys.exit too, and Ctrl-C in a loop that never ends
        lines = [_what(problem), *getattr(problem, "__notes__", ())]
        raise _failure(typed, lines, watch.line_of(problem)) from None


def _failure(typed: str, lines: list[str], where: tuple[str, int] | None) -> click.ClickException:
    if where:
        file, number = where
        lines = [*lines, f"{file}, line {number}:", f"  {linecache.getline(file, number).strip()}"]
    return click.ClickException(f"{typed} failed. " + "\n  ".join(lines))


def _what(problem: BaseException) -> str:
    match problem:
        case BadAnswer():
            return str(problem)
        case SystemExit():
            return f"It stopped the program, with sys.exit({problem.code!r})."
        case KeyboardInterrupt():
            return "It was interrupted."
        case SyntaxError():
            return f"{type(problem).__name__}: {problem.msg}"
    return f"{type(problem).__name__}: {problem}".removesuffix(": ")
