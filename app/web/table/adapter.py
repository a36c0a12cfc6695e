"""What the pages ask of a game. Each game's own `adapter.py` answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, cast

from flask import Blueprint, Flask, current_app

from app.table.kind import Kind
from app.table.names import in_sentence, is_default
from app.table.rounds import Entrant, Round
from app.web.plumbing.context import person
from app.web.plumbing.forms import Form
from app.web.table.coach import Coach
from app.web.table.review import Review
from app.web.table.scene import YOU, Scene, Viewpoint


class Adapter(ABC):
    """A game in the web layer. Its templates are in a folder named as its slug."""

    kind: Kind
    options: type[Form] = Form
    """Its part of the set-up form, with a field for each option of its rules."""
    blueprints: Sequence[Blueprint] = ()
    """Pages of its own."""
    report_page: str | None = None
    """The endpoint of its report for a table's host, if it has one."""
    columns: Sequence[str] = ()
    """What it adds to results.csv."""
    tools: Sequence[tuple[str, str]] = ()
    """The label and endpoint of each of those that Get better links to."""
    coach: Coach | None = None
    """Its puzzles, principles and progress, if it has them."""

    @abstractmethod
    def idle(self, rules: Any) -> Scene:
        """The board with no game on it."""

    @abstractmethod
    def scene(self, played: Round, seen_from: Viewpoint) -> Scene:
        """A game as it stands."""

    @abstractmethod
    def review(self, played: Round, step: int | None, seen_from: Viewpoint) -> Review:
        """The review of a finished game, open at one step, or else at the viewpoint's place."""

    def figures(self, played: Round) -> Mapping[int, Sequence[object]]:
        """For each place in a finished game, its cells under `columns`."""
        return {}

    def usual_limits(self) -> Mapping[str, int]:
        """The usual total at which to go out, by the options that decide it, as a query."""
        return {}


def install(app: Flask, games: Sequence[Adapter]) -> None:
    """Make these the app's games."""
    app.extensions["parlour.games"] = {game.kind: game for game in games}
    app.jinja_env.globals["kinds"] = [game.kind for game in games]
    app.jinja_env.globals["adapter_for"] = adapter_for
    for blueprint in (blueprint for game in games for blueprint in game.blueprints):
        app.register_blueprint(blueprint)


def adapter_for(kind: Kind) -> Adapter:
    """A game's adapter."""
    return cast(Adapter, current_app.extensions["parlour.games"][kind])


def names_in(played: Round) -> list[str]:
    """A game's `names_of`."""
    return names_of(played.entrants)


def names_of(entrants: Sequence[Entrant]) -> list[str]:
    """The players' names, ready for sentences. An unnamed person among computers is "You"."""
    people = [entrant for entrant in entrants if not entrant.computer]
    is_you = len(people) == 1 and is_default(people[0].name) and people[0].browser == person()
    return [YOU if is_you and not each.computer else in_sentence(each.name) for each in entrants]
