"""What the cookie says about who a browser is. See `app.devices.store` for linked devices.

The cookie's `browser` is a random id. Its `linked` says that the id may lead to another person, so
a browser that has never seen a private link is spared a look-up on every request.
"""

import hashlib
from typing import cast

from flask import session

from app.common.tokens import new_token


def device() -> str:
    """This browser's own id, which is made on its first visit."""
    if "browser" not in session:
        session["browser"] = new_token()
        session.permanent = True
    return cast(str, session["browser"])


def lasting_id() -> str:
    """The id that this browser began with, which a pupil's desk goes by. It gives no person."""
    return cast(str, session.get("first", device()))


def may_be_linked() -> bool:
    """Whether this browser has ever made or opened a private link."""
    return "linked" in session


def mark_as_maybe_linked() -> None:
    """From now on, look this browser's id up."""
    if not may_be_linked():
        session["linked"] = True


def linkable_device(person: str) -> str:
    """The id under which to list this browser among a person's devices.

    A browser whose id is the person's own takes another, or it could never be signed out. The new
    id follows from the old, so that a double tap makes only one.
    """
    if device() == person:
        session.setdefault("first", person)
        session["browser"] = hashlib.sha256(f"device {person}".encode()).hexdigest()[:32]
    mark_as_maybe_linked()
    return device()


def forget() -> None:
    """Make this browser a stranger."""
    session.clear()
    device()
