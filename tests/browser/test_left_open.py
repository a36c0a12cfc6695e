"""A page that is left open keeps still: a reload would lose a tap, a hint and the focus."""

import time
from collections import Counter

from tests.support.classes import make_class, sit

HOLD = 1  # seconds


def at_tables(visitor):
    alone, host, guest, watcher, racer, projector = (visitor() for _ in range(6))
    alone.start("pontoon")
    yield "a board", alone
    host.lobby("shut-the-box")
    yield "a lobby", host
    guest.join(host.table, "Ann")
    yield "a guest", guest
    watcher.get(host.table)
    yield "an invitation", watcher
    projector.lobby("shut-the-box")
    racer.join(projector.table, "Ben")
    projector.look()
    projector.press(action="new", typed={"play": "together"})
    yield "a race's wall", projector
    racer.look()
    yield "a race", racer


def in_classes(visitor):
    teacher, newcomer, asker, early = (visitor() for _ in range(4))
    for lesson in "adding", "pontoon":
        url = make_class(teacher, lesson=lesson)
        sit(pupil := visitor(), url, "Ann")
        yield f"a pupil's board: {lesson}", pupil
    newcomer.get(url)
    yield "the names", newcomer
    sit(asker, url, "Ann")
    yield "asking for a name", asker
    for path in "", "/wall", "/report":
        teacher.get(url + path)
        yield f"the teacher's class{path}", teacher
    early.get(make_class(teacher))
    yield "no lesson", early


def elsewhere(visitor):
    someone = visitor()
    for path in "", "pontoon", "shut-the-box/setup", "daily", "better", "advisor", "devices":
        someone.get(path)
        yield f"/{path}", someone


def test_each_kind_of_page_loads_once_and_asks_only_when_it_has_been_answered(
    device, visitor, monkeypatch
):
    monkeypatch.setattr("app.web.following.LONGEST_HOLD", HOLD)
    reloads, screens = Counter(), {}
    for kind in at_tables, in_classes, elsewhere:
        for name, someone in kind(visitor):
            screens[name] = screen = device().take_over(someone)
            screen.page.on("domcontentloaded", lambda _, name=name: reloads.update([name]))
    began, requests = time.monotonic(), Counter()
    for name, screen in screens.items():
        screen.page.on(
            "request", lambda sent, name=name: "since=" in sent.url and requests.update([name])
        )
    screen.page.wait_for_timeout(3000 * HOLD)
    assert 0 < max(requests.values()) <= (time.monotonic() - began) / HOLD + 2
    assert reloads == {}
    assert [name for name, each in screens.items() if each["#trouble"].text_content()] == []
