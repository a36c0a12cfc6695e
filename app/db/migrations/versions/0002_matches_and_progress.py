"""Format 2. A table's JSON is upgraded when it is read: see `app.tables.store.earlier_formats`."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Add to the schema. No row is rewritten, so this is quick however much is stored."""
    op.create_table(
        "deleted",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("deleted_at", sa.Double, nullable=False),
    )
    op.add_column("tables", sa.Column("milestone", sa.Text))
    op.add_column("games", sa.Column("match", sa.Integer))
    op.add_column("games", sa.Column("result", sa.Text))
    op.add_column("games", sa.Column("finished_at", sa.Double))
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
