"""Load, decide, save: and if another request has saved first, all three again."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from app.common.errors import Overtaken, Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# Every lost race means that someone else's change was saved, so a full table of guests who all
# join at once needs at most one attempt for each of them.
_ATTEMPTS = 200


def retried(change: Callable[P, T]) -> Callable[P, T]:
    """Call `change` again whenever it is `Overtaken`. So it must load afresh each time."""

    @wraps(change)
    def until_saved(*arguments: P.args, **named: P.kwargs) -> T:
        for _attempt in range(_ATTEMPTS):
            with suppress(Overtaken):
                return change(*arguments, **named)
        raise Unavailable("Too many requests are changing the same thing at once.")

    return until_saved
