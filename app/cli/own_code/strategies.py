"""Reading the strategies that a command names, such as `perfect,My Ideas/mine.py:choose`.

Built-in names may be typed in any case. A path keeps its case, and may hold spaces and commas.
"""

import os.path
import re
from collections.abc import Iterator

from app.cli.own_code.strategy_files import file_and_name, load
from app.common.errors import Malformed
from app.common.text import split_list
from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.players import PLAYERS, BoxPlayer
from parlour.shut_the_box.rules import SEATS, ShutTheBox

_FILE = re.compile(r"[^,;]+?\.(py|ipynb)[^\s,;]*", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;]+")


def read_players(
    typed: str, rules: ShutTheBox, most: int = SEATS[-1]
) -> list[BoxPlayer | LivePlayer]:
    """The players that a list names. One that is named twice is loaded once."""
    names = list(_split(typed))
    if not 1 <= len(names) <= most:
        wanted = "one strategy" if most == 1 else f"1 to {most} players"
        raise Malformed(f"Name {wanted}, from: {', '.join(PLAYERS)}, FILE.py:NAME.")
    alone = len(names) == 1
    players = {name: PLAYERS.get(name) or load(name, rules, alone) for name in dict.fromkeys(names)}
    return [players[name] for name in names]


def _split(typed: str) -> Iterator[str]:
    end = 0
    while word := _WORD.search(typed, end):
        names = split_list(word[0].casefold())
        known = set(names).issubset(PLAYERS)
        # Only the disk can tell whether "random ideas.py" is a file, or a player and then a file.
        ends = [later.end() for later in _WORD.finditer(typed, word.start())][known:]
        file = next(filter(_is_file, (typed[word.start() : each] for each in ends)), None)
        if not (file or known) and (missing := _FILE.match(typed, word.start())):
            file = missing[0]  # loading it will say so
        if file:
            yield file
            end = word.start() + len(file)
        elif known:
            yield from names
            end = word.end()
        else:
            raise Malformed(
                f"{word[0]} is not a strategy. Name one of {', '.join(PLAYERS)}, "
                "or a file, as in mine.py or mine.py:choose."
            )


def _is_file(typed: str) -> bool:
    file = file_and_name(typed)[0]
    return os.path.isfile(os.path.expanduser(file))  # noqa: PTH111, PTH113 (these never raise)
