"""A position of Pontoon in a URL. It is written in one of two ways.

`free=5,6,5,0,5&total=14` counts the free squares of each value: five 1s, six 2s, and so on.
`grid=31245…&taken=cbk` is a real game: its 25 values, and the squares taken, lettered from a to y.
Either may have `limit` and `highest` beside it. How the grid was dealt no longer matters.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from string import ascii_lowercase

from app.common.errors import Illegal, Malformed
from app.common.text import read_number, read_numbers
from app.games.pontoon.play.options import WRONG_HIGHEST, WRONG_LIMIT
from parlour.draws import Draws
from parlour.messages import _
from parlour.pontoon.positions import GridPosition
from parlour.pontoon.puzzles import lay_out
from parlour.pontoon.rules import HIGHEST_VALUES, LIMITS, SQUARES, USUAL, Pontoon, PontoonGame

FIELDS = ("free", "total", "grid", "taken")

_NO_SUCH_GAME = _("No game has that grid with those squares taken.")


def of_position(position: GridPosition) -> dict[str, object]:
    """The fields that count the free squares."""
    counts = ",".join(str(position.free.count(value)) for value in position.rules.values)
    return {"free": counts, "total": position.total, **_of_rules(position.rules)}


def of_game(game: PontoonGame) -> dict[str, object]:
    """The fields that give a game's own grid."""
    grid = "".join(map(str, game.values))
    return {"grid": grid, "taken": letters(game.taken), **_of_rules(game.rules)}


def letters(squares: Iterable[int]) -> str:
    """Squares, in order, as a letter each."""
    return "".join(ascii_lowercase[square] for square in squares)


def read(fields: Mapping[str, str]) -> PontoonGame:
    """The game that the fields describe, with seat 0 to move. Nonsense raises `Malformed`."""
    rules = _read_rules(fields)
    if "grid" in fields:
        return _read_grid(fields["grid"], fields.get("taken", ""), rules)
    return laid_out(_read_position(fields, rules))


def laid_out(position: GridPosition) -> PontoonGame:
    """A grid for a position that has none. It is the same every time, and on every server."""
    return lay_out(position, Draws(f"{position.free} {position.total}"))


def after_letters(game: PontoonGame, taken: str) -> PontoonGame:
    """The game once these lettered squares are taken."""
    try:
        return reduce(PontoonGame.take, map(ascii_lowercase.find, taken), game)
    except (Illegal, Malformed):
        raise Malformed(_NO_SUCH_GAME) from None


def _of_rules(rules: Pontoon) -> dict[str, object]:
    if (rules.limit, rules.highest) == (USUAL.limit, USUAL.highest):
        return {}
    return {"limit": rules.limit, "highest": rules.highest}


def _read_rules(fields: Mapping[str, str]) -> Pontoon:
    limit = fields.get("limit") or str(USUAL.limit)
    highest = fields.get("highest") or str(USUAL.highest)
    return Pontoon(
        read_number(limit, WRONG_LIMIT, LIMITS[0], LIMITS[-1]),
        read_number(highest, WRONG_HIGHEST, HIGHEST_VALUES[0], HIGHEST_VALUES[-1]),
    )


def _read_grid(grid: str, taken: str, rules: Pontoon) -> PontoonGame:
    if len(grid) != len(SQUARES) or not set(grid).issubset(map(str, rules.values)):
        raise Malformed(_NO_SUCH_GAME)
    values = tuple(map(int, grid))
    if sum(values) <= rules.limit:
        raise Malformed(_NO_SUCH_GAME)
    return after_letters(PontoonGame(values, first=len(taken) % 2, rules=rules), taken)


def _read_position(fields: Mapping[str, str], rules: Pontoon) -> GridPosition:
    counts = read_numbers(
        fields.get("free", ""),
        _("A number of free squares must be a whole number from {lowest} to {highest}."),
        0,
        len(SQUARES),
    )
    if len(counts) != rules.highest:
        raise Malformed(_("The address must say how many squares of each value are free."))
    total = read_number(
        fields.get("total", ""),
        _("The total must be a whole number from {lowest} to {highest}."),
        0,
        rules.limit,
    )
    free: list[int] = []
    for value, count in zip(rules.values, counts, strict=True):
        free += [value] * count
    position = GridPosition(tuple(free), total, rules)
    if not position.can_arise:
        raise Malformed(_("No game has a total of {total} with those squares free.", total=total))
    return position
