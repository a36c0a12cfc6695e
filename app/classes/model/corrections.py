"""Putting a lesson's record right: moving games to another pupil, striking them out, and undoing.

No game is lost or changed. Each remembers where it was played, so any correction can be undone.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.classes.model.desk import Desk
from app.classes.model.work import ByLevel, Work, with_game


class Place(NamedTuple):
    """Which of whose games, in one lesson."""

    pupil: int
    number: int


class DeskGame(Struct, frozen=True):
    """One of a pupil's games, as it was last summed up."""

    lesson: int
    place: Place
    level: str
    robot: str | None
    work: Work
    played_at: Place
    """Its `place`, unless the teacher has moved it."""
    is_struck_out: bool = False


class Amendment(NamedTuple):
    """What a teacher's press changes at the desks of one lesson. Each is a pair: before, after."""

    desks: Sequence[tuple[Desk, Desk]] = ()
    games: Sequence[tuple[DeskGame, DeskGame]] = ()


Correction = Callable[[Sequence[DeskGame], Sequence[DeskGame]], list[DeskGame]]
"""Given the chosen games and all of their lesson's, it says what each chosen one becomes."""


def move(chosen: Sequence[DeskGame], games: Sequence[DeskGame], to: int) -> list[DeskGame]:
    """Give games to another pupil.

    They are numbered to come before that pupil's own, and so never take a number still to come.
    """
    lowest = min([1, *(game.place.number for game in games if game.place.pupil == to)])
    return [
        replace(
            game,
            place=game.played_at if game.played_at.pupil == to else Place(to, number),
            is_struck_out=False,
        )
        for number, game in enumerate(chosen, lowest - len(chosen))
    ]


def strike_out(chosen: Sequence[DeskGame], _games: Sequence[DeskGame]) -> list[DeskGame]:
    """Let games count for nobody."""
    return [replace(game, is_struck_out=True) for game in chosen]


def undo(chosen: Sequence[DeskGame], _games: Sequence[DeskGame]) -> list[DeskGame]:
    """Let games that were struck out count again, and send the others back to where they were."""
    return [
        replace(game, is_struck_out=False)
        if game.is_struck_out
        else replace(game, place=game.played_at)
        for game in chosen
    ]


def amend(
    desks: Mapping[int, Desk],
    games: Sequence[DeskGame],
    places: Iterable[Place],
    correction: Correction,
    is_under_way: bool,
) -> Amendment:
    """Correct the games at some places. `desks` has one for every pupil on the register."""
    wanted = set(places)
    chosen = [game for game in games if game.place in wanted]
    changes = [
        (before, after)
        for before, after in zip(chosen, correction(chosen, games), strict=True)
        if after != before and after.place.pupil in desks
    ]
    corrected = {before.place: after for before, after in changes}
    games = sorted((corrected.get(game.place, game) for game in games), key=lambda game: game.place)
    pupils = sorted({game.place.pupil for change in changes for game in change})
    return Amendment(
        [(desks[pupil], _summed_up(desks[pupil], games, is_under_way)) for pupil in pupils], changes
    )


def work_of(games: Iterable[DeskGame]) -> ByLevel:
    """One pupil's games, in the order that they were played, as one summary."""
    work: ByLevel = {}
    for game in games:
        work = with_game(work, game.level, game.work)
    return work


def _summed_up(desk: Desk, games: Iterable[DeskGame], is_under_way: bool) -> Desk:
    """A desk with just the games that now count for its pupil."""
    own = {
        game.place.number: game
        for game in games
        if game.place.pupil == desk.pupil and not game.is_struck_out
    }
    # The time stays, or a correction would bring a lesson that had lapsed back to life.
    table = replace(desk.table, version=desk.table.version + 1)
    has_work = any(game.work.met for game in own.values())
    if table.round and table.round.number in own and (has_work or is_under_way):
        del own[table.round.number]
        return replace(desk, table=table, earlier=work_of(own.values()))
    # Whoever has this desk's device is not its pupil, so it goes back to the names.
    return Desk(desk.lesson, desk.pupil, replace(table, round=None), earlier=work_of(own.values()))
