import pytest
from playwright.sync_api import expect

from tests.support.chromium import FULL_CHROMIUM, PHONE, Device, chromium, launch, serving

# Enough for a busy machine, but too short to be met by a held question running out.
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    """The headless shell opens a tab in half the time, and no page lives to repay optimising."""
    shell_or_full = f"chromium-headless-shell {FULL_CHROMIUM}"
    with chromium(shell_or_full, ["--js-flags=--no-opt --no-maglev"]) as running:
        yield running


@pytest.fixture(scope="module")
def caching_browser(browser):
    """With the back-forward cache, which Playwright turns off and the headless shell lacks."""
    keep_cache = ["--disable-back-forward-cache"]
    with launch(browser.browser_type, ignore_default_args=keep_cache) as running:
        yield running


@pytest.fixture
def site(app):
    with serving(app) as address:
        yield address


@pytest.fixture
def device(browser, site):
    """Makes separate browsers.

    An unexpected error in a console fails the test, as does a press that outlives its answer.
    """
    devices = []

    def make(address=site, browser=browser, **options):
        context = browser.new_context(**{"base_url": address, "viewport": PHONE} | options)
        devices.append(Device(context, address).watch_presses())
        return devices[-1]

    yield make
    for made in devices:
        made.check_presses()
    errors = [error for made in devices for error in made.errors]
    for made in devices:
        made.context.close()
    assert errors == []


@pytest.fixture
def phone(device):
    return device()
