"""Scripted pupils, whose ability is known.

A script is a function from a question and a `Random` to an answer. It can play at a desk of the
pure model, which is quick (`Rehearsal`), or through a real class's pages (`play_on_page`).
"""

from copy import copy
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from app.classes.model import desk as at_desk
from app.classes.model import lessons, register
from app.classes.model.classroom import Classroom, DeskSummary
from app.classes.model.report import MarkBook
from app.tables.model.kind import Button
from app.tables.model.table import Press
from parlour.pontoon.rules import Pontoon, PontoonGame
from parlour.pontoon.solver import winning_squares
from parlour.shut_the_box.rules import combinations

WEEK = 7 * 24 * 60 * 60

# Shut the Box. An answer is the boxes to flip, in order. No boxes means "I can't go".


class Question(NamedTuple):
    dice: tuple
    open: frozenset
    shows_total: bool

    @property
    def total(self):
        return sum(self.dice)

    @property
    def ways(self):
        return combinations(self.open, self.total)


def always_right(question, rng):
    return question.ways[0] if question.ways else ()


def guesses(question, rng):
    """One or two boxes, blindly."""
    return tuple(rng.sample(sorted(question.open), min(rng.choice([1, 2]), len(question.open))))


def wrong(question, rng):
    """Any wrong answer, with no pattern to it."""
    wrong_ones = [
        boxes
        for boxes in (guesses(question, rng) for _ in range(20))
        if not any(set(boxes) <= set(way) for way in question.ways)
        or (not question.shows_total and sum(boxes) != question.total)
    ]
    return wrong_ones[0] if wrong_ones else ()


def right(share, otherwise=wrong, script=always_right):
    """A pupil who follows one script that share of the time, and otherwise another."""
    return lambda question, rng: (script if rng.random() < share else otherwise)(question, rng)


def copies(question, rng):
    if question.shows_total and question.total in question.open:
        return (question.total,)
    if len(set(question.dice) & question.open) == 2:
        return question.dice
    return guesses(question, rng)


def out_by_one(question, rng):
    aims = rng.sample([question.total - 1, question.total + 1], 2)
    ways = [way for aim in aims for way in combinations(question.open, aim)]
    seen = [way for way in ways if not any(set(way) <= set(fit) for fit in question.ways)]
    return ((seen if question.shows_total else ways) or [always_right(question, rng)])[0]


def stops_at_one_box(question, rng):
    return (min(question.open, key=lambda box: (abs(box - question.total), box)),)


def gives_up(question, rng):
    return (question.total,) if question.total in question.open else ()


def finds_hard(total):
    """Right nine times in ten, but seldom with one total."""
    return lambda question, rng: right(0.2 if question.total == total else 0.9)(question, rng)


# Pontoon. An answer is a square.


def presses_at_random(game, rng):
    return rng.choice(game.free)


def avoids_going_over(game, rng):
    return rng.choice(game.safe or game.free)


def plays_perfectly(game, rng):
    return rng.choice(winning_squares(game) or game.safe or game.free)


def looks_ahead(moves):
    """Perfect within that many of their own moves from the limit, and only safe before."""

    def script(game, rng):
        is_near = game.rules.limit - game.total < moves * (game.rules.highest + 1)
        return (plays_perfectly if is_near else avoids_going_over)(game, rng)

    return script


# Playing a script


def _play(board, script, answers, rng):
    """Answer that many rolls, or make that many moves. A wrong try is followed by a right one."""
    for _ in range(answers):
        while not (question := board.question()):
            board.press("action", "new" if board.is_over() else "roll")
        if isinstance(question, PontoonGame):
            board.press("square", script(question, rng))
        elif not _try(board, question, script(question, rng), rng):
            assert _try(board, question, always_right(question, rng), rng)


def _try(board, question, boxes, rng):
    """Give an answer, and say whether it was right. A wrong one leaves no box down."""
    if not question.shows_total:
        for box in boxes:
            board.press("box", box)
        board.press("action", "roll" if boxes else "stuck")
        return sum(boxes) == question.total or not (boxes or question.ways)
    # This board takes no short answer, so whoever has too little guesses on.
    others = sorted(question.open - set(boxes))
    for box in [*boxes, *rng.sample(others, len(others))]:
        board.press("box", box)
        if not board.question():
            return True
        if box not in board.flipped():
            break
    for box in board.flipped():
        board.press("box", box)
    return False


