"""What the pages ask of a game. Each game's own `adapter.py` answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, cast

from flask import Blueprint, Flask, current_app

from app.tables.model.kind import Kind
from app.tables.views.review import Review, ToReview
from app.tables.views.scene import Scene, Showing
from app.web.forms import Form
from app.web.spreadsheets import Cell, Term


class Adapter(ABC):
    """A game in the web layer. Its templates are in a folder named as its slug."""

    kind: Kind
    options: type[Form] = Form
    """Its part of the set-up form, with a field for each option of its rules."""
    blueprints: Sequence[Blueprint] = ()
    """Pages of its own."""
    columns: Sequence[Term] = ()
    """What it adds to results.xlsx and results.csv."""

    @abstractmethod
    def idle(self, rules: Any) -> Scene:
        """The board with no game on it."""

    @abstractmethod
    def scene(self, showing: Showing) -> Scene:
        """A game as it stands."""

    @abstractmethod
    def review(self, asked: ToReview) -> Review:
        """The review of a finished game."""

    def figures(self, work: Any) -> Sequence[Cell]:
        """A player's cells under `columns`, from what the kind's `summary` stored about them."""
        return ()

    def usual_limits(self) -> Mapping[str, int]:
        """For the set-up's script: the usual total at which to go out, by a query of options."""
        return {}


def install(app: Flask, games: Sequence[Adapter]) -> None:
    """Make these the app's games."""
    app.extensions["parlour.games"] = {game.kind: game for game in games}
    app.jinja_env.globals["kinds"] = [game.kind for game in games]
    app.jinja_env.globals["adapter_for"] = adapter_for
    for game in games:
        for blueprint in game.blueprints:
            app.register_blueprint(blueprint)


def adapter_for(kind: Kind) -> Adapter:
    """A game's adapter."""
    return cast(Adapter, current_app.extensions["parlour.games"][kind])
