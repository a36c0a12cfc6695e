"""A tournament's entries: what is asked about each, and what comes back from its process."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Self

import msgspec
from msgspec import Struct

from parlour.shut_the_box.rules import ShutTheBox

if TYPE_CHECKING:
    from parlour.shut_the_box.rating import Mistake, Rating


class Job(Struct, frozen=True):
    """One file to rate."""

    file: str
    rules: ShutTheBox
    seconds: int
    folder: str
    """An empty folder for the answer. Standard output would not do, as the entry may print."""

    @property
    def verdict(self) -> Path:
        """Where the verdict is left, as JSON."""
        return Path(self.folder, "verdict.json")

    @property
    def last_words(self) -> Path:
        """Where Python writes a traceback if the entry runs out of time, or crashes Python."""
        return Path(self.folder, "traceback.txt")


class Rated(Struct, frozen=True, tag=True):
    """How well a strategy plays. The margins are 0 if the figures are exact."""

    mean_score: float
    shut_rate: float
    exact: bool
    margin: float
    shut_margin: float
    habit: str
    """Its costliest mistake, in words."""

    @classmethod
    def of(cls, rating: "Rating", rules: ShutTheBox) -> Self:
        """What a tournament shows of a rating."""
        habit = _in_words(rating.costliest[0], rules) if rating.costliest else "none"
        figures = rating.mean_score, rating.shut_rate
        return cls(*figures, rating.exact, rating.margin, rating.shut_margin, habit)


class Broken(Struct, frozen=True, tag=True):
    """Why an entry could not be rated."""

    what: str
    where: str = ""
    """The file and line, with the code that is on it."""


EntryVerdict = Rated | Broken


def to_json(verdict: EntryVerdict) -> str:
    """Write a verdict in ASCII. Unlike msgspec's own, this can hold any file's name."""
    return json.dumps(msgspec.to_builtins(verdict))


def from_json(text: str) -> EntryVerdict:
    """Read what `to_json` wrote."""
    verdict: EntryVerdict = msgspec.convert(json.loads(text), EntryVerdict)
    return verdict


def _in_words(mistake: "Mistake", rules: ShutTheBox) -> str:
    chose, best = "+".join(map(str, mistake.chose)), "+".join(map(str, mistake.best))
    shut = sorted(rules.all_boxes.difference(mistake.open))
    if not shut:
        position = "all open"
    elif len(shut) < len(mistake.open):
        position = f"{' '.join(map(str, shut))} shut"
    else:
        position = f"{' '.join(map(str, mistake.open))} open"
    return f"{chose}, not {best}, with {position}"
