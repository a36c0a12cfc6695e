"""One pupil in one lesson: which device they are on, the game in front of them, and their work.

The actions here take a `Desk` and a `Press`, and return the changed desk or raise a `Refusal`.
"""

from msgspec import Struct
from msgspec.structs import replace

from app.classes.model.activity import PUPIL, Activity, Playing
from app.classes.model.classroom import Lesson, Pupil
from app.classes.model.work import ByLevel, Work, with_game
from app.common.errors import Illegal
from app.tables.model import play
from app.tables.model.kind import Button
from app.tables.model.rounds import Lineup, Round
from app.tables.model.table import Options, Press, Seat, Table
from parlour.messages import _

OWNER = "pupil"
"""The person who plays at every desk's table. No browser has this id, so the games stay the
pupil's whichever device they use, and are never any device's own."""


class Stars(Struct, frozen=True, omit_defaults=True):
    """What a child sees of their own work. It only grows, and slips take nothing away."""

    solved: int = 0
    wins: int = 0


class Desk(Struct, frozen=True):
    """Its table's version and time are the desk's too, and its rules are the pupil's level."""

    lesson: Lesson
    pupil: int
    table: Table
    device: str | None = None
    earlier: ByLevel = {}
    """In the lesson's games before the one on the table."""
    latest: Work = Work()
    """In the game on the table."""
    hints: frozenset[int] = frozenset()
    """How long that game's log was at each hint."""
    earlier_stars: Stars = Stars()
    """From the earlier games since the name was last pressed. Any before may be another child's."""

    @property
    def level(self) -> Activity:
        """That of the game on the table, or else of the next."""
        return self.lesson.level_with((self.table.round or self.table).rules)

    @property
    def work(self) -> ByLevel:
        """In the whole lesson so far."""
        if self.table.round is None:
            return self.earlier
        return with_game(self.earlier, self.level.name, self.latest)

    @property
    def stars(self) -> Stars:
        """Those of the child who is at the desk now."""
        solved = self.latest.questions - bool(self.latest.wrong_tries)
        return Stars(self.earlier_stars.solved + solved, self.earlier_stars.wins + self.latest.wins)

    @property
    def robot(self) -> str | None:
        """The strategy that the pupil is playing against, if any."""
        return self.table.seats[-1].computer if self.table.seats else None


def empty(code: str, lesson: Lesson, pupil: Pupil) -> Desk:
    """A desk as the lesson begins, with no device and no game."""
    level = lesson.level_named(pupil.level)
    rules, options = lesson.rules_at(level), Options(hints=level.has_hints)
    table = Table(code, level.kind, rules, OWNER, options, changed_at=lesson.began_at)
    return Desk(lesson, pupil.id, table)


def sit_down(desk: Desk, press: Press, device: str) -> Desk:
    """Give a free desk to a device. Anyone can press a name, so it shows nothing already played."""
    is_untouched = desk.table.round and desk.table.seat(PUPIL).moved_at is None
    desk = _played(desk, desk.table, press) if is_untouched else _deal(desk, press)
    return replace(desk, device=device, earlier_stars=Stars())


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
    """Note that this move had a hint."""
    table = play.ask_for_hint(desk.table, press)
    assert table.round
    return _played(replace(desk, hints=desk.hints | {len(table.round.game.log)}), table, press)


def next_game(desk: Desk, press: Press) -> Desk:
    """Begin another game. One that is going badly cannot be thrown away."""
    desk.table.require_same_board(press)
    if desk.table.status == "playing":
        raise Illegal(_("Finish this game first."))
    return _deal(desk, press)


def change_level(desk: Desk, press: Press, level: Activity) -> Desk:
    """A game under way gives place to one at the new level at once. Its sums still count."""
    table = replace(desk.table, rules=desk.lesson.rules_at(level))
    if table.status == "playing":
        return _deal(replace(desk, table=table), press)
    return replace(desk, table=replace(table, version=table.version + 1))


def _deal(desk: Desk, press: Press) -> Desk:
    table, so_far = desk.table, desk.work
    activity = desk.lesson.level_with(table.rules)
    seats = [Seat(PUPIL, OWNER)]
    if robot := activity.robot(so_far.get(activity.name, Work())):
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
    cleared = replace(desk, earlier=so_far, hints=frozenset(), earlier_stars=desk.stars)
    return _played(cleared, dealt, press)


def _played(desk: Desk, table: Table, press: Press) -> Desk:
    """Let any robot reply, give the desk its next version, and sum up this one game again."""
    # A lesson has no Undo: a slip is what the teacher needs to know about.
    table = replace(play.settle(desk.table, table, press), undoable=None)
    desk = replace(desk, table=table)
    if table.round is None:
        return desk
    playing = Playing(table.round, table.seat(PUPIL).pending, desk.robot, desk.hints)
    return replace(desk, latest=desk.level.work_in(playing))
