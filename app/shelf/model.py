"""One person's shelf. These values never change, and are stored under their own field names.

A regular's latest game at each table is kept apart from their earlier ones, so Undo takes it out
by dropping it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from app.common.names import look
from app.common.pictures import PICTURES
from app.tables.model import ladder, tally
from app.tables.model.table import Seat, Table

MOST_REGULARS = len(PICTURES)
_MOST_TABLES = 50  # for each regular. A game at any earlier one is too old to be undone.

UNNAMED = ""
"""The name of whoever plays without giving one, and has the screen to themselves."""


class Best(Struct, frozen=True):
    """A best score, under some house rules."""

    house: Mapping[str, object]
    score: int
    rank: int
    """The lower, the better."""


class Feats(Struct, frozen=True, omit_defaults=True):
    """What someone has done at one of the games."""

    games: int = 0
    wins: int = 0
    bests: tuple[Best, ...] = ()
    triumphs: int = 0
    """How often they have scored 0."""
    triumph_at: float = 0
    beaten: frozenset[str] = frozenset()
    """The robots' strategies."""
    matches: int = 0
    """How many they have won."""

    def plus(self, other: "Feats") -> "Feats":
        """Both together."""
        bests: list[Best] = []
        for best in sorted(self.bests + other.bests, key=lambda each: each.rank):
            if all(best.house != kept.house for kept in bests):
                bests.append(best)
        return Feats(
            self.games + other.games,
            self.wins + other.wins,
            tuple(bests),
            self.triumphs + other.triumphs,
            max(self.triumph_at, other.triumph_at),
            self.beaten | other.beaten,
            self.matches + other.matches,
        )

    def is_bettered_by(self, other: "Feats") -> bool:
        """Whether `other` improves on a best score. A first score has nothing to improve on."""
        return any(
            new.house == old.house and new.rank < old.rank
            for new in other.bests
            for old in self.bests
        )


class Sitting(Struct, frozen=True, omit_defaults=True):
    """That someone has sat at a table, and the last game that they finished there, if any."""

    code: str
    slug: str
    number: int = 0
    feats: Feats = Feats()
    is_new_best: bool = False


class Regular(Struct, frozen=True, omit_defaults=True):
    """Someone who has played here."""

    name: str
    picture: str
    seen_at: float = 0
    helps: Mapping[str, str] = {}
    """The help that they last had at each game, by its slug."""
    earlier: Mapping[str, Feats] = {}
    """All but the games of `sittings`, by slug."""
    sittings: tuple[Sitting, ...] = ()

    @property
    def has_played(self) -> bool:
        """Whether they have finished any game."""
        return bool(self.earlier) or any(sitting.number for sitting in self.sittings)

    @property
    def wins(self) -> int:
        """At all the games."""
        latest = (sitting.feats for sitting in self.sittings)
        return sum(feats.wins for feats in (*self.earlier.values(), *latest))

    def feats(self, slug: str) -> Feats:
        """All that they have done at a game."""
        latest = (sitting.feats for sitting in self.sittings if sitting.slug == slug)
        return reduce(Feats.plus, latest, self.earlier.get(slug, Feats()))

    def has_new_best(self, code: str, number: int) -> bool:
        """Whether a table's game gave them one."""
        return any(s.is_new_best and (s.code, s.number) == (code, number) for s in self.sittings)

    def at(self, sitting: Sitting, now: float) -> "Regular":
        """With this as their latest at its table."""
        regular = self.away_from({sitting.code})
        regular = regular.away_from({each.code for each in regular.sittings[:-_MOST_TABLES]})
        return replace(regular, sittings=(*regular.sittings, sitting), seen_at=now)

    def away_from(self, codes: Collection[str]) -> "Regular":
        """With their games at these tables kept only as figures."""
        gone = [(s.slug, s.feats) for s in self.sittings if s.code in codes and s.number]
        return replace(
            self,
            earlier=_added_up([*self.earlier.items(), *gone]),
            sittings=tuple(each for each in self.sittings if each.code not in codes),
        )

    def merged(self, other: "Regular") -> "Regular":
        """With all that `other` has done too."""
        return replace(
            self,
            seen_at=max(self.seen_at, other.seen_at),
            helps={**other.helps, **self.helps},
            earlier=_added_up([*self.earlier.items(), *other.earlier.items()]),
            sittings=other.sittings + self.sittings,
        )


