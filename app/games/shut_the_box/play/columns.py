"""What Shut the Box adds to a table's results.xlsx and results.csv."""

from collections.abc import Sequence

from app.games.shut_the_box.play.work import TurnWork
from app.web import spreadsheets
from app.web.spreadsheets import Cell, Term
from parlour.messages import _

COLUMNS = (
    spreadsheets.SUMS,
    spreadsheets.RIGHT_FIRST_TIME,
    Term("wrong_tries", _("Wrong tries")),
    spreadsheets.TOTALS_MISSED,
    spreadsheets.POINTS_GIVEN_AWAY,
    Term("stand_in", _("A robot stood in")),
    Term("ended_by_host", _("Ended by the host")),
    Term("wrong_sums", _("Wrong sums")),
    spreadsheets.WRONG_CANT_GO,
)


def figures(work: TurnWork) -> Sequence[Cell]:
    """A player's cells under `COLUMNS`."""
    return (
        len(work.sums),
        sum(not each.misses for each in work.sums),
        sum(each.misses for each in work.sums),
        " ".join(str(each.total) for each in work.sums if each.misses),
        round(work.given_away, 2),
        int(work.helped),
        int(work.halted),
        sum(len(each.wrong_sums) for each in work.sums),
        sum(each.wrong_cant_go for each in work.sums),
    )
