"""Format 4. Its JSON is format 3's, with more keys that all have defaults."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """Add to the schema, first settling the rows that a race had left in conflict with it."""
    op.add_column("lessons", sa.Column("zone", sa.Text))
    op.add_column("desks", sa.Column("stars", sa.Text))
    op.add_column("name_requests", sa.Column("refused", sa.Integer))
    # `app.classes.store.upgrading` fills in each game's level, as it sums the game up again.
    for name in "level", "hints":
        op.add_column("desk_games", sa.Column(name, sa.Text))
    for name in "played_as_pupil", "played_as_number", "struck_out":
        op.add_column("desk_games", sa.Column(name, sa.Integer))
    op.create_table(
        "shelves",
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
    )

    # A device that got two desks keeps the one that it used last. The other keeps its work.
    op.execute(
        """
        UPDATE desks SET device = NULL WHERE EXISTS (
            SELECT 1 FROM desks AS other
            WHERE other.code = desks.code AND other.lesson = desks.lesson
            AND other.device = desks.device
            AND (other.changed_at, other.pupil) > (desks.changed_at, desks.pupil)
        )
        """
    )
    op.create_index("one_desk_for_a_device", "desks", ["code", "lesson", "device"], unique=True)

    # Of two devices that show the teacher the same number, one must ask again.
    op.execute(
        """
        DELETE FROM name_requests WHERE EXISTS (
            SELECT 1 FROM name_requests AS other
            WHERE other.code = name_requests.code AND other.number = name_requests.number
            AND other.device > name_requests.device
        )
        """
    )
    op.create_index("one_device_for_a_number", "name_requests", ["code", "number"], unique=True)

    op.create_table(
        "news",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("topics", sa.Text, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("process", sa.Text),
    )
