"""A game of Shut the Box, ready to draw and put into words."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import Struct

from app.games.shut_the_box.play.clues import clue_for
from app.games.shut_the_box.play.hints import hint_for, nudge_for, prompt_for_sums
from app.games.shut_the_box.play.sums import SUMS, AddingTray, SumsTray, help_in, tray_for
from app.tables.views.naming import about
from app.tables.views.scene import EndedTurn, Hint, Leftovers, Scene, Showing, goes_first
from parlour.messages import Message, Text, _, listing, ngettext, paragraph
from parlour.shut_the_box.rules import BoxGame, ShutTheBox, Throw, Turn, combinations

_TILE_LABELS = {
    "open": _("Box {box}, open"),
    "shut": _("Box {box}, shut"),
    "flipped": _("Box {box}, flipped down: press to lift"),
    "fits": _("Box {box}, open, fits the roll"),
    "spare": _("Box {box}, open, does not fit"),
}
_ONE_DIE_RULES = {"high-shut": _("one die by choice"), "low-sum": _("one die from 6 down")}
_SCORINGS = {"count": _("scoring by count"), "digits": _("scoring by digits")}

Frame = tuple[int, ...]
"""The spots in a ten-frame. See `ten_frames`."""


class Tile(Struct, frozen=True):
    """A box as it is drawn."""

    box: int
    state: str = "open"
    can_be_pressed: bool = False

    @property
    def label(self) -> Message:
        """What a screen reader says."""
        return _TILE_LABELS[self.state].format(box=self.box)


class IdleBoxScene(Scene):
    """The box with every number up, and no dice."""

    game = playing = ended = None

    def __init__(self, rules: ShutTheBox) -> None:
        self.rules, self.house_rules = rules, house_rules_in(rules)

    def tiles(self) -> list[Tile]:
        """Each box."""
        return [Tile(box) for box in sorted(self.rules.all_boxes)]

    def prompt(self, my_turn: bool) -> Message:
        """The one-line instruction."""
        return _("Shut boxes that add up to your roll. Press New Game to begin.")


class BoxScene(Scene):
    """A game of Shut the Box."""

    def __init__(self, showing: Showing) -> None:
        self._showing, self.names = showing, showing.names
        self.game = game = cast(BoxGame, showing.game)
        self.tray = tray_for(game, showing.pending)
        self.rules, self.order = game.rules, game.order
        self.house_rules = house_rules_in(game.rules)
        self.is_triumph = not game.open
        self.does_sums = help_in(game) == SUMS
        if isinstance(self.tray, SumsTray):
            self.nudge = nudge_for(self.tray.game)
        elif isinstance(self.tray, AddingTray):
            self.nudge = self.tray.refusal
        self.is_practice = bool(help_in(game)) and not showing.looking_back

        is_done_here = showing.is_own_board and not game.current and not showing.looking_back
        self.playing = None if is_done_here else game
        """The game that this screen is playing or following."""
        self.ended = self._turn_on_show()
        """The turn that has just ended. It stays on show until the next player rolls."""
        self.is_between_turns = bool(self.ended and game.current and not showing.looking_back)
        if self.ended and (game.current or is_done_here):
            headline = about(
                self.names[self.ended.seat],
                _("{name} scored {score}"),
                _("You scored {score}"),
                score=self.rules.score(self.ended.open),
            )
            self.ended_turn = EndedTurn(self.ended.seat, headline)

        # Time to see the dice land, and longer to read why a turn ended.
        self.sound, self.pause = ("rattle", 650) if game.to_make else ("clack", 350)
        if self.ended:
            self.sound, self.pause = ("end" if self.ended.open else "lid"), 1300
        self.has_lid_down = self.sound == "lid" and not showing.looking_back

    @property
    def dice(self) -> tuple[int, ...]:
        """The dice on the felt."""
        if self.ended:
            return self.ended.throws[-1].dice if self.ended.throws else ()
        return self.game.dice

    @property
    def wrong_sum(self) -> tuple[list[Frame], list[Frame]] | None:
        """After a wrong answer in practice: the dice's spots, and any boxes', in ten-frames."""
        tried = self.tray.wrong_answer if self.is_practice else None
        return None if tried is None else (ten_frames(self.dice), ten_frames(tried))

    @property
    def is_adding(self) -> bool:
        """Whether the dice have been added for a player who chose that help."""
        return self.is_practice and not self.does_sums and self.game.to_make is not None

    @property
    def spots_to_find(self) -> list[Frame]:
        """The dice's spots, less those that the flipped boxes make. One frame always stays."""
        needed, first = self.tray.needed or 0, self.dice[0]
        return ten_frames([min(first, needed), max(needed - first, 0)]) or [()]

    @property
    def is_right(self) -> bool:
        """In practice, whether to show a tick. At the harder level it stays until the next flip."""
        if not self.is_practice or self.tray.wrong_answer is not None:
            return False
        if not self.does_sums or (self.ended and help_in(self.game, self.ended.seat) != SUMS):
            return self.tray.shows_as_made or self.is_triumph
        last_two = [event.kind for event in self.game.log[-2:]]
        was_right = last_two == ["shut", "roll"] or last_two[-1] in ("shut", "stuck")
        return was_right and not self.tray.flipped

    @property
    def scores(self) -> Mapping[int, int]:
        """The score of each player who has had their turn."""
        return self.game.scores

    @property
    def throws(self) -> int:
        """How many times the dice have been rolled in this game."""
        return sum(len(turn.throws) for turn in self.game.turns)

    def tiles(self) -> list[Tile]:
        """Each box. In practice any open one can be tried, and none is marked."""
        fitting, is_choosing, tiles = self.tray.fitting, self.game.to_make is not None, []
        open_boxes = (self.ended or self.game).open
        for box in range(1, self.rules.boxes + 1):
            if box not in open_boxes:
                tiles.append(Tile(box, "shut"))
            elif box in self.tray.flipped:
                tiles.append(Tile(box, "flipped", can_be_pressed=True))
            elif self._showing.rules.practice or help_in(self.game) or not is_choosing:
                tiles.append(Tile(box, "open", can_be_pressed=is_choosing))
            elif box in fitting:
                tiles.append(Tile(box, "fits", can_be_pressed=True))
            else:
                tiles.append(Tile(box, "spare"))
        return tiles

    @property
    def leftovers(self) -> Mapping[int, Leftovers]:
        """The box as each player left it."""
        boxes = range(1, self.rules.boxes + 1)
        return {
            turn.seat: tuple(box if box in turn.open else None for box in boxes)
            for turn in self.game.finished
        }

    @property
    def could_not_make(self) -> int | None:
        """The roll that ended the turn on show, unless it ended in some other way."""
        last = self.ended.throws[-1] if self.ended and self.ended.throws else None
        return last.total if last and not combinations(last.open, last.total) else None

    @property
    def winners(self) -> Sequence[int]:
        """Who has won, at the end of a game in company."""
        return self.game.winners if len(self.order) > 1 else ()

    def prompt(self, my_turn: bool) -> Text:
        """What to do next, or how the game ended."""
        game = self.game
        if game.current is None:
            if not game.to_beat:
                return _("A perfect score of 0.")
            if len(self.order) == 1:
                return _("Shut them all to score 0.")
            return _("Lowest score: {score}.", score=game.to_beat)
        roll = _("Roll the dice.") if my_turn else None
        if self.ended_turn:
            name = self.names[game.current.seat]
            return paragraph(about(name, _("{name} is next."), _("You are next.")), roll)
        if game.to_make is None:
            return roll or _("Ready to roll.")
        if self.does_sums:
            return prompt_for_sums(self.tray, my_turn)
        return self._prompt_for_boxes(game.to_make, my_turn)

    def story(self, entries: int, aloud: bool = False) -> Text:
        """Who goes first, then each roll and move."""
        turns = self.game.turns
        if not turns and self.ended:
            turns = (self.ended,)  # on someone else's board, on this same screen
        told: list[Text] = []
        throws = [(turn, throw) for turn in turns for throw in turn.throws]
        for turn, throw in reversed(throws):
            if len(told) >= entries:
                break
            told[:0] = self._tell(turn, throw)
        if len(self.order) > 1:
            told.insert(0, goes_first(self._showing, self.order[0]))
        return paragraph(*told[-entries:]) if entries > 0 else paragraph()

    def deeds(self, turn: Turn) -> list[Text]:
        """What a player did: a sentence or two for each roll and each move."""
        return [deed for throw in turn.throws for deed in self._tell(turn, throw)]

    def result(self) -> Message | None:
        """That the box was shut or, for someone alone, their score."""
        name, is_alone = self.names[self.game.winners[0]], len(self.order) == 1
        if self.is_triumph and is_alone:
            return about(name, _("{name} shuts the box!"), _("You shut the box!"))
        if self.is_triumph and not self.game.everyone_plays:
            return about(name, _("{name} shuts the box and wins!"), _("You shut the box and win!"))
        if is_alone:
            score = self.game.to_beat
            return about(name, _("{name} scores {score}"), _("You score {score}"), score=score)
        return None

    def hint(self) -> Hint:
        """The best boxes or, once the roll is made with them, the best number of dice."""
        return hint_for(self.tray)

    def clue(self) -> Hint | None:
        """In practice: one box that fits, and later the answer."""
        return clue_for(self.tray)

    def _turn_on_show(self) -> Turn | None:
        game = self.game
        if game.current and game.current.throws:
            return None
        if game.finished:
            # Someone who is called to play on their own device is given a fresh box.
            last, called = game.finished[-1], self._showing.called
            return None if called and last.seat not in called else last
        previous = cast(BoxGame | None, self._showing.previous_board)
        return previous.finished[-1] if previous else None

    def _prompt_for_boxes(self, total: int, my_turn: bool) -> Text:
        flipped, needed = sorted(self.tray.flipped, reverse=True), self.tray.needed
        if not flipped and my_turn:
            return _("Shut boxes that make {total}.", total=total)
        if not flipped:
            return _("Choosing boxes that make {total}.", total=total)
        # English needs no plural for "down", but other languages do.
        if needed:
            return ngettext(
                "{boxes} down: {needed} more to make {total}.",
                "{boxes} down: {needed} more to make {total}.",
                len(flipped),
                boxes=listing(flipped),
                needed=needed,
                total=total,
            )
        made = ngettext(
            "{boxes} down: that makes {total}.",
            "{boxes} down: that makes {total}.",
            len(flipped),
            boxes=listing(flipped),
            total=total,
        )
        return paragraph(made, _("Roll again.") if my_turn else None)

    def _tell(self, turn: Turn, throw: Throw) -> list[Text]:
        """A roll, and then any move that was made with it."""
        rolled = self._tell_roll(turn, throw)
        if not throw.shut:
            return [rolled]
        if len(throw.shut) == len(throw.open):
            of_them = _("{name} shut {boxes}, and the box is shut!")
            to_you = _("You shut {boxes}, and the box is shut!")
        else:
            of_them, to_you = _("{name} shut {boxes}."), _("You shut {boxes}.")
        return [rolled, about(self.names[turn.seat], of_them, to_you, boxes=listing(throw.shut))]

    def _tell_roll(self, turn: Turn, throw: Throw) -> Text:
        name, dice = self.names[turn.seat], listing(throw.dice)
        rolled = about(name, _("{name} rolled {dice}."), _("You rolled {dice}."), dice=dice)
        is_last = not throw.shut and turn is not self.game.current
        if is_last and not combinations(throw.open, throw.total):
            ending = _(
                "No open boxes make {total}, so the turn ends with a score of {score}.",
                total=throw.total,
                score=self.rules.score(turn.open),
            )
            return paragraph(rolled, ending)
        if len(throw.dice) == 1 or self.does_sums:
            return rolled
        return about(
            name,
            _("{name} rolled {dice}, making {total}."),
            _("You rolled {dice}, making {total}."),
            dice=dice,
            total=throw.total,
        )


def ten_frames(numbers: Sequence[int]) -> list[Frame]:
    """The numbers' spots, ten to a frame. Each spot is the position of the number it is from."""
    spots = [position for position, number in enumerate(numbers) for _spot in range(number)]
    return [tuple(spots[start : start + 10]) for start in range(0, len(spots), 10)]


def rules_in_words(rules: ShutTheBox) -> list[Message]:
    """The number of boxes, and then each other rule that is not as usual."""
    boxes = ngettext("{count} box", "{count} boxes", rules.boxes)
    return [boxes, *filter(None, [_ONE_DIE_RULES.get(rules.one_die), _SCORINGS.get(rules.scoring)])]


def house_rules_in(rules: ShutTheBox) -> Message | None:
    """Any house rules that are in use."""
    boxes, *others = rules_in_words(rules)
    in_use = others if rules.boxes == ShutTheBox.boxes else [boxes, *others]
    return _("House rules: {rules}.", rules=listing(in_use)) if in_use else None
