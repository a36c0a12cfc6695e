"""Everyone at once, in words: a phone shows its own box, and any other screen the wall of all."""

from collections.abc import Mapping, Sequence

from app.games.shut_the_box.scene import BoxScene, SmallBox, house_rules_in
from app.games.shut_the_box.sums import tray_for
from app.games.shut_the_box.together import TogetherGame
from app.text import ordinal
from app.web.table.scene import CROWD, Scene, Viewpoint
from parlour.shut_the_box.rules import Turn


def scene_of(
    game: TogetherGame, names: Sequence[str], practice: str, seen_from: Viewpoint
) -> Scene:
    """A player's own box; but a family sees the end side by side."""
    wall = Wall(game, names, practice, seen_from)
    family = 1 < len(game.boards) <= CROWD and len(seen_from.named) == len(names)
    if seen_from.place is None or (family and not game.to_move and not seen_from.in_review):
        return wall
    return OwnBox(wall, seen_from.place, seen_from)


class Wall(Scene):
    """Every box, small. Those that may not be named have no name, and at the end are left out."""

    scored = is_wall = True
    heading, sound = "Everyone is playing", "end"
    playing = None

    def __init__(
        self, game: TogetherGame, names: Sequence[str], practice: str, seen_from: Viewpoint
    ) -> None:
        self.game, self.names, self.practice, self._seen_from = game, names, practice, seen_from
        self.rules, self.house_rules = game.rules, house_rules_in(game.rules)
        self.order = sorted(game.boards)
        self.winners = outcome.winners if (outcome := game.outcome) else ()

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each seat that has finished."""
        return self.game.scores

    @property
    def side_by_side(self) -> Sequence[SmallBox]:
        """In their seats' order while they play under their names, and otherwise ranked."""
        named = self._seen_from.named
        anonymous = self._seen_from.sees_all and self.game.to_move
        boxes = [self._small(seat) for seat in self.order if anonymous or seat in named]
        if self.game.to_move and named.issuperset(self.order):
            return boxes
        return sorted(boxes, key=lambda box: self.rules.score(box.open))

    @property
    def turns(self) -> Sequence[Turn]:
        """Those that may be told in words."""
        shown = (seat for seat in self.order if seat in self._seen_from.named)
        return [turn for seat in shown for turn in self.game.boards[seat].turns]

    def deeds(self, turn: Turn) -> list[str]:
        """What a player did."""
        return BoxScene(
            tray_for(self.game.boards[turn.seat], frozenset()), self.names, self.practice
        ).deeds(turn)

    def prompt(self, my_turn: bool) -> str:
        """How many have finished, or the winning score."""
        if self.game.to_move:
            return f"{len(self.scores)} of {len(self.order)} have finished."
        if self.winners[0] in self._seen_from.named:
            return f"Lowest score: {self.scores[self.winners[0]]:,}."
        return "The round is over."

    def result(self) -> str:
        """Who won. Nobody wins alone."""
        return super().result() if len(self.names) > 1 else "The round is over"

    def _small(self, seat: int) -> SmallBox:
        board, is_named = self.game.boards[seat], seat in self._seen_from.named
        return SmallBox(
            seat if is_named else -1,
            self.names[seat] if is_named else "",
            self.rules.boxes,
            board.open,
            board.dice,
            self.scores.get(seat),
            seat in self.winners,
            board.halted,
            self._seen_from.pending.get(seat, frozenset()),
        )


class OwnBox(BoxScene):
    """One player's box and, once they have finished, how they stand."""

    def __init__(self, wall: Wall, place: int, seen_from: Viewpoint) -> None:
        boards = wall.game.boards
        tray = tray_for(boards[place], seen_from.pending.get(place, frozenset()))
        super().__init__(tray, wall.names, wall.practice)
        self._wall, self._place = wall, place
        self.order, self.winners = wall.order, wall.winners
        if self.ended:
            self.playing = self.game if seen_from.in_review else None
            self._hold(self.ended)
        elif not self.game.turns:
            # Seats that share a device play one after another.
            earlier = [seat for seat in seen_from.own if seat < place and seat in wall.scores]
            if earlier and not seen_from.in_review:
                self._hold(boards[earlier[-1]].finished[0])

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each seat that has finished."""
        return self._wall.scores

    @property
    def side_by_side(self) -> Sequence[SmallBox]:
        """None: this is one box."""
        return []

    def prompt(self, my_turn: bool) -> str:
        """What is needed or, once the turn is over, the player's place."""
        if self.game.current or len(self.order) == 1:
            return super().prompt(my_turn)
        scores, going = self.scores, len(self._wall.game.to_move)
        place = ordinal(1 + sum(score < scores[self._place] for score in scores.values()))
        if going == 1:
            return f"{place} so far. 1 player is still playing."
        if going:
            return f"{place} so far. {going} players are still playing."
        return f"{place} of {len(scores)}. {self.result()}"

    def story(self, entries: int, aloud: bool = False) -> str:
        """This box's rolls and moves."""
        if self.game.halted:
            return "The host ended the round, so this box scores as it stood."
        told = [
            deed
            for turn in self.game.turns or filter(None, [self.ended])
            for deed in self.deeds(turn)
        ]
        return " ".join(told[-entries:]) if entries > 0 else ""

    def result(self) -> str:
        """Who won."""
        return self._wall.result()
