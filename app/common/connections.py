"""What both of Parlour's servers, gunicorn and `parlour serve`, need to hold many connections."""

import sys
from contextlib import suppress

MOST_CONNECTIONS = 10_000

_FILES_FOR_THE_REST = 100  # the database, templates and logs


def allow_connections() -> int:
    """Ask the system for enough open files, and say how many connections they allow.

    Each connection is an open file, and the 256 that macOS allows at first are too few for a class.
    """
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + _FILES_FOR_THE_REST
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return min(MOST_CONNECTIONS, allowed - _FILES_FOR_THE_REST)


def most_held(connections: int) -> int:
    """How many of them may be held requests. Each of those pages needs another for its presses."""
    return connections // 2
