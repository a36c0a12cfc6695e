"""Every kind of page fits and is accessible, and can be translated into a long language."""

import pytest

from tests.browser.faults import axe_faults, fit_faults, language_faults
from tests.browser.tour import PARTS_WITH_ADDRESSES, mishaps
from tests.support import made_up
from tests.support.visitors import InProcess

STOP_FOLLOWING = "() => { window.stopAsking?.(); window.askIn = () => {}; }"


@pytest.fixture
def screen(device):
    return device(reduced_motion="reduce")


@pytest.fixture
def long_phone(device, made_up_language):
    return device(locale=made_up.CODE, reduced_motion="reduce")


@pytest.mark.parametrize("part", PARTS_WITH_ADDRESSES, ids=lambda part: part.__name__.strip("_"))
def test_every_stop_fits_is_accessible_and_is_translated(app, luck, screen, long_phone, part):
    screen.expects_failed_requests = long_phone.expects_failed_requests = True  # error pages
    faults = []
    for stop, visitor in part(InProcess(app), InProcess(app), luck):
        for device in screen, long_phone:
            # Or it would follow the tour's next step, and race with the next visit.
            device.take_over(visitor).page.evaluate(STOP_FOLLOWING)
        found = *fit_faults(screen), *axe_faults(screen), *language_faults(long_phone)
        faults += [f"{stop}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_every_mishap_fits_and_is_accessible(screen):
    stops = mishaps(screen)
    assert [(s, f) for s in stops for f in (*fit_faults(screen), *axe_faults(screen))] == []


def test_every_mishap_is_translated(long_phone):
    stops = mishaps(long_phone)
    assert [(stop, fault) for stop in stops for fault in language_faults(long_phone)] == []


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        ("e.textContent = 'Hello'", "is English"),
        ("e.ariaLabel = 'Hello'", "is English"),
        ("document.title = 'Hello'", "is English"),
        ("e.closest('#board').dataset.news = 'Hello'", "is English"),
        ("e.style.cssText = 'white-space: nowrap; font-size: 3em'", "spills from"),
        ("e.style.cssText = 'height: 5px; overflow: hidden'", "spills from"),
    ],
)
def test_those_faults_would_be_found(long_phone, spoil, fault):
    long_phone.page.goto("/pontoon")
    assert list(language_faults(long_phone)) == []
    long_phone["#prompt"].evaluate(f"(e) => {{ {spoil} }}")
    assert fault in " ".join(language_faults(long_phone))
