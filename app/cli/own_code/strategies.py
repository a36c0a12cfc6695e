"""Reading the strategies that a command names, such as `perfect,My Ideas/mine.py:choose`.

Built-in names may be typed in any case. A path keeps its case, and may hold spaces and commas.
"""

import os.path
import re
from collections.abc import Iterator

from app.cli.own_code.strategy_files import load
from app.common.errors import Malformed
from app.common.text import split_list
from parlour.shut_the_box.live import LivePlayer
from parlour.shut_the_box.players import PLAYERS, BoxPlayer
from parlour.shut_the_box.rules import SEATS, ShutTheBox

_FILE = re.compile(r"(?P<path>.+?\.py):[^\s,;]*", re.IGNORECASE)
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
        file = _FILE.match(typed, word.start())
        if file and _is_one_path(file["path"], begins_with_player=known):
            yield file[0]
            end = file.end()
        elif known:
            yield from names
            end = word.end()
        else:
            raise Malformed(
                f"{word[0]} is not a strategy. Name one of {', '.join(PLAYERS)}, "
                "or a file and a function in it, as in mine.py:choose."
            )


def _is_one_path(text: str, begins_with_player: bool) -> bool:
    # Only the disk can tell whether "random ideas.py" is a file, or a player and then a file.
    exists = os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113 (these never raise)
    return exists or not (begins_with_player or re.search("[,;]", text))
