"""What a class's saves are news of: see `app.db.news`."""

from app.db.news import topic


def of_class(code: str) -> str:
    """Anything that the teacher changes."""
    return topic("class", code)


def of_work(code: str) -> str:
    """Any pupil's press."""
    return topic("work", code)


def of_names(code: str) -> str:
    """A name being asked for, or changing hands."""
    return topic("names", code)


def of_desk(code: str, pupil: int) -> str:
    """One pupil's desk."""
    return topic("desk", code, pupil)
