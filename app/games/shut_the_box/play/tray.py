"""Making a move as on a wooden box: flip boxes down one at a time, then roll to confirm."""

from dataclasses import dataclass

from app.common.errors import Illegal, Malformed
from app.tables.model.kind import Reply
from parlour.messages import Message, _, listing
from parlour.shut_the_box.rules import Boxes, BoxGame, Combination, Roll, Shut, combinations


@dataclass(frozen=True)
class Tray:
    """A game, and the boxes that are flipped down but not yet confirmed."""

    game: BoxGame
    flipped: Boxes = frozenset()

    @property
    def needed(self) -> int:
        """How much more must be flipped to make the roll."""
        return (self.game.to_make or 0) - sum(self.flipped)

    @property
    def upright(self) -> Boxes:
        """The open boxes that are not flipped."""
        return self.game.open - self.flipped

    @property
    def fitting(self) -> Boxes:
        """The upright boxes that can help to make what is needed."""
        return frozenset().union(*combinations(self.upright, self.needed))

    @property
    def dice_allowed(self) -> tuple[int, ...]:
        """How many dice the next roll may have."""
        return self.game.rules.dice_allowed(self.upright)

    @property
    def shows_as_made(self) -> bool:
        """Whether the board tells the player that their flipped boxes make the roll."""
        return bool(self.flipped) and not self.needed

    @property
    def wrong_answer(self) -> Combination | None:
        """In practice, the boxes of a wrong answer to show. There are none in "I can't go"."""
        return None

    def flip(self, box: int) -> Reply:
        """Flip a box down, or lift it again. Flipping the last one wins at once."""
        if box not in self.game.rules.all_boxes:
            raise Malformed(_("There is no such box."))
        if box in self.flipped:
            return Reply(pending=self.flipped - {box})
        if box not in self.fitting:
            raise Illegal(self.why_not(box))
        if self.upright == {box}:
            return Reply((self._shut(self.game.open),))
        return Reply(pending=self.flipped | {box})

    def roll(self, dice: int | None = None) -> Reply:
        """Confirm the flipped boxes, if they make the roll, and roll again."""
        roll = Roll(dice or self.dice_allowed[0])
        return Reply(
            (self._shut(self.flipped), roll) if self.flipped and not self.needed else (roll,)
        )

    @staticmethod
    def _shut(boxes: Boxes) -> Shut:
        return Shut(tuple(sorted(boxes, reverse=True)))

    def why_not(self, box: int) -> Message:
        """Why a box cannot be flipped."""
        total = self.game.to_make
        if total is None:
            return _("Roll the dice first.")
        if box not in self.game.open:
            return _("Box {box} is already shut.", box=box)
        if not self.needed:
            return _(
                "You have already made {total}. Roll, or lift a box to choose again.", total=total
            )
        boxes = [*sorted(self.flipped, reverse=True), box]
        made = sum(boxes)
        if made < total:
            return _(
                "Good try! {boxes} would leave {left} to find, "
                "and the other open boxes cannot make {left}.",
                boxes=listing(boxes),
                left=total - made,
            )
        if self.flipped:
            return _(
                "Not quite: {boxes} make {made}, which is more than {total}.",
                boxes=listing(boxes),
                made=made,
                total=total,
            )
        return _("Not quite: {box} is more than {total}. Try a smaller box.", box=box, total=total)
