"""Format 2. A table's JSON is upgraded when it is read: see `app.store.format_1`."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Mark the database, so that a release which cannot read the new JSON refuses it."""
