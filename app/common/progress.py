"""How slow work tells whoever is waiting how far it has got."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Given a label and a number of steps, a block with a function to call as steps are done."""


def unwatched(_label: str, _steps: int) -> AbstractContextManager[Callable[[int], None]]:
    """For when nobody is waiting."""
    return nullcontext(lambda _done: None)
