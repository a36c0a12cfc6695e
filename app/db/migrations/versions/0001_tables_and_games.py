"""Format 1: tables, their games, their members, and facts about the installation."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    """Create the schema."""
    op.create_table(
        "tables",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("game_number", sa.Integer),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("waiting_for", sa.Text),
    )
    op.create_table(
        "games",
        _table_code(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
        sa.Column("winners", sa.Text),
    )
    op.create_table("members", sa.Column("browser", sa.Text, primary_key=True), _table_code())
    op.create_index("members_by_code", "members", ["code"])
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )


def _table_code() -> sa.Column[str]:
    table = sa.ForeignKey("tables.code", ondelete="CASCADE")
    return sa.Column("code", sa.Text, table, primary_key=True)
