"""The schema as it is today. Change it only together with a migration.

A column called `browser` holds the id of a person.
"""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("game_number", Integer),
    Column("state", Text, nullable=False),
    # These two follow from the game. They let the home page list tables without replaying any.
    Column("status", Text, nullable=False),
    Column("waiting_for", Text),  # people, with spaces between
    Column("milestone", Text),  # unused since format 4: an old SQLite cannot drop a column
)

games = Table(
    "games",
    metadata,
    Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("setup", Text, nullable=False),
    Column("log", Text, nullable=False),
    Column("match", Integer),  # the number of its match's first game
    # These are null until the game is over. They let it be listed without being replayed.
    Column("winners", Text),
    Column("result", Text),
    Column("finished_at", Double),
)

# Who belongs to each table. See `changes.as_outsider` for those who once did, or want to.
members = Table(
    "members",
    metadata,
    Column("browser", Text, primary_key=True),
    Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
    Index("members_by_code", "code"),
)

# Nothing is kept of a deleted table but its code, so that its guests can be told.
deleted = Table(
    "deleted",
    metadata,
    Column("code", Text, primary_key=True),
    Column("deleted_at", Double, nullable=False),
)

# The latest saves, for other processes to hear of: see `news.py`. A copy leaves these out.
news = Table(
    "news",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("topics", Text, nullable=False),
    Column("author", Text),
    Column("process", Text),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# One person's figures. They name no table and no other player, so they can outlive both.
progress = Table(
    "progress",
    metadata,
    Column("browser", Text, primary_key=True),
    Column("topic", Text, primary_key=True),  # "puzzles", or a kind and a group of its games
    Column("state", Text, nullable=False),
    Column("changed_at", Double, nullable=False),
)

# Whose figures a table's last finished game is in, so that an undo can take it out again.
counted = Table(
    "counted",
    metadata,
    Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
    Column("browser", Text, primary_key=True),
    Index("counted_by_browser", "browser"),
)

# The names that have played on one person's devices, and what each has done.
shelves = Table(
    "shelves",
    metadata,
    Column("person", Text, primary_key=True),
    Column("state", Text, nullable=False),
    Column("changed_at", Double, nullable=False),
)

# Which person each linked device is. A device that has never been linked has no row.
devices = Table(
    "devices",
    metadata,
    Column("device", Text, primary_key=True),
    Column("person", Text, nullable=False),
    Column("linked_at", Double, nullable=False),
    Index("devices_by_person", "person"),
)

# Private links. Only a hash of each key is kept, so a back-up has no link that works.
links = Table(
    "links",
    metadata,
    Column("key_hash", Text, primary_key=True),
    Column("person", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("used_by", Text),  # a device
)

# A class: its register, and the secret of its teacher's link. Only a teacher changes this row.
classes = Table(
    "classes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("lesson_number", Integer),
    Column("state", Text, nullable=False),
)

# This follows from each class's state. It finds a person's classes.
teachers = Table(
    "teachers",
    metadata,
    Column("person", Text, primary_key=True),
    Column("code", Text, ForeignKey("classes.code", ondelete="CASCADE"), primary_key=True),
    Index("teachers_by_code", "code"),
)

lessons = Table(
    "lessons",
    metadata,
    Column("code", Text, ForeignKey("classes.code", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("activity", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("began_at", Double, nullable=False),
    Column("ended_at", Double),  # null too for a lesson that was left to lapse
    Column("zone", Text),  # its teacher's time zone, if that is known
)

# One pupil in one lesson. Its `state` is a table's.
desks = Table(
    "desks",
    metadata,
    Column("code", Text, primary_key=True),
    Column("lesson", Integer, primary_key=True),
    Column("pupil", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("device", Text),
    Column("game_number", Integer),
    Column("state", Text, nullable=False),
    Column("earlier", Text, nullable=False),  # a summary of the games before the latest
    Column("work", Text, nullable=False),  # and of them all, which is what the teacher reads
    Column("stars", Text),  # what the pupil sees of those earlier games
    ForeignKeyConstraint(
        ["code", "lesson"], ["lessons.code", "lessons.number"], ondelete="CASCADE"
    ),
    Index("one_desk_for_a_device", "code", "lesson", "device", unique=True),
)


def _goes_with_its_desk() -> ForeignKeyConstraint:
    desk = ["desks.code", "desks.lesson", "desks.pupil"]
    return ForeignKeyConstraint(["code", "lesson", "pupil"], desk, ondelete="CASCADE")


# Kept apart from `games`, so that nothing which finds or lists tables can reach a pupil's games.
desk_games = Table(
    "desk_games",
    metadata,
    Column("code", Text, primary_key=True),
    Column("lesson", Integer, primary_key=True),
    Column("pupil", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("setup", Text, nullable=False),
    Column("log", Text, nullable=False),
    Column("robot", Text),
    Column("work", Text, nullable=False),
    Column("finished_at", Double),
    Column("level", Text),  # null until a game of format 3 has been summed up again
    Column("hints", Text),
    # These three are null unless the teacher has moved the game, or struck it out.
    Column("played_as_pupil", Integer),
    Column("played_as_number", Integer),
    Column("struck_out", Integer),
    _goes_with_its_desk(),
)

# The devices that have pressed a name which is in use, and wait for the teacher.
name_requests = Table(
    "name_requests",
    metadata,
    Column("code", Text, primary_key=True),
    Column("device", Text, primary_key=True),
    Column("lesson", Integer, nullable=False),
    Column("pupil", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("refused", Integer),  # 1 once the teacher has said no
    _goes_with_its_desk(),
    Index("one_device_for_a_number", "code", "number", unique=True),
)
