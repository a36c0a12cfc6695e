"""Why a move, or any other request, was refused."""

from parlour.messages import Message


class Refusal(Exception):
    """A request that changes nothing, and why."""

    def __init__(self, message: Message | str = "", *details: object) -> None:
        super().__init__(str(message), *details)
        self.message = message
        """For a page to translate. `str(refusal)` gives the same in English."""


class Malformed(Refusal):
    """It makes no sense in any position: square 99, or a word where a number belongs."""


class Illegal(Refusal):
    """It makes sense, but the rules or the table do not allow it now."""
