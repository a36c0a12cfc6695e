"""How a board's script keeps up with its table in as few requests as it can."""

import pytest


def poll(host, stamp):
    return host.client.get(f"{host.table}/poll", headers={"If-None-Match": f'"{stamp}"'})


def test_a_poll_is_304_until_the_table_changes(host):
    stamp = host.start("pontoon").state("stamp")
    unchanged = poll(host, stamp)
    assert unchanged.status_code == 304
    assert unchanged.data == b""
    assert "Set-Cookie" not in unchanged.headers
    host.move()
    assert poll(host, stamp).status_code == 200


def test_a_poll_writes_nothing(host, store, monkeypatch):
    stamp = host.start("pontoon").state("stamp")
    monkeypatch.setattr(store.database, "writing", None)
    assert poll(host, stamp).status_code == 304
    assert host.look().code == 200


def test_a_poll_does_not_tell_which_codes_exist(host):
    host.start("pontoon")
    real, host.table = poll(host, "1"), "/t/0000000000"
    missing = poll(host, "1")
    assert real.status == missing.status
    assert real.headers == missing.headers
    assert real.data == missing.data


def follow(visitor, page):
    """Poll as board.js does."""
    query = f"since={page.state('stamp')}&seen={page.state('seen')}"
    return visitor.get(f"{page.state('url')}/poll?{query}")


def test_a_boards_poll_is_answered_with_the_page_once_it_has_changed(host, visitor):
    host.start("pontoon")
    watcher = visitor()
    shown = watcher.get(host.table)
    assert follow(watcher, shown).html == ""
    host.move()
    assert follow(watcher, shown).html == watcher.get(f"{host.table}?seen=1.2").html


def test_the_script_of_the_last_release_is_still_told_changed(host):
    stamp = host.start("pontoon").state("stamp")
    host.move()
    assert host.get(f"{host.table}/poll?since={stamp}").html == "changed\n"


def test_asking_for_the_page_of_a_wrong_code_is_a_wrong_guess(host):
    assert "No table has that code" in host.get("/t/0000000000/poll?since=1&seen=1.1").text


@pytest.mark.parametrize(("headers", "status"), [({"Parlour-Script": "1"}, 200), ({}, 303)])
def test_only_the_scripts_press_is_answered_with_the_page(host, headers, status):
    page = host.start("pontoon")
    token = page.find("input", name="csrf_token")["value"]
    fields = {"csrf_token": token, "version": page.state("version"), "square": 0}
    answer = host.request("POST", host.table, fields, headers, follow=False)
    assert answer.code == status
    saved = host.look()
    assert saved.state("total") != "0"
    if headers:
        assert answer.state("stamp") == saved.state("stamp")


def test_a_board_polls_as_often_as_someone_else_could_change_it(host, visitor):
    def wait_of(person):
        return int(person.get(host.table).state("poll"))

    host.start("pontoon")
    assert (wait_of(host), wait_of(visitor())) == (4000, 600)

    host.lobby("pontoon")
    guest = visitor()
    guest.join(host.table, "Gus")
    host.look()
    host.press(action="new")
    assert sorted([wait_of(host), wait_of(guest)]) == [600, 1500]
