"""A third game, whole, to show that one needs no change to `app/`. Whoever takes the last wins."""

from dataclasses import dataclass, replace
from functools import reduce

from flask import Blueprint

from app.classes.model.activity import PUPIL, Activity, Plan
from app.classes.model.chance import Share
from app.classes.model.work import Work, added_up, one_question
from app.common.errors import Illegal
from app.factory import GAMES
from app.games.offering import Offering
from app.tables.model.kind import Reply
from app.tables.views.adapter import Adapter
from app.tables.views.review import Review
from app.tables.views.scene import Scene
from app.web.charts import against_exact
from app.web.forms import Form, NumberField
from parlour.game import Event, Outcome, Player, require_turn
from parlour.messages import _


@dataclass(frozen=True)
class NimGame:
    left: int
    turn: int
    log: tuple

    @property
    def to_move(self):
        return frozenset([self.turn] if self.left else ())

    @property
    def outcome(self):
        return None if self.left else Outcome((1 - self.turn,), {}, "took the last")

    @property
    def movers(self):
        first = self.log[0].numbers[0]
        return [None, *((first + nth) % 2 for nth in range(len(self.log) - 1))]

    def legal_moves(self, seat=None):
        return [n for n in (1, 2, 3) if n <= self.left and seat in (None, self.turn)]

    def apply(self, move, rng, seat=None):
        require_turn(self, seat)
        return self.after(Event("take", (move,)))

    def after(self, event):
        (sticks,) = event.numbers
        if sticks not in self.legal_moves():
            raise Illegal("Take one, two or three.")
        return replace(self, left=self.left - sticks, turn=1 - self.turn, log=(*self.log, event))


@dataclass(frozen=True)
class Nim:
    sticks: int = 10

    def start(self, seats, rng, order=None):
        return self.replay(seats, [Event("first", (order[0] if order else rng.randrange(2),))])

    def replay(self, seats, log):
        return reduce(NimGame.after, log[1:], NimGame(self.sticks, log[0].numbers[0], (log[0],)))


class Greedy(Player):
    name = "greedy"

    def choose(self, game, rng):
        return max(game.legal_moves())


_COMPUTERS = {"greedy": Greedy()}
_ROBOTS = {"greedy": _("Greedy Robot")}


class NimScene(Scene):
    def __init__(self, game=None):
        self.game = game

    def prompt(self, my_turn):
        return _("Take the last stick to win.")


class NimOptions(Form):
    sticks = NumberField(
        "Sticks", _("The sticks must number from {lowest} to {highest}."), 1, 30, default=10
    )


class NimAdapter(Adapter):
    slug = "nim"
    title = _("Nim")
    rules = Nim
    seats = range(2, 3)
    computers = _COMPUTERS
    robot_names = _ROBOTS
    stand_in = "greedy"
    piece = "take"
    options = NimOptions

    def reply(self, game, pending, button):
        return Reply((button.number,))

    def idle(self, rules):
        return NimScene()

    def scene(self, showing):
        return NimScene(showing.game)

    def review(self, asked):
        game = asked.records[0].game
        taken = [event.numbers[0] for event in game.log[1:]]
        chart = against_exact("Sticks", "Taken", 1, [taken.count(n) for n in (1, 2, 3)], [0] * 3)
        step = min(max(asked.step or 0, 0), len(taken))
        position = Nim(game.left + sum(taken)).replay(2, game.log[: step + 1])
        return Review([], step, len(taken), position, None, chart, _("Take your time."))


NIM = NimAdapter()


class LeaveFours(Activity):
    name = "fours"
    title = _("Fours")
    blurb = _("Find the way to take the last stick.")
    plan = Plan(_("See why four sticks lose."), [(30, _("Play the robot."))])
    advice = _("Lay the sticks out in fours.")
    measure = _("Moves that left fours")
    kind = NIM
    rules = Nim()

    def robot(self, so_far):
        return "greedy"

    def deal(self, rules, rng):
        return rules.start(2, rng, order=[PUPIL])

    def work_in(self, playing):
        game, left, moves = playing.round.game, playing.round.rules.sticks, []
        for mover, (_kind, (taken,)) in zip(game.movers[1:], game.log[1:], strict=True):
            if mover == PUPIL and left % 4:
                is_right = taken == left % 4
                moves.append(one_question(left, is_right, Share.once(is_right), {}, {}))
            left -= taken
        ending = Work(games=1, wins=int(PUPIL in playing.round.winners)) if not left else Work()
        return added_up([*moves, ending])

    def evidence(self, real):
        return _("Left fours in {right} of {all} moves.", right=real.times, all=real.out_of)

    def patterns_in(self, work):
        return []


def app_with_nim(make_app):
    app = make_app(games=[*GAMES, Offering(NIM, lessons=[LeaveFours()])])
    # A real game's templates would be in the app's own folder.
    app.register_blueprint(Blueprint("nim", __name__, template_folder="templates"))
    return app
