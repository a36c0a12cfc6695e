import pytest

from tests.support.tables import Session


@pytest.fixture
def at(luck):
    """Opens a table, with no web layer and no database."""
    return lambda kind, *seats, **options: Session(kind, luck).set_up(*seats, **options)
