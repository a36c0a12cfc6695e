"""One pupil in one lesson: which device they are on, the game in front of them, and their work.

The actions here take a `Desk` and a `Press`, and return the changed desk or raise a `Refusal`.
"""

from msgspec import Struct
from msgspec.structs import replace

from app.classes.model.activity import PUPIL
from app.classes.model.classroom import Lesson
from app.classes.model.work import Work
from app.common.errors import Illegal
from app.tables.model import play
from app.tables.model.kind import Button
from app.tables.model.rounds import Lineup, Round
from app.tables.model.table import Options, Press, Seat, Table
from parlour.messages import _

OWNER = "pupil"
"""The person who plays at every desk's table. No browser has this id, so the games stay the
pupil's whichever device they use, and are never any device's own."""


class Desk(Struct, frozen=True):
    """Its table's version and time are the desk's too."""

    lesson: Lesson
    pupil: int
    table: Table
    device: str | None = None
    earlier: Work = Work()
    """In the lesson's games before the one on the table."""
    latest: Work = Work()
    """In the game on the table."""

    @property
    def work(self) -> Work:
        """In the whole lesson so far."""
        return self.earlier.followed_by(self.latest)

    @property
    def robot(self) -> str | None:
        """The strategy that the pupil is playing against, if any."""
        return self.table.seats[-1].computer if self.table.seats else None


def empty(code: str, lesson: Lesson, pupil: int) -> Desk:
    """A desk as the lesson begins, with no device and no game."""
    options = Options(hints=lesson.activity.has_hints)
    kind, began = lesson.activity.kind, lesson.began_at
    return Desk(lesson, pupil, Table(code, kind, lesson.rules, OWNER, options, changed_at=began))


def sit_down(desk: Desk, press: Press, device: str) -> Desk:
    """Give a free desk to a device. Anyone can press a name, so it shows nothing already played."""
    if desk.table.round and desk.table.seat(PUPIL).moved_at is None:
        return hand_over(desk, press, device)
    return _deal(replace(desk, device=device), press)


def hand_over(desk: Desk, press: Press, device: str) -> Desk:
    """Move the desk to another device, with its game as it stands."""
    return _played(replace(desk, device=device), desk.table, press)


def give_back(desk: Desk, press: Press) -> Desk:
    """Say "That's not me". Whatever was played stays with the name."""
    return _played(replace(desk, device=None), desk.table, press)


def move(desk: Desk, press: Press, button: Button) -> Desk:
    """Press one of the game's own buttons."""
    return _played(desk, play.move(desk.table, press, button), press)


def ask_for_hint(desk: Desk, press: Press) -> Desk:
    """Note that this game had a hint."""
    return _played(desk, play.ask_for_hint(desk.table, press), press)


def next_game(desk: Desk, press: Press) -> Desk:
    """Begin another game. One that is going badly cannot be thrown away."""
    desk.table.require_same_board(press)
    if desk.table.status == "playing":
        raise Illegal(_("Finish this game first."))
    return _deal(desk, press)


def _deal(desk: Desk, press: Press) -> Desk:
    activity, table, so_far = desk.lesson.activity, desk.table, desk.work
    if table.status == "playing" and desk.latest.missed:
        so_far = replace(so_far, run=0)  # walking away from a lost game must not save a run of wins
    seats = [Seat(PUPIL, OWNER)]
    if robot := activity.robot(so_far):
        seats.append(Seat(PUPIL + 1, computer=robot))
    number, game = table.games_begun + 1, activity.deal(table.rules, press.rng)
    lineup = Lineup(tuple(seat.id for seat in seats))
    dealt = replace(
        table,
        seats=tuple(seats),
        round=Round(table.kind, number, table.rules, lineup, game, game.log),
        games_begun=number,
        cleared=table.next_moment(press),
    )
    return _played(replace(desk, earlier=so_far), dealt, press)


def _played(desk: Desk, table: Table, press: Press) -> Desk:
    """Let any robot reply, give the desk its next version, and sum up this one game again."""
    # A lesson has no Undo: a slip is what the teacher needs to know about.
    table = replace(play.settle(desk.table, table, press), undoable=None)
    desk = replace(desk, table=table)
    if table.round is None:
        return desk
    latest = desk.lesson.activity.work_in(table.round, table.seat(PUPIL).pending, desk.robot)
    return replace(desk, latest=latest)
