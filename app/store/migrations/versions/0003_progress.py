"""Each browser's progress."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """Add to the schema. Games that are already over are not counted."""
    op.create_table(
        "progress",
        sa.Column("browser", sa.Text, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
    )
    op.create_table(
        "counted",
        sa.Column(
            "code", sa.Text, sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("browser", sa.Text, primary_key=True),
    )
    op.create_index("counted_by_browser", "counted", ["browser"])
