"""A race as one person sees it: their own board, or the wall of everyone's."""

from collections.abc import Mapping
from functools import cached_property

from app.tables.model import waiting
from app.tables.model.rounds import Round
from app.tables.model.table import Table
from app.tables.race import privacy
from app.tables.views.adapter import adapter_for
from app.tables.views.scene import Leftovers, Scene, Showing
from app.tables.views.view import View
from app.tables.views.wall import WallBoard, nameless_board
from parlour.game import Game
from parlour.messages import Message, Text, _


class WallScene(Scene):
    """The scene of a screen that has no board of its own."""

    is_wall = True
    sound = "end"

    def __init__(self, house_rules: Text | None) -> None:
        self.house_rules = house_rules

    def prompt(self, my_turn: bool) -> None:
        """The race's banner says how many have finished."""


class RaceView(View):
    """Nothing is played back in a race, since each computer has a board to itself."""

    round: Round
    latecomers_wait = False

    def __init__(self, table: Table, person: str, now: float) -> None:
        assert table.round
        assert table.round.boards
        self.race = table.round.boards
        self.sight = privacy.sight_of(table, person, table.round.lineup)
        super().__init__(table, person, now)

    def _scene_of(self, played: Round) -> Scene:
        table, adapter = self.table, adapter_for(played.kind)
        self.turn = table.turn_of(self.person)
        self.own_board = player = self._player_on_screen()
        if player is None:
            return WallScene(adapter.idle(table.rules).house_rules)
        self.log = played.board_of(player).log
        showing = Showing(
            played.board_of(player),
            table.rules,
            self.names,
            pending=table.seat(played.seat_ids[player]).pending,
            is_own_board=True,
            previous_board=self._board_before(player),
        )
        return adapter.scene(showing)

    def _player_on_screen(self) -> int | None:
        if self.turn is not None:
            return self.turn
        return max(self.own & self.race.boards.keys(), default=None)

    def _board_before(self, player: int) -> Game | None:
        """People who share a screen play one after another. This is the board of the one before."""
        earlier = [other for other in self.own if other < player and other in self.race.scores]
        return self.race.boards[max(earlier)] if earlier else None

    @property
    def is_wall(self) -> bool:
        """Whether this screen shows everyone's board."""
        return self.own_board is None

    @property
    def may_finish(self) -> bool:
        """Whether this person can stop the round, and have every board scored as it stands."""
        return self.is_host and self.status == "playing"

    @property
    def visible(self) -> frozenset[int]:
        """Where only the top few are named, a guest knows only their own scores."""
        return self.sight.players

    @property
    def sees_all(self) -> bool:
        """Whether nothing is kept from this person."""
        return self.sight.sees_all

    @property
    def scores(self) -> dict[int, int]:
        """The scores of those who have finished, as far as this person may know them."""
        return self.sight.only_allowed(self.race.scores)

    @property
    def leftovers(self) -> Mapping[int, Leftovers]:
        """From each board whose score this person may know."""
        adapter, found = adapter_for(self.round.kind), dict[int, Leftovers]()
        for player in self.scores:
            board = Showing(self.race.boards[player], self.table.rules, self.names)
            found |= adapter.scene(board).leftovers
        return found

    @property
    def scores_to_add(self) -> dict[int, int]:
        """None, since it is only chance who has finished first."""
        return {}

    @property
    def interruption(self) -> Message | None:
        """That the host has ended the round, if it cut short any board on this screen."""
        if self.is_wall and self.round.outcome and self.race.halted:
            return _("The host ended the round. A star marks a turn that was not finished.")
        if self.own_board in self.race.halted:
            return _("The host ended the round, so you score what you had.")
        return None

    @cached_property
    def wall(self) -> list[WallBoard]:
        """The boards for the wall: in the seats' order during play, and then the best first.

        In private, the host sees every board without its name during play, and then the top few.
        """
        played, players = self.round, self.race.boards.keys()
        named = self.sight.on_screen(privacy.ranks(played) if played.outcome else {})
        shown = sorted(players if self.is_host and played.to_move else named & players)
        # In the seats' order, a nameless board could be traced to its owner.
        if played.outcome or self.sight.is_private:
            shown.sort(key=self.race.rank_so_far)
        return [self._on_wall(player, player in named) for player in shown]

    def _on_wall(self, player: int, is_named: bool) -> WallBoard:
        table, played = self.table, self.round
        seat = table.seat(played.seat_ids[player])
        board = nameless_board(table, played, player)._replace(
            score=self.race.scores.get(player),
            won=player in played.winners,
            halted=player in self.race.halted,
            is_away=player in played.to_move and not waiting.until_away(table, seat, self.now),
        )
        return board._replace(player=player, name=self.names[player].label) if is_named else board
