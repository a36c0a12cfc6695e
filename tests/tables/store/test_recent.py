from msgspec.structs import replace

from app.tables.model.setup import unopened
from app.tables.model.table import Seat
from app.tables.store.recent import Recent
from tests.support.games import SHUT_THE_BOX


def test_big_tables_push_out_the_oldest_and_repeats_do_not():
    seats = tuple(Seat(n) for n in range(100))
    table, recent = replace(unopened(SHUT_THE_BOX, "", "host"), seats=seats), Recent()
    for code in [*range(25), *[5] * 50]:
        recent.keep(replace(table, code=str(code)))
    assert [code for code in range(25) if recent.get(str(code), 0, 0)] == list(range(5, 25))