class Shelf(Struct, frozen=True, omit_defaults=True):
    """The regulars, in the order that they came, so that each picture keeps its place."""

    regulars: tuple[Regular, ...] = ()

    @property
    def spare_pictures(self) -> list[str]:
        """Those that nobody has."""
        taken = {regular.picture for regular in self.regulars}
        return [picture for picture in PICTURES if picture not in taken]

    def find(self, name: str) -> Regular | None:
        """The regular with this name, whatever its case."""
        return next((each for each in self.regulars if look(each.name) == look(name)), None)

    def latest(self, most: int) -> list[Regular]:
        """The named regulars who were here last, each in their place."""
        named = [regular for regular in self.regulars if regular.name]
        chosen = {each.name for each in sorted(named, key=lambda each: -each.seen_at)[:most]}
        return [regular for regular in named if regular.name in chosen]

    def beaten(self, slug: str) -> set[str]:
        """The robots that anyone here has beaten at a game."""
        return {robot for regular in self.regulars for robot in regular.feats(slug).beaten}

    # Following a table

    def with_seat(self, table: Table, name: str, help_: str) -> "Shelf":
        """Someone has sat down, or has changed their help."""
        if (regular := self._find_or_make(name)) is None:
            return self
        if all(sitting.code != table.code for sitting in regular.sittings):
            regular = regular.at(Sitting(table.code, table.kind.slug), table.changed_at)
        return self.with_regular(replace(regular, helps={**regular.helps, table.kind.slug: help_}))

    def without_seat(self, code: str, name: str) -> "Shelf":
        """A name has left a table. One that never played anywhere was probably mistyped."""
        regular = self.find(name)
        if regular is None or regular.has_played or regular.away_from({code}).sittings:
            return self
        return self.without(name)

    def with_game(self, table: Table, name: str, feats: Feats) -> "Shelf":
        """Someone has finished a table's latest game."""
        if (regular := self._find_or_make(name)) is None:
            return self
        is_new_best = regular.feats(table.kind.slug).is_bettered_by(feats)
        sitting = Sitting(table.code, table.kind.slug, table.games_begun, feats, is_new_best)
        return self.with_regular(regular.at(sitting, table.changed_at))

    def without_game(self, code: str, number: int) -> "Shelf":
        """The end of a game has been undone."""

        def undone(each: Sitting) -> Sitting:
            return Sitting(code, each.slug) if (each.code, each.number) == (code, number) else each

        regulars = (replace(r, sittings=tuple(map(undone, r.sittings))) for r in self.regulars)
        return Shelf(tuple(each for each in regulars if each.name or each.has_played))

    def without_table(self, code: str, remaining: Collection[str]) -> "Shelf":
        """A table has been deleted. A name that is at none of the `remaining` goes with it.

        Its figures stay, under its picture.
        """
        shelf = self
        for regular in self.regulars:
            codes = {sitting.code for sitting in regular.sittings}
            if code not in codes:
                continue
            shelf = shelf.with_regular(regular.away_from({code}))
            if regular.name and codes.isdisjoint(remaining):
                shelf = (
                    shelf.renamed(regular.name, regular.picture)
                    if regular.has_played
                    else shelf.without(regular.name)
                )
        return shelf

    # Looking after it

    def with_regular(self, regular: Regular) -> "Shelf":
        """With a regular in place of the one of that name, or else at the end."""
        if (old := self.find(regular.name)) is None:
            return Shelf((*self.regulars, regular))
        return Shelf(tuple(regular if each is old else each for each in self.regulars))

    def without(self, name: str) -> "Shelf":
        """With a regular and their figures gone."""
        gone = self.find(name)
        return Shelf(tuple(each for each in self.regulars if each is not gone))

    def renamed(self, old: str, new: str) -> "Shelf":
        """With a name corrected. If the new one is here already, the two are one person."""
        regular, namesake = self.find(old), self.find(new)
        if regular is None:
            return self
        if namesake and namesake is not regular:
            return self.without(old).with_regular(namesake.merged(regular))
        return Shelf(tuple(replace(r, name=new) if r is regular else r for r in self.regulars))

    def with_picture(self, name: str, picture: str) -> "Shelf":
        """With a regular's picture changed, if it is a spare one."""
        regular = self.find(name)
        if regular is None or picture not in self.spare_pictures:
            return self
        return self.with_regular(replace(regular, picture=picture))

    def merged(self, other: "Shelf") -> "Shelf":
        """With all of another shelf. One name on both is one person."""
        shelf = self
        for regular in other.regulars:
            spare = shelf.spare_pictures
            if namesake := shelf.find(regular.name):
                shelf = shelf.with_regular(namesake.merged(regular))
            elif spare and regular.picture not in spare:
                shelf = shelf.with_regular(replace(regular, picture=spare[0]))
            else:
                shelf = shelf.with_regular(regular)
        return shelf

    def _find_or_make(self, name: str) -> Regular | None:
        """None if they are new and the shelf is full, because nobody's figures make way."""
        if regular := self.find(name):
            return regular
        if len(self.regulars) >= MOST_REGULARS:
            return None
        # The first pictures are the best loved, so they are kept for those who have names.
        return Regular(name, self.spare_pictures[0 if name else -1])


def shelf_names(table: Table) -> dict[int, str]:
    """What each person in the latest game is called on their own shelf, by player.

    Nothing tells apart people who share a screen without names, or with the same one.
    """
    seats = list(map(table.seat, table.round.seat_ids)) if table.round else []
    on_screen = Counter(seat.person for seat in seats)
    alike = Counter((seat.person, look(seat.name or UNNAMED)) for seat in seats)

    def is_known(seat: Seat) -> bool:
        if seat.name is None:
            return on_screen[seat.person] == 1
        return seat.number == 1 or alike[seat.person, look(seat.name)] == 1

    return {p: s.name or UNNAMED for p, s in enumerate(seats) if s.person and is_known(s)}


def feats_in(table: Table, player: int) -> Feats | None:
    """What the game that has just ended adds for a player, unless they did not play it."""
    played, kind = table.round, table.kind
    assert played
    assert played.outcome
    if player in played.stood_in_for:
        return None
    matches = int(played.seat_ids[player] in tally.champion_seats(played))
    if not played.has_moved(player):  # the box may be shut before a champion's last turn
        return Feats(matches=matches) if matches else None
    feats = Feats(
        games=1,
        wins=int(played.seat_ids[player] in tally.winning_seats(played)),
        beaten=ladder.beaten_by(table, player),
        matches=matches,
    )
    score = played.outcome.scores.get(player)
    if score is None or player in played.outcome.cut_short:
        return feats
    feats = replace(feats, bests=(Best(kind.house_of(played.rules), score, kind.rank(score)),))
    return feats if score else replace(feats, triumphs=1, triumph_at=table.changed_at)


def _added_up(feats: Iterable[tuple[str, Feats]]) -> dict[str, Feats]:
    totals: dict[str, Feats] = {}
    for slug, each in feats:
        totals[slug] = totals.get(slug, Feats()).plus(each)
    return totals
