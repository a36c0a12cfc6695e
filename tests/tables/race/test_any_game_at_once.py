"""Playing at once and matches work for any game with scores, even one where the highest wins."""

from dataclasses import dataclass, replace
from types import MappingProxyType

import pytest

from app.tables.model import starting
from app.tables.model.kind import Kind, Reply
from app.tables.model.matches import MatchPlan
from app.tables.model.rounds import Round
from app.tables.race import privacy, together
from parlour.game import Event, Outcome
from parlour.messages import _
from tests.support.games import KINDS
from tests.support.tables import HOST


@dataclass(frozen=True)
class Shout:
    """A board for one, on which the player shouts a number, and scores it."""

    player: int
    log: tuple = ()

    @property
    def outcome(self):
        return Outcome((), {self.player: self.log[0].numbers[0]}, "") if self.log else None

    def apply(self, move, rng):
        return self.after(Event("shout", (move,)))

    def after(self, event):
        return replace(self, log=(event,))


class Shouting(Kind):
    slug = "shouting"
    title = _("Shouting")
    rules = tuple
    seats = range(1, 9)
    computers = robot_names = MappingProxyType({})
    piece = "shout"
    has_scores = True

    def reply(self, game, pending, button):
        return Reply((button.number,))

    def rank(self, score):
        return -score

    def own_board(self, rules, player):
        return Shout(player)

    def stopped(self, board):
        return board.apply(0, None)


SHOUTING = Shouting()


@pytest.fixture
def match(at, monkeypatch):
    monkeypatch.setitem(KINDS, "shouting", SHOUTING)
    return at("shouting", "Ann", guests=["Ben", "Cy"], together=True, plan=MatchPlan("rounds", 2))


def test_the_game_says_which_score_and_which_total_wins(match):
    first = match.press("Ben", shout=9).press(HOST, shout=5).do(HOST, together.finish).table.round
    assert first.outcome.scores == {0: 5, 1: 9, 2: 0}
    assert first.winners == (1,)
    assert privacy.top_few({p: SHOUTING.rank(s) for p, s in first.outcome.scores.items()}) == {0, 1}
    match.do(HOST, starting.new_game).press(HOST, shout=7).press("Ben", shout=1)
    last = match.press("Cy", shout=8).table.round
    assert last.winners == (2,)
    assert last.champions == (0,)


def test_its_log_replays(match):
    played = match.press("Cy", shout=3).do(HOST, together.finish).table.round
    assert Round.replay(SHOUTING, 1, (), played.lineup, played.log).game == played.game
