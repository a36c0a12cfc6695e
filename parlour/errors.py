"""Why a move, or any other request, was refused."""

from parlour.messages import Message


class Refusal(Exception):
    """A move or request was refused, and nothing changed. The message says why."""

    def __init__(self, message: Message | str = "", *details: object) -> None:
        super().__init__(str(message), *details)
        self.message = message
        """For a page to translate. `str(refusal)` gives the same in English."""


class Malformed(Refusal):
    """A request that could never be right: square 99, or a word where a number belongs."""


class Illegal(Refusal):
    """A request that makes sense, but is not allowed now: a square that is taken, say."""
