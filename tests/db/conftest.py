import pytest


@pytest.fixture
def app(make_app, either_database):
    """Every test of the store runs on both databases."""
    return make_app(database_url=either_database)
