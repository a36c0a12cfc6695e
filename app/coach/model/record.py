"""All of one person's progress, and how the costly moves of their games become mistakes.

No move may wait for the solver, so a game that ends is only put among its group's `unjudged`. It
stays there until its costly moves are stored as mistakes.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from app.coach.model.games import Figures
from app.coach.model.mistakes import Misplay, with_misplays
from app.coach.model.puzzles import Answers

Group = tuple[str, str]
"""A game's slug, and a `Credit`'s group."""

Verdicts = Mapping[Group, Mapping[str, list[Misplay]]]
"""The costly moves of some games, by the keys of `Figures.unjudged`."""


class PersonalRecord(NamedTuple):
    """A person's answers, and their figures with the last played last."""

    answers: Answers
    figures: Mapping[Group, Figures]

    @classmethod
    def from_stored(cls, answers: Answers, figures: Mapping[Group, Figures]) -> "PersonalRecord":
        """Put the rows together, leaving out of `unjudged` the games that format 3 had judged."""
        if not answers.judged_until:
            return cls(answers, figures)
        converted = {}
        for group, each in figures.items():
            unjudged = {
                detail: ended
                for detail, ended in each.unjudged.items()
                if not ended or ended > answers.judged_until  # it judged none that had no date
            }
            converted[group] = each._replace(unjudged=unjudged)
        return cls(replace(answers, judged_until=0), converted)

    def of_game(self, slug: str) -> dict[str, Figures]:
        """The figures of each group of one game that has any."""
        return {
            group: figures
            for (game, group), figures in self.figures.items()
            if game == slug and figures.games
        }

    def with_verdicts(self, verdicts: Verdicts) -> "PersonalRecord":
        """A copy in which these games' costly moves are mistakes, unless they already were."""
        figures, misplays = {}, []
        for group, each in self.figures.items():
            judged, unjudged = verdicts.get(group, {}), {}
            for detail, ended in each.unjudged.items():
                if detail in judged:
                    misplays += judged[detail]
                else:
                    unjudged[detail] = ended
            figures[group] = each._replace(unjudged=unjudged)
        mistakes = with_misplays(self.answers.mistakes, misplays)
        return PersonalRecord(replace(self.answers, mistakes=mistakes), figures)
