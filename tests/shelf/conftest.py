import pytest


@pytest.fixture
def family(host, lose):
    """Ann has beaten Bo and Cy."""
    host.set_up("shut-the-box", "Ann", "Bo", "Cy")
    for extra in (9, 5, None):
        lose(host, extra)
    return host
