"""Format 3. Tables' JSON is upgraded when it is read: see `app.tables.store.earlier_formats`."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """Add to the schema. No row is rewritten, so this is quick however much is stored."""
    _add_devices()
    _add_classes()


def _add_devices() -> None:
    op.create_table(
        "devices",
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, nullable=False),
        sa.Column("linked_at", sa.Double, nullable=False),
    )
    op.create_index("devices_by_person", "devices", ["person"])
    op.create_table(
        "links",
        sa.Column("key_hash", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("used_by", sa.Text),
    )


def _add_classes() -> None:
    def class_code() -> sa.Column[str]:
        of_class = sa.ForeignKey("classes.code", ondelete="CASCADE")
        return sa.Column("code", sa.Text, of_class, primary_key=True)

    def goes_with_its_desk() -> sa.ForeignKeyConstraint:
        desk = ["desks.code", "desks.lesson", "desks.pupil"]
        return sa.ForeignKeyConstraint(["code", "lesson", "pupil"], desk, ondelete="CASCADE")

    op.create_table(
        "classes",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("lesson_number", sa.Integer),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table("teachers", sa.Column("person", sa.Text, primary_key=True), class_code())
    op.create_index("teachers_by_code", "teachers", ["code"])
    op.create_table(
        "lessons",
        class_code(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("activity", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("began_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
    )
    op.create_table(
        "desks",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("lesson", sa.Integer, primary_key=True),
        sa.Column("pupil", sa.Integer, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("device", sa.Text),
        sa.Column("game_number", sa.Integer),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("earlier", sa.Text, nullable=False),
        sa.Column("work", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["code", "lesson"], ["lessons.code", "lessons.number"], ondelete="CASCADE"
        ),
    )
    op.create_table(
        "desk_games",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("lesson", sa.Integer, primary_key=True),
        sa.Column("pupil", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
        sa.Column("robot", sa.Text),
        sa.Column("work", sa.Text, nullable=False),
        sa.Column("finished_at", sa.Double),
        goes_with_its_desk(),
    )
    op.create_table(
        "name_requests",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("lesson", sa.Integer, nullable=False),
        sa.Column("pupil", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        goes_with_its_desk(),
    )
