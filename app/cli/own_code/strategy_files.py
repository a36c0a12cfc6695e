"""Loading someone's own strategy, which a command names as `FILE.py:NAME` or by its file alone."""

import inspect
import os.path
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from app.cli.own_code import sources
from app.cli.own_code.scripts import Script
from app.cli.own_code.strategy_faults import FaultFinder
from app.common.errors import Malformed
from parlour.game import Player
from parlour.shut_the_box.functions import FunctionPlayer
from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.players import BoxPlayer
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.strategies import as_player, prepare


def file_and_name(typed: str) -> tuple[str, str | None]:
    """Split `FILE:NAME`, in which the name may be left out. The colon of a drive is the file's."""
    named = re.fullmatch(r"(..+):([^:/\\]*)", typed)
    return (named[1], named[2]) if named else (typed, None)


def load(typed: str, rules: ShutTheBox, alone: bool) -> BoxPlayer | LivePlayer:
    """Run the file, and get its strategy ready to play, `alone` or against others."""
    file, name = file_and_name(typed)
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (Path's raises for an unknown user)
    if name is None:
        return _load(path, typed, _find_entry, rules, alone)
    return _load(path, typed, lambda module: _find(module, name, file), rules, alone)


def load_entry(path: Path, rules: ShutTheBox) -> BoxPlayer | LivePlayer:
    """Run a file, and get its `choose`, or else its only strategy, ready to play alone."""
    return _load(path, path.name, _find_entry, rules, alone=True)


def _load(
    path: Path, label: str, find: Callable[[ModuleType], object], rules: ShutTheBox, alone: bool
) -> BoxPlayer | LivePlayer:
    source = sources.read(path)
    path = path.resolve()
    script = Script(path)
    faults = FaultFinder(label, script.owns)

    @contextmanager
    def surroundings() -> Iterator[None]:
        with script.running(), faults.reporting():
            yield

    with surroundings():
        # Not imported: Python's cached copy would hide an edit made within the same second.
        exec(compile(source, path, "exec"), vars(script.module))
    strategy = find(script.module)
    with surroundings():
        player = as_player(strategy)
        if not isinstance(player, FunctionPlayer):
            faults.note_class(player)
    if isinstance(player, FunctionPlayer):
        player = FunctionPlayer(faults.watching(player.function))
    return prepare(player, rules, alone=alone, name=label, surroundings=surroundings)


def _find(module: ModuleType, name: str, file: str) -> object:
    found = vars(module).get(name)
    if callable(found) or hasattr(found, "choose"):
        return found
    defined = [
        key
        for key, value in vars(module).items()
        if inspect.isfunction(value)
        or (inspect.isclass(value) and value.__module__ == module.__name__)
    ]
    advice = f" It has: {', '.join(defined)}." if defined else ""
    raise Malformed(f"{file} has no function or class named {name!r}.{advice}")


def _find_entry(module: ModuleType) -> object:
    if _is_usable(choose := vars(module).get("choose")):
        return choose
    own = {
        name: value
        for name, value in vars(module).items()
        if not name.startswith("_") and _is_usable(value) and _is_made_in(module, value)
    }
    # Beside a strategy there may be helpers. Alone, a function is tried, so that its fault is told.
    found = {name: value for name, value in own.items() if _is_like_a_strategy(value)} or own
    # A class is not another strategy if the file only uses it, to make an object or a subclass.
    used = {base for value in found.values() for base in _classes_behind(value)}
    names = {
        id(value): name  # one strategy may have two names
        for name, value in found.items()
        if not (inspect.isclass(value) and value in used)
    }.values()
    if len(names) == 1:
        return found[next(iter(names))]
    if names:
        raise Malformed(f"It could mean any of {', '.join(names)}. Name the strategy choose.")
    raise Malformed("It has no strategy. Write one as: def choose(open, roll, options)")


def _is_usable(value: object) -> bool:
    return not inspect.ismodule(value) and (callable(value) or hasattr(value, "choose"))


def _is_made_in(module: ModuleType, value: object) -> bool:
    """Whether something was not merely imported, as `from random import choice` is."""
    return isinstance(value, Player) or getattr(value, "__module__", None) == module.__name__


def _is_like_a_strategy(value: Any) -> bool:
    if hasattr(value, "choose"):
        return True
    if inspect.isclass(value):
        return "__call__" in dir(value)
    try:
        inspect.signature(value).bind("open", "roll", "options")
    except (TypeError, ValueError):
        return False
    return True


def _classes_behind(value: object) -> tuple[type, ...]:
    return value.__mro__[1:] if inspect.isclass(value) else type(value).__mro__
