"""When two devices are linked, whatever one of them had at a table becomes the other's."""

from msgspec.structs import replace

from app.tables.model.table import Table


def both_sit_at(table: Table, one: str, other: str) -> bool:
    """Whether two people both have seats. If they became one, they would play each other."""
    return bool(table.seats_of(one) and table.seats_of(other))


def merged(table: Table, old: str, new: str) -> Table:
    """The table's next version, in which the person `old` is known as `new`."""
    seats = [seat for seat in table.seats + table.former_seats if seat.person == old]
    table = table.with_seats(*(replace(seat, person=new) for seat in seats))
    table = replace(table, host=new if table.host == old else table.host)

    removed = {new if person == old else person for person in table.visitors.removed}
    # A request that either had made is dropped: most likely it was for the other's seat.
    requests = [each for each in table.visitors.requests if each.person not in (old, new)]
    table = table.with_visitors(
        removed=frozenset(removed - table.members), requests=tuple(requests)
    )
    table = table.with_notice(old, None).with_notice(new, None)
    # Nobody has played, so `changed_at` stays. The version alone tells this state from the last.
    return replace(table, version=table.version + 1)
