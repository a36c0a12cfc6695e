"""Loading someone's own strategy, which a command names as `FILE.py:NAME`."""

import inspect
import os.path
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from app.cli.scripts import Script
from app.cli.strategy_faults import FaultFinder
from app.errors import Malformed
from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.players import BoxPlayer
from parlour.shut_the_box.rules import ShutTheBox
from parlour.shut_the_box.strategies import FunctionPlayer, as_player, prepare


def load(typed: str, rules: ShutTheBox, alone: bool) -> BoxPlayer | LivePlayer:
    """Run the file, and get its strategy ready to play, `alone` or against others."""
    file, _, name = typed.rpartition(":")  # the last colon, as C:\mine.py has another
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (Path's raises for an unknown user)
    try:
        source = path.read_bytes()
    except OSError as problem:
        raise Malformed(f"Cannot read the file {file}: {problem.strerror}.") from None
    path = path.resolve()
    script = Script(path)
    faults = FaultFinder(typed, script.owns)

    @contextmanager
    def surroundings() -> Iterator[None]:
        with script.running(), faults.reporting():
            yield

    with surroundings():
        # Not imported: Python's cached copy would hide an edit made within the same second.
        exec(compile(source, path, "exec"), vars(script.module))
    strategy = _find(script.module, name, file)
    with surroundings():
        player = as_player(strategy)
    if isinstance(player, FunctionPlayer):
        player = FunctionPlayer(faults.watching(player.function))
    return prepare(player, rules, alone=alone, name=typed, surroundings=surroundings)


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