class _AtDesk:
    """A desk sums up its game after every press, which is most of the cost of a lesson. So a game
    with no robot is played here, and put on the desk only when the desk is next looked at.
    """

    def __init__(self, desk, rng):
        self.rng, self._desk = rng, desk
        self._act(at_desk.sit_down, f"tablet {desk.pupil}")

    def _act(self, action, *arguments):
        desk = self._desk
        press = Press(at_desk.OWNER, desk.table.version, desk.lesson.began_at, self.rng)
        self._desk = desk = action(desk, press, *arguments)
        self.game, self.pending = desk.table.round.game, desk.table.seats[0].pending
        self.shows_total = desk.level.name == "adding"

    def summed_up(self):
        table = self._desk.table
        table = table.with_seats(replace(table.seats[0], pending=self.pending))
        table = replace(table, round=table.round.moved_to(self.game))
        self._desk = replace(self._desk, table=table)
        self._act(at_desk.hand_over, self._desk.device)
        return self._desk.work

    def is_over(self):
        return self.game.turn is None

    def flipped(self):
        return self.pending

    def question(self):
        game = self.game
        if self.is_over() or isinstance(game, PontoonGame):
            return None if self.is_over() else game
        if not game.to_make or (self.shows_total and sum(self.pending) == game.to_make):
            return None
        return Question(game.dice, game.open, self.shows_total)

    def press(self, name, value):
        button = Button(name, str(value))
        if value == "new":
            self.summed_up()
            self._act(at_desk.next_game)
        elif self._desk.robot:
            self._act(at_desk.move, button)
        else:
            reply = self._desk.table.kind.reply(self.game, self.pending, button)
            self.pending = reply.pending
            for move in reply.moves:
                self.game = self.game.apply(move, self.rng, 0)


class _OnPage:
    def __init__(self, device):
        self.device = device

    def is_over(self):
        return self.device.page.status == "over"

    def flipped(self):
        tiles = self.device.page.all("button", name="box")
        return {int(tile["value"]) for tile in tiles if "flipped" in tile["class"]}

    def question(self):
        page = self.device.page
        if self.is_over():
            return None
        if free := page.pressable("square"):
            values = tuple(page.numbers("values"))
            taken = tuple(square for square in range(25) if square not in free)
            rules = Pontoon(int(page.state("limit")), max(values))
            return PontoonGame(values, 0, taken, int(page.state("total")), rules)
        dice, shows_total = tuple(page.numbers("dice")), not page.find(id="stuck")
        if not dice or (shows_total and sum(self.flipped()) == sum(dice)):
            return None
        return Question(dice, frozenset(page.numbers("open")), shows_total)

    def press(self, name, value):
        self.device.press(**{name: value})


def play_on_page(device, script, answers, seed=0):
    """Play at a `Visitor` that has pressed its name."""
    _play(_OnPage(device), script, answers, Random(seed))
    return device.page


class Rehearsal:
    """A class that exists only in the model, with a lesson each week."""

    def __init__(self, pupils, seed=0):
        blank = Classroom("CODE", "key", frozenset())
        self.classroom = register.add(blank, [f"Pupil {number}" for number in range(pupils)])
        self.rng, self.lessons, self.summaries = Random(seed), [], []

    def branch(self):
        """The same class so far, to have more lessons without changing this one."""
        other = copy(self)
        other.rng = copy(self.rng)
        other.lessons, other.summaries = [*self.lessons], [*self.summaries]
        return other

    def lesson(self, activity, scripts, answers=60, rules=None):
        """Give the report on a lesson. One script or one number of answers does for everyone."""
        now, pupils = len(self.lessons) * WEEK, self.classroom.pupils
        self.classroom = lessons.start(self.classroom, activity, rules or activity.rules, now)
        self.lessons.append(lesson := self.classroom.lesson)
        scripts = scripts if isinstance(scripts, list) else [scripts] * len(pupils)
        answers = answers if isinstance(answers, list) else [answers] * len(pupils)
        for pupil, script, many in zip(pupils, scripts, answers, strict=True):
            board = _AtDesk(at_desk.empty("CODE", lesson, pupil), self.rng)
            _play(board, script, many, self.rng)
            self.summaries.append(
                DeskSummary(lesson.number, pupil.id, True, 1, now, board.summed_up())
            )
        return MarkBook(self.classroom, self.lessons, self.summaries).report_on(lesson)
