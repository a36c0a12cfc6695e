"""What can go wrong. Each message is a plain sentence, fit to show to whoever caused it."""

from parlour.errors import Illegal as Illegal
from parlour.errors import Malformed as Malformed
from parlour.errors import Refusal as Refusal


class Stale(Refusal):
    """It came from a page that the table has moved on from."""


class NoSuchTable(Exception):
    """No table has that code."""


class TableDeleted(NoSuchTable):
    """There was one, and its host deleted it."""


class NoSuchClass(Exception):
    """No class has that code."""


class Unreadable(Exception):
    """Something stored is damaged."""


class Unavailable(Exception):
    """The database is locked, full or away. Trying again may work."""


class BadLink(Refusal):
    """A private link is wrong, used or too old."""


class Overtaken(Exception):
    """Another request saved first, so nothing was saved. See `retrying.py`."""


class Relinked(Exception):
    """The device became another person while its request was under way. Nothing was saved."""


class Busy(Exception):
    """The server is doing all the heavy work that it will. Trying again soon will work."""


class CannotStart(Exception):
    """A setting, folder or database needs the operator's attention."""
