"""What it takes for a game to be played. Each game's own `adapter.py` subclasses `Adapter`."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, cast

from app.tables.model.kind import Kind
from app.tables.views.review import Review, ToReview
from app.tables.views.scene import Scene, Showing
from app.web.forms import Form
from app.web.spreadsheets import Cell, Term


class Adapter(Kind):
    """All that `Kind` asks for tables, and this for their pages.

    Its templates are in `templates/games/<slug>/`: `pieces.html` and `rules.html`.
    """

    options: type[Form] = Form
    """Its part of the set-up form, with a field for each option of its rules."""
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
        """A player's cells under `columns`, from what `summary` stored about them."""
        return ()

    def usual_limits(self) -> Mapping[str, int]:
        """For the set-up's script: the usual total at which to go out, by a query of options."""
        return {}


def adapter_for(kind: Kind) -> Adapter:
    """The model knows a game only as a `Kind`, but in the app each is a whole `Adapter`."""
    return cast(Adapter, kind)
