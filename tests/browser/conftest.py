import pytest

from tests.support.chromium import PHONE, Device, chromium, serving


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def site(app):
    with serving(app) as address:
        yield address


@pytest.fixture
def device(browser, site):
    """Makes separate browsers. Any error in a console fails the test, unless it was expected."""
    devices = []

    def make(address=site, **options):
        context = browser.new_context(**{"base_url": address, "viewport": PHONE} | options)
        devices.append(Device(context, address))
        return devices[-1]

    yield make
    errors = [error for made in devices for error in made.errors]
    for made in devices:
        made.context.close()
    assert errors == []


@pytest.fixture
def phone(device):
    return device()
